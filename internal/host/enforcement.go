//go:build !js

package host

import (
	"slices"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// enforcement says what holds an agent under a preset.
func enforcement(of agent.Enforcement, under preset.Name) wire.Enforcement {
	switch {
	case under == preset.FullAccess:
	case of == agent.Sandboxed:
		return wire.Sandboxed
	case of == agent.Asking:
		return wire.Asking
	case of == agent.OwnModes:
		return wire.OwnModes
	}
	return wire.Unconfined
}

// enforcement says what holds a running turn, or "" if that is just what its session's
// preset implies. The turn may be nil.
func (t *turn) enforcement() wire.Enforcement {
	switch {
	case t == nil:
	case t.outside > 0:
		return wire.Outside
	case t.sandboxed:
		return wire.Sandboxed
	}
	return ""
}

// admit says why a turn cannot run as things stand, if so. It is asked when the
// turn is sent, and again when it begins.
func (s *session) admit(t *turn) error {
	h := s.host
	h.mu.Lock()
	kind := s.kind
	h.mu.Unlock()
	if err := kind.missing(s.project.Workspace); err != nil {
		return err
	}
	by := kind.provider.Enforcement() // it may wait for the sandbox's trial

	h.mu.Lock()
	defer h.mu.Unlock()
	s.expireLocked()
	t.needsFullAccess = by == agent.OwnModes && !s.confirmedLocked(kind)
	under := s.record.Preset
	if s.turn == t {
		under = t.ceiling
		t.sandboxed = enforcement(by, under) == wire.Sandboxed
	}
	if t.needsFullAccess && under != preset.FullAccess {
		return refuse(control.PermissionDenied, "agent.unconfirmed", "Agent", kind.Name)
	}
	return nil
}

func (s *session) confirmedLocked(kind *agentKind) bool {
	return slices.Contains(s.host.allowances[s.project.Dir()].Agents, kind.ID)
}

// ConfirmAgent lets a session's agent work in its project, held only by its own
// modes. It is refused unless that is still the agent that the user was shown.
func (h *Host) ConfirmAgent(id, agentID string) error {
	h.disk.Lock()
	defer h.disk.Unlock()
	_, record, err := h.find(id)
	if err != nil {
		return err
	}
	if agent.Spec(record.Agent).ID() != agentID {
		return refuse(control.Conflict, "agent.changed")
	}
	return h.allowHoldingDisk(h.settings, record.Workspace, func(a *store.Allowance) {
		if !slices.Contains(a.Agents, agentID) {
			a.Agents = append(slices.Clip(a.Agents), agentID)
		}
	}, func() {})
}
