//go:build !js

package host

import (
	"cmp"
	"time"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Info returns what stays the same while the host runs.
func (h *Host) Info() wire.Host {
	return wire.Host{Workspace: h.defaultProject.Dir(), Presets: preset.Builtin().WithDurations()}
}

// Cursor is the part of a transcript that one tab holds. Its zero value holds
// nothing.
type Cursor struct {
	session                string
	from, to, total, clock int
	// Slack is how many entries it may hold beyond wire.WindowEntries.
	Slack int
}

// Snapshot is what a View shows. Its cost does not grow with sessions or entries.
type Snapshot struct {
	State wire.State
	List  wire.List
	// Ends is when the open session's Full access does, if it has a deadline.
	Ends time.Time
	// Transcript is nil when the tab's window is up to date, or could not be read.
	Transcript *wire.Transcript
}

// Look returns what a view shows now, and moves the cursor to match. After an
// error the cursor is where it was, so the next Look fetches the same entries.
func (h *Host) Look(view wire.View, cursor *Cursor) (Snapshot, error) {
	h.mu.Lock()
	snapshot := Snapshot{
		State: wire.State{For: view.Session, Default: h.settings.Default, DefaultRevision: h.settings.DefaultRevision, HostsRevision: h.hostsRevision},
	}
	s := h.byID[view.Session]
	if view.Session == "" && len(h.oldest) > 0 {
		s = h.oldest[len(h.oldest)-1]
	}
	snapshot.State.Needs, snapshot.List = h.needsLocked(), h.listLocked(view.ListFrom, view.ListCount, s)
	if s == nil {
		h.mu.Unlock()
		*cursor = Cursor{}
		return snapshot, nil
	}
	state, kind, empty := &snapshot.State, s.kind, s.emptyLocked()
	state.Session, state.Usage = new(s.rowLocked()), s.record.Usage
	state.Commands, state.Options, state.TakesImages = s.offer.commands, s.optionsLocked(), s.offer.takesImages
	state.Prepared = s.offer.complete()
	snapshot.Ends = s.countdown.ends
	for _, r := range s.waiting {
		if !r.answered {
			state.Waiting = append(state.Waiting, transcript.Waiting{Seq: r.entry.Seq, RequestID: r.entry.RequestID})
		}
	}
	confirmed, ofTurn := s.confirmedLocked(kind), s.turn.enforcement()
	held, next := *cursor, s.windowLocked(view.EntriesFrom, *cursor)
	r := s.readLocked(next.from, next.to, func(seq int) bool {
		return held.session != next.session || seq < held.from || seq >= held.to || s.log.changedSince(seq, held.clock)
	})
	h.mu.Unlock()

	ofPreset := enforcement(kind.provider.Enforcement(), state.Session.Preset)
	state.Enforcement, state.Unconfirmed = cmp.Or(ofTurn, ofPreset), ofPreset == wire.OwnModes && !confirmed
	state.Caveat = kind.provider.Caveat()
	if state.Session.Activity == "" {
		state.Missing = locales.TextOf(kind.missing(s.project.Workspace))
	}
	if empty {
		state.Agents = h.choices(s.project.Workspace)
	}
	if held.clock = next.clock; held != next || len(r.entries)+len(r.stored) > 0 {
		entries, err := h.fetch(r)
		if err != nil {
			return snapshot, err
		}
		snapshot.Transcript = &wire.Transcript{Session: next.session, From: next.from, To: next.to, Total: next.total, Entries: entries}
	}
	*cursor = next
	return snapshot, nil
}

func (s *session) rowLocked() wire.Session {
	r := &s.record
	return wire.Session{
		ID: r.ID, Number: r.Number, Title: s.titleLocked(), Preset: r.Preset, Revision: r.Revision, Activity: s.activityLocked(),
		Workspace: r.Workspace, Agent: s.kind.Agent, Duration: s.durationLocked(), Asks: s.newestRequestLocked() != 0, Unseen: r.Unseen,
	}
}

// windowLocked picks the entries that a tab should hold, as wire.Tail describes.
func (s *session) windowLocked(from int, held Cursor) Cursor {
	total := s.log.length()
	if from < 0 {
		from = held.from
		if held.session != s.id || held.to != held.total || total-from > wire.WindowEntries+held.Slack {
			from = max(total-wire.TailEntries, 0)
		}
	}
	from = min(from, total)
	return Cursor{session: s.id, from: from, to: min(from+wire.WindowEntries+held.Slack, total), total: total, clock: s.log.clock, Slack: held.Slack}
}
