//go:build !js

package host

import (
	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/preset"
)

// ConfigureSession sets a session's preset. A rise that cannot be stored does
// not happen. A fall takes effect all the same, and the error says so.
func (h *Host) ConfigureSession(id string, name preset.Name) (control.Session, error) {
	configured, running, err := h.setPreset(id, name)
	if running != nil {
		running.PresetChanged()
	}
	return configured, err
}

// setPreset also returns the agent to tell, if there is one and anything changed.
func (h *Host) setPreset(id string, name preset.Name) (configured control.Session, running agent.Agent, err error) {
	h.changing.Lock()
	defer h.changing.Unlock()
	s, err := h.find(id)
	if err != nil {
		return configured, nil, err
	}
	record := s.snapshot()
	was := record.Preset
	if name != was {
		record.Preset = name
		record.Revision++
	}
	// Even the same preset is written: it may be a fall that is not yet stored.
	if err = h.store.Commit(store.Change{Sessions: []store.Session{record}}); err != nil {
		if !was.Above(name) {
			return configured, nil, notSaved(err)
		}
		err = refuse(control.StorageFailed, "preset.unsaved", "Label", name.Label(), "Cause", err.Error())
	}
	h.apply(func() {
		if name != was {
			s.record.Preset, s.record.Revision = name, record.Revision
			s.presetMoved(was)
			running = s.agent
		}
		if err != nil {
			h.saveSoon(s)
		}
		configured = s.summary()
	})
	return configured, running, err
}

// presetMoved revokes what was asked for, or sent, under the old preset.
func (s *session) presetMoved(was preset.Name) {
	s.withdrawRequests()
	now := s.record.Preset
	if now.Above(was) {
		s.dropQueued(func(t *turn) bool { return t.sender != control.User })
	}
	if s.turn != nil && s.turn.ceiling.Above(now) {
		s.turn.ceiling = now
	}
}

// Preset is what the agent may do now. A turn that the user did not send gains
// nothing from a rise, however closely that follows the turn's start.
func (s *session) Preset() preset.Name {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	if s.turn != nil && s.turn.sender != control.User {
		return s.turn.ceiling
	}
	return s.record.Preset
}
