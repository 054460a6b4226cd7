//go:build !js

package host

import (
	"cmp"
	"slices"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// Watch says that the user is looking at a session, until stop is called. A turn
// that ends meanwhile has been seen, and so have those that ended before.
func (h *Host) Watch(id string) (stop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.byID[id]
	if s == nil {
		return func() {}
	}
	if s.watchers++; s.record.Unseen {
		s.setUnseenLocked(false)
		h.changes.Notify()
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		s.watchers--
	}
}

// turnEndedLocked marks a session whose last turn ended with nobody looking. Its
// agent has by then said what it offers.
func (s *session) turnEndedLocked(t *turn, stopped bool) {
	// A command's own output says that it was stopped. Half a reply does not.
	if t.halted && !s.kind.Shell && !s.host.closed {
		s.appendLocked(notice(messages.Text("turn.stopped")))
	}
	s.offer.settled = true
	if !stopped && len(s.queue) == 0 && s.watchers == 0 && !s.deletedLocked() {
		s.setUnseenLocked(true)
	}
}

// interruptedLocked is for a session that was at work when the last host ended.
func (s *session) interruptedLocked() {
	if s.record.Working = false; !s.kind.Shell {
		s.appendLocked(failure(messages.Text("turn.interrupted")))
	}
	s.setUnseenLocked(true)
}

func (s *session) setUnseenLocked(unseen bool) {
	h := s.host
	if s.record.Unseen {
		h.unseen = slices.DeleteFunc(h.unseen, func(other *session) bool { return other == s })
	}
	if s.record.Unseen = unseen; unseen {
		h.unseen, s.unseenAt = append(h.unseen, s), s.log.length()
	}
	s.markUnsavedLocked()
}

// newestRequestLocked returns the number of the last request that waits, or 0.
func (s *session) newestRequestLocked() int {
	for _, r := range slices.Backward(s.waiting) {
		if !r.answered {
			return r.entry.RequestID
		}
	}
	return 0
}

// needsLocked lists the sessions that wait for an answer, and then those that are
// unseen, each with the latest first.
func (h *Host) needsLocked() (needs []wire.Need) {
	for id, r := range h.requests {
		if s := r.session; s.newestRequestLocked() == id {
			needs = append(needs, wire.Need{Session: s.id, Number: s.number, Waiting: true, Event: id, Watched: r.watched})
		}
	}
	slices.SortFunc(needs, func(a, b wire.Need) int { return cmp.Compare(b.Event, a.Event) })
	for _, s := range slices.Backward(h.unseen) {
		if len(needs) >= limits.Needs {
			break
		} else if s.newestRequestLocked() == 0 {
			needs = append(needs, wire.Need{Session: s.id, Number: s.number, Event: s.unseenAt})
		}
	}
	return needs[:min(len(needs), limits.Needs)]
}
