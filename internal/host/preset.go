//go:build !js

package host

import (
	"cmp"
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

// access is a preset, with its end if it has one.
type access struct {
	preset preset.Name
	timed  *store.Timed
}

func (h *Host) accessFromNow(name preset.Name, duration preset.Duration) access {
	if name != preset.FullAccess || duration == preset.UntilChanged {
		return access{preset: name}
	}
	return access{name, &store.Timed{Duration: duration, Start: h.now()}}
}

// applyTo keeps the preset from before Full access, however often its duration
// changes. A session that began in Full access has none, and gets the safest.
func (a access) applyTo(record *store.Session) {
	switch {
	case a.preset != preset.FullAccess:
		record.Before = ""
	case record.Preset != preset.FullAccess:
		record.Before = record.Preset
	default:
		record.Before = cmp.Or(record.Before, preset.ReadOnly)
	}
	record.Preset, record.Timed = a.preset, a.timed
	record.Revision++
}

// effect is what a change does to a session's access.
type effect int

const (
	keeps effect = iota
	lowers
	raises
)

// effectLocked takes any Full access that might outlast the present one for a raise.
func (s *session) effectLocked(name preset.Name, duration preset.Duration) effect {
	switch was := s.durationLocked(); {
	case name.Above(s.record.Preset):
		return raises
	case name != s.record.Preset:
		return lowers
	case name != preset.FullAccess, was == preset.UntilChanged && duration == was:
		return keeps
	case was == preset.UntilChanged:
		return lowers
	case s.hasDeadlineLocked() && duration.Length() > 0:
		if left, _ := s.timeLeftLocked(); duration.Length() < left {
			return lowers
		}
	}
	return raises
}

// Lowers reports whether ConfigureSession would only take access away.
func (h *Host) Lowers(id string, name preset.Name, duration preset.Duration) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.findLocked(id)
	return err == nil && s.effectLocked(name, duration) == lowers
}

// ConfigureSession sets a session's preset, and for Full access its duration. Raising
// it takes effect once that is stored. Lowering it takes effect at once, and is stored
// as soon as it can be.
func (h *Host) ConfigureSession(ctx context.Context, caller control.Caller, id string, name preset.Name, duration preset.Duration) (wire.Summary, error) {
	h.mu.Lock()
	s, err := h.findLocked(id)
	if err != nil {
		h.mu.Unlock()
		return wire.Summary{}, err
	}
	s.expireLocked()
	to := h.accessFromNow(name, duration)
	var running agent.Agent
	switch s.effectLocked(name, duration) {
	case raises:
		lowerings := s.lowerings
		h.mu.Unlock()
		return s.raise(ctx, caller, to, lowerings)
	case lowers:
		s.lowerings++
		running = s.configureLocked(caller, to)
	case keeps:
	}
	s.markUnsavedLocked()
	configured := s.summaryLocked()
	h.mu.Unlock()
	h.tell(running)

	placed(ctx)
	return configured, s.saveLowering()
}

// raise gives way to any lowering since the count that it was asked for at.
func (s *session) raise(ctx context.Context, caller control.Caller, to access, lowerings int) (wire.Summary, error) {
	h := s.host
	h.disk.Lock()
	configured, running, err := s.raiseHoldingDisk(caller, to, lowerings)
	h.disk.Unlock()
	h.tell(running)
	if err == nil {
		placed(ctx)
		h.saveNow() // its line in the transcript
	}
	return configured, err
}

func (s *session) raiseHoldingDisk(caller control.Caller, to access, lowerings int) (configured wire.Summary, running agent.Agent, err error) {
	h := s.host
	h.mu.Lock()
	_, err = h.findLocked(s.id)
	record, overtaken := s.record, s.lowerings != lowerings
	h.mu.Unlock()
	switch {
	case err != nil:
		return configured, nil, err
	case overtaken: // that may be stored already, and must not be written over
		return configured, nil, refuse(control.Conflict, "preset.meanwhile")
	}
	to.applyTo(&record)
	if err := h.store.Commit(store.Change{Sessions: []store.Session{record}}); err != nil {
		return configured, nil, notSaved(err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if s.lowerings != lowerings {
		// The lowering came later, so it stands. Its own write follows this one.
		s.markUnsavedLocked()
		return configured, nil, refuse(control.Conflict, "preset.meanwhile")
	}
	running = s.configureLocked(caller, to)
	return s.summaryLocked(), running, nil
}

// tell lets the tabs, and any agent, know of a change of preset.
func (h *Host) tell(running agent.Agent) {
	h.changes.Notify()
	if running != nil {
		running.PresetChanged()
	}
}

// configureLocked is setPresetLocked for a caller, whom the transcript names.
func (s *session) configureLocked(caller control.Caller, to access) agent.Agent {
	from := s.record.Preset
	if to.preset == from && to.timed == nil && s.record.Timed == nil {
		return nil // the same raise came first
	}
	waiting := s.countWaitingLocked()
	// A command line was written for the preset that it was sent under.
	if to.preset.Above(from) && s.kind.Shell {
		s.dropQueuedLocked(func(*turn) bool { return true })
	}
	running := s.setPresetLocked(to)
	line := changeNotice(caller, from, to.preset, s.durationLocked(), s.record.Before)
	if s.countWaitingLocked() < waiting {
		line.Note = locales.Join(line.Note, messages.Text("changed.stopped", "From", from.Label()))
	}
	if s.turn.running() && s.turn.sandboxed && to.preset == preset.FullAccess {
		line.Note = locales.Join(line.Note, messages.Text("changed.sandboxed"))
	}
	s.noteLocked(line)
	s.watchLocked()
	return running
}

// countWaitingLocked counts the requests and prompts that wait.
func (s *session) countWaitingLocked() int { return len(s.waiting) + len(s.queue) }

// setPresetLocked revokes what was asked for, or sent, under the old preset. It
// returns the agent to tell, if there is one and the preset is another.
func (s *session) setPresetLocked(to access) agent.Agent {
	if to.preset != s.record.Preset {
		s.withdrawLocked(func(r *request) bool { return r.holdsUp() && !r.isQuestion() })
	}
	return s.movePresetLocked(to)
}

// movePresetLocked is setPresetLocked for a change that leaves requests waiting.
func (s *session) movePresetLocked(to access) agent.Agent {
	was, name := s.record.Preset, to.preset
	to.applyTo(&s.record)
	s.countdown.stop()
	if s.turn != nil {
		s.turn.endsFullAccess = s.durationLocked() == preset.ThisTurn && s.turn.running()
	}
	if name == was {
		return nil
	}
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

// Preset is what the agent may do now. A command line, or a turn that the user did
// not send, gains nothing from a raise, however closely that follows the turn's start.
func (s *session) Preset() preset.Name {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	s.expireLocked()
	if s.turn != nil && (s.turn.sender != control.User || s.kind.Shell) {
		return s.turn.ceiling
	}
	return s.record.Preset
}
