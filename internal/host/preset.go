//go:build !js

package host

import (
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// ConfigureSession sets a session's preset. Raising it takes effect once that is
// stored. Lowering it takes effect at once, and is stored as soon as it can be.
func (h *Host) ConfigureSession(ctx context.Context, id string, name preset.Name) (wire.Summary, error) {
	h.mu.Lock()
	s, err := h.findLocked(id)
	if err != nil {
		h.mu.Unlock()
		return wire.Summary{}, err
	}
	if name.Above(s.record.Preset) {
		h.mu.Unlock()
		return h.raise(id, name)
	}
	running := s.setPresetLocked(name)
	s.markUnsavedLocked()
	configured := s.summaryLocked()
	h.mu.Unlock()
	h.tell(running)

	placed(ctx)
	h.disk.Lock()
	defer h.disk.Unlock()
	if err := s.protectHoldingDisk(); err != nil {
		return configured, refuse(control.StorageFailed, "preset.unsaved", "Label", name.Label(), "Cause", err.Error())
	}
	return configured, nil
}

func (h *Host) raise(id string, name preset.Name) (configured wire.Summary, err error) {
	s, seen, err := h.find(id)
	if err != nil {
		return configured, err
	}
	var running agent.Agent
	defer func() { h.tell(running) }()
	h.disk.Lock()
	defer h.disk.Unlock()
	_, record, err := h.find(id)
	if err != nil {
		return configured, err
	}
	record.Preset, record.Revision = name, record.Revision+1
	if err := h.store.Commit(store.Change{Sessions: []store.Session{record}}); err != nil {
		return configured, notSaved(err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if seen.Preset.Above(s.record.Preset) {
		// The lowering came later, so it stands. Its own write follows this one.
		s.markUnsavedLocked()
		return configured, refuse(control.Conflict, "preset.meanwhile")
	}
	running = s.setPresetLocked(name)
	return s.summaryLocked(), nil
}

// tell lets the tabs, and any agent, know of a change of preset.
func (h *Host) tell(running agent.Agent) {
	h.changes.Notify()
	if running != nil {
		running.PresetChanged()
	}
}

// setPresetLocked revokes what was asked for, or sent, under the old preset. It
// returns the agent to tell, if there is one and anything changed.
func (s *session) setPresetLocked(name preset.Name) agent.Agent {
	if name == s.record.Preset {
		return nil
	}
	s.withdrawRequestsLocked()
	return s.movePresetLocked(name)
}

// movePresetLocked is setPresetLocked for a change that leaves requests waiting.
func (s *session) movePresetLocked(name preset.Name) agent.Agent {
	was := s.record.Preset
	s.record.Preset = name
	s.record.Revision++
	if name.Above(was) {
		s.dropQueuedLocked(func(t *turn) bool { return t.sender != control.User })
	}
	if s.turn != nil && s.turn.ceiling.Above(name) {
		s.turn.ceiling = name
		if s.turn.needsFullAccess {
			s.turn.cancel()
		}
	}
	return s.agent
}

// Preset is what the agent may do now. A turn that the user did not send gains
// nothing from a raise, however closely that follows the turn's start.
func (s *session) Preset() preset.Name {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	if s.turn != nil && s.turn.sender != control.User {
		return s.turn.ceiling
	}
	return s.record.Preset
}
