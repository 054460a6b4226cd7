//go:build !js

package host

import (
	"context"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// request is an agent's question that waits for the user.
type request struct {
	session *session
	entry   transcript.Entry
	// settled is closed once entry.Status is final.
	settled chan struct{}
}

// Ask shows a request, and waits for its answer.
func (s *session) Ask(ctx context.Context, entry transcript.Entry) (approved bool) {
	r := &request{session: s, entry: entry, settled: make(chan struct{})}
	if err := s.open(r); err != nil {
		s.Append(failure(locales.TextOf(err)))
		return false
	}
	select {
	case <-r.settled:
	case <-ctx.Done():
		s.host.apply(func() { r.settleLocked(transcript.Stopped) })
	}
	return r.entry.Status == transcript.Approved && ctx.Err() == nil
}

// open stores the request's number before anyone sees it, so that an answer
// meant for one request can never fit another, even after a crash.
func (s *session) open(r *request) error {
	h := s.host
	h.disk.Lock()
	defer h.disk.Unlock()
	settings := h.settings
	settings.LastRequest++
	return h.commitHoldingDisk(store.Change{Settings: &settings}, func() {
		r.entry.Kind, r.entry.Status, r.entry.RequestID = transcript.Request, transcript.Pending, settings.LastRequest
		r.entry.Seq = s.appendLocked(r.entry)
		h.requests[r.entry.RequestID] = r
		s.waiting = append(s.waiting, r)
		if s.turn == nil || s.turn.ctx.Err() != nil {
			r.settleLocked(transcript.Stopped)
		}
	})
}

// settleLocked does nothing the second time.
func (r *request) settleLocked(status transcript.Status) {
	if r.entry.Status != transcript.Pending {
		return
	}
	s := r.session
	r.entry.Status = status
	s.updateLocked(r.entry)
	delete(s.host.requests, r.entry.RequestID)
	s.waiting = slices.DeleteFunc(s.waiting, func(other *request) bool { return other == r })
	close(r.settled)
}

func (s *session) withdrawRequestsLocked() {
	for len(s.waiting) > 0 {
		s.waiting[0].settleLocked(transcript.Stopped)
	}
}

func (h *Host) findRequestLocked(id int) (*request, error) {
	if r := h.requests[id]; r != nil {
		return r, nil
	}
	return nil, refuse(control.NotFound, "request.missing", "Number", strconv.Itoa(id))
}

// RequestSession returns the session in which a request waits.
func (h *Host) RequestSession(id int) (Detail, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, err := h.findRequestLocked(id)
	if err != nil {
		return Detail{}, err
	}
	return r.session.detailLocked(), nil
}

// Resolve answers a request that is still waiting.
func (h *Host) Resolve(id int, approve bool) (err error) {
	status := transcript.Rejected
	if approve {
		status = transcript.Approved
	}
	h.apply(func() {
		var r *request
		if r, err = h.findRequestLocked(id); err == nil {
			r.settleLocked(status)
		}
	})
	return err
}
