//go:build !js

package host

import (
	"context"
	"slices"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// request is an agent's question that waits for the user. The host's mu guards
// entry and answered.
type request struct {
	session *session
	// turn is the one that was running when it was made, if any.
	turn  *turn
	entry transcript.Entry
	// answered is set while an approval is being carried out.
	answered bool
	// settled is closed once entry.Status is final.
	settled chan struct{}

	// approve, if set, carries out an approval, with no lock held.
	approve func() error
	// watched says that the user was looking when it was made.
	watched bool
	// raises marks a request whose approval changes the preset.
	raises bool
	// outside marks one for a command that would run unconfined.
	outside bool
	// to is the destination of a request for a host.
	to proxy.Destination
}

func (s *session) newRequest(entry transcript.Entry, variant transcript.Variant) *request {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.newRequestLocked(entry, variant)
}

func (s *session) newRequestLocked(entry transcript.Entry, variant transcript.Variant) *request {
	entry.Kind, entry.Status, entry.Variant = transcript.Request, transcript.Pending, variant
	return &request{session: s, turn: s.turn, entry: entry, settled: make(chan struct{})}
}

// Ask shows a request, and waits for its answer.
func (s *session) Ask(ctx context.Context, entry transcript.Entry) (approved bool) {
	return s.newRequest(entry, "").ask(ctx)
}

// ask shows the request for as long as ctx lasts.
func (r *request) ask(ctx context.Context) (approved bool) {
	r.open()
	select {
	case <-r.settled:
	case <-ctx.Done():
		r.session.host.apply(func() { r.settleLocked(transcript.Stopped) })
	}
	return r.entry.Status == transcript.Approved && ctx.Err() == nil
}

func (r *request) open() {
	r.session.host.disk.Lock()
	defer r.session.host.disk.Unlock()
	r.openHoldingDisk()
}

// openHoldingDisk stores the request's number before anyone sees it, so that an
// answer meant for one request can never fit another, even after a crash. If it
// cannot, a notice takes the request's place.
func (r *request) openHoldingDisk() {
	s, h := r.session, r.session.host
	settings := h.settings
	settings.LastRequest++
	err := h.commitHoldingDisk(store.Change{Settings: &settings}, func() {
		r.entry.RequestID, r.watched = settings.LastRequest, s.watchers > 0
		r.entry.Seq = s.appendLocked(r.entry)
		h.requests[r.entry.RequestID] = r
		s.waiting = append(s.waiting, r)
		if h.closed || s.deletedLocked() || r.holdsUp() && !r.turn.running() {
			r.settleLocked(transcript.Stopped)
		}
	})
	if err != nil {
		h.apply(func() { r.failLocked(locales.TextOf(err)) })
	}
}

// failLocked ends a request that was never shown.
func (r *request) failLocked(why locales.Text) {
	failed := failure(why)
	failed.Text = r.entry.Title
	r.session.appendLocked(failed)
	r.entry.Status = transcript.Failed
	close(r.settled)
}

// holdsUp reports whether a turn waits on the request.
func (r *request) holdsUp() bool { return r.entry.Variant != transcript.Standing }

// settleLocked does nothing the second time.
func (r *request) settleLocked(status transcript.Status) {
	s := r.session
	i := slices.Index(s.waiting, r)
	if i < 0 {
		return
	}
	r.entry.Status = status
	s.updateLocked(r.entry)
	delete(s.host.requests, r.entry.RequestID)
	s.waiting = slices.Delete(s.waiting, i, i+1)
	close(r.settled)
}

// withdrawRequestsLocked withdraws those that a turn waits on.
func (s *session) withdrawRequestsLocked() { s.withdrawLocked((*request).holdsUp) }

func (s *session) withdrawLocked(withdraw func(*request) bool) {
	for _, r := range slices.Clone(s.waiting) {
		if withdraw(r) {
			r.settleLocked(transcript.Stopped)
		}
	}
}
