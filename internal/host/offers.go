//go:build !js

package host

import (
	"strconv"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// Offer shows a standing request, and returns without waiting for its answer.
func (s *session) Offer(entry transcript.Entry, carryOut func() error) {
	r := s.newRequest(entry, transcript.Standing)
	r.approve = func() error {
		s.host.apply(r.beginLocked)
		err := carryOut()
		if err != nil {
			s.host.apply(func() {
				r.settleLocked(transcript.Failed)
				s.appendLocked(failure(locales.TextOf(err)))
			})
		}
		return err
	}

	s.host.disk.Lock()
	defer s.host.disk.Unlock()
	if s.offersHoldingDisk() < limits.WaitingOffers {
		r.openHoldingDisk()
		return
	}
	s.host.apply(func() { r.failLocked(messages.Text("limit.offers", "Max", strconv.Itoa(limits.WaitingOffers))) })
}

func (r *request) beginLocked() {
	if r.entry.Status == transcript.Pending {
		r.entry.Status = transcript.Running
		r.session.updateLocked(r.entry)
	}
}

func (s *session) offersHoldingDisk() (count int) {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	for _, r := range s.waiting {
		if !r.holdsUp() {
			count++
		}
	}
	return count
}
