//go:build !js

package host

import (
	"context"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// turn is one prompt, queued or running.
type turn struct {
	entry  transcript.Entry
	sender control.Caller
	// stored is closed once the prompt is on disk, or has been dropped for failing that.
	stored chan struct{}
	// refused is set before that, for a prompt that the disk would not take.
	refused bool
	// waited marks a prompt that was stored as queued.
	waited bool
	// ceiling is the lowest preset that the session has had since the turn began, or
	// since the user raised it from one of the turn's requests.
	ceiling preset.Name
	// needsFullAccess marks a turn that only Full access let begin.
	needsFullAccess bool
	// endsFullAccess marks the one turn that Full access was given for.
	endsFullAccess bool
	// sandboxed marks a turn that began in the sandbox, and so stays there.
	sandboxed bool
	// halted marks a turn that Stop ended.
	halted bool
	// outside counts the approved commands that are running unconfined.
	outside int
	// preface goes before the prompt, for the agent alone.
	preface    string
	checkpoint turnCheckpoint
	hosts      hostRequests
	ctx        context.Context
	cancel     context.CancelFunc
}

// running reports whether the turn, which may be nil, has neither ended nor been stopped.
func (t *turn) running() bool { return t != nil && t.ctx.Err() == nil }

// Prompt queues a prompt, with images from AddImage, and stores it. It returns before
// the turn runs.
//
// The prompt is in the queue while it waits for the disk, so that a Stop, a
// revocation or a raise that comes meanwhile finds it there.
func (h *Host) Prompt(ctx context.Context, call control.Call, id, text string, images ...string) error {
	s, _, err := h.find(id)
	if err != nil {
		return err
	}
	t := newTurn(call.Caller, text)
	if t.entry.Images, err = s.keepImages(images); err != nil {
		return err
	}
	return s.submit(ctx, t, func() error { return s.enqueueLocked(call, t) })
}

func newTurn(sender control.Caller, text string) *turn {
	return &turn{sender: sender, stored: make(chan struct{}), entry: transcript.Entry{Kind: transcript.Prompt, Sender: string(sender), Text: text}}
}

func (s *session) submit(ctx context.Context, t *turn, enqueueLocked func() error) error {
	h := s.host
	err := s.admit(t)
	if err == nil {
		h.apply(func() { err = enqueueLocked() })
	}
	if err != nil {
		return err
	}
	defer close(t.stored)

	placed(ctx)
	h.disk.Lock()
	defer h.disk.Unlock()
	if err := h.saveHoldingDisk(); err != nil {
		t.refused = true
		h.apply(func() { s.dropQueuedLocked(func(other *turn) bool { return other == t }) })
		return notSaved(err)
	}
	return nil
}

func (s *session) enqueueLocked(call control.Call, t *turn) error {
	h := s.host
	// Half of each limit is the user's alone, so that a flood cannot lock them out.
	share := 1
	if call.Caller != control.User {
		share = 2
	}
	switch {
	case h.closed:
		return refuse(control.Conflict, "host.stopping")
	case s.deletedLocked():
		return refuse(control.NotFound, "session.missing")
	case call.Revoked():
		return refuse(control.PermissionDenied, "prompt.revoked")
	case s.record.Preset == preset.FullAccess && !cleared(call):
		return refuse(control.PermissionDenied, "fullAccess.meanwhile")
	case len(s.queue) >= limits.QueuedPrompts/share:
		return refuse(control.LimitExceeded, "limit.queue", "Max", strconv.Itoa(len(s.queue)))
	case s.idle == nil && h.busy >= limits.BusySessions/share:
		return refuse(control.LimitExceeded, "limit.busy", "Max", strconv.Itoa(h.busy))
	}
	s.openAgentLocked()
	if s.idle != nil {
		t.entry.Status, t.waited = transcript.Pending, true
	} else {
		h.busy++
		s.idle, s.record.Working = make(chan struct{}), true
		h.work.Go(s.run)
	}
	t.entry.Seq = s.appendLocked(t.entry)
	s.queue = append(s.queue, t)
	return nil
}

// run takes turns until the queue is empty.
func (s *session) run() {
	for t := s.next(); t != nil; t = s.next() {
		if t.waited {
			s.host.saveNow() // or after a kill it would read as never run
		}
		// A prompt may have waited long in the queue.
		err := s.admit(t)
		if err == nil {
			err = s.deliver(t)
		}
		stopped := t.ctx.Err() != nil
		t.cancel()
		s.host.mu.Lock()
		if err != nil && !stopped {
			s.appendLocked(failure(locales.TextOf(err)))
		}
		s.withdrawRequestsLocked()
		s.turn, s.audited = nil, nil
		s.turnEndedLocked(t, stopped)
		if t.endsFullAccess {
			s.endFullAccessLocked(turnOver)
		}
		s.host.mu.Unlock()
		s.endCheckpoint(t)
	}
	s.host.saveNow()
}

// next begins the first queued turn, once that is stored. With none, the session
// goes idle.
func (s *session) next() *turn {
	h := s.host
	defer h.changes.Notify()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range s.dropped {
		s.moveToEndLocked(t)
	}
	s.dropped = nil
	for len(s.queue) > 0 {
		t := s.queue[0]
		h.mu.Unlock()
		<-t.stored
		h.mu.Lock()
		if len(s.queue) > 0 && s.queue[0] == t {
			s.expireLocked()
			t.endsFullAccess = s.durationLocked() == preset.ThisTurn
			s.turn, s.queue = t, slices.Delete(s.queue, 0, 1)
			t.ceiling, s.audited = s.record.Preset, nil
			t.ctx, t.cancel = context.WithCancel(context.Background())
			s.moveToEndLocked(t)
			s.markLocked(t, "")
			s.promptedLocked(t.entry)
			return t
		}
	}
	if !h.closed && !s.deletedLocked() {
		s.record.Working = false
		s.markUnsavedLocked()
	}
	h.busy--
	close(s.idle)
	s.idle = nil
	return nil
}

// moveToEndLocked puts a prompt that has waited after the turns that it waited for,
// so that each result stands under its own prompt.
func (s *session) moveToEndLocked(t *turn) {
	if t.entry.Seq < s.log.length()-1 {
		s.supersedeLocked(t)
		t.entry.Seq = s.appendLocked(t.entry)
	}
}

func (s *session) supersedeLocked(t *turn) {
	s.updateLocked(transcript.Entry{Seq: t.entry.Seq, Kind: transcript.Notice, Variant: transcript.Superseded})
}

func (s *session) markLocked(t *turn, status transcript.Status) {
	if t.entry.Status != status {
		t.entry.Status = status
		s.updateLocked(t.entry)
	}
}

// Stop ends a session's running turn, and drops its queued ones.
func (h *Host) Stop(id string) (err error) {
	h.apply(func() {
		var s *session
		if s, err = h.findLocked(id); err == nil {
			s.stopLocked()
		}
	})
	return err
}

// DropPrompts drops every queued prompt of one sender, whose grant has gone.
func (h *Host) DropPrompts(sender control.Caller) {
	h.apply(func() {
		for _, s := range h.oldest {
			s.dropQueuedLocked(func(t *turn) bool { return t.sender == sender })
		}
	})
}

func (s *session) stopLocked() {
	s.dropQueuedLocked(func(*turn) bool { return true })
	s.withdrawRequestsLocked()
	if s.turn != nil {
		s.turn.halted = s.turn.halted || s.turn.running()
		s.turn.cancel()
	}
}

func (s *session) dropQueuedLocked(drop func(*turn) bool) {
	s.queue = slices.DeleteFunc(s.queue, func(t *turn) bool {
		if !drop(t) {
			return false
		}
		s.markLocked(t, transcript.Stopped)
		if s.turn != nil && len(s.dropped) < limits.QueuedPrompts {
			s.dropped = append(s.dropped, t)
		}
		return true
	})
}

func (s *session) activityLocked() wire.Activity {
	switch {
	case slices.ContainsFunc(s.waiting, (*request).holdsUp):
		return wire.Waiting
	case s.idle != nil:
		return wire.Working
	}
	return ""
}

// Status is the result of agent/getStatus.
type Status struct {
	// Status is "idle", "working", or "waiting" for an answer to a request.
	Status string `json:"status"`
	// Queued counts the prompts that wait behind the one whose turn it is.
	Queued int `json:"queued"`
	// RequestIDs are the requests that tool/resolvePermission can answer. Some hold
	// nothing up, so an idle session can have them too.
	RequestIDs []int `json:"requestIds"`
}

// Status says what a session's agent is doing.
func (h *Host) Status(id string) (Status, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.findLocked(id)
	if err != nil {
		return Status{}, err
	}
	status := Status{Status: "idle", Queued: len(s.queue), RequestIDs: []int{}}
	if s.turn == nil {
		status.Queued = max(status.Queued-1, 0)
	}
	if activity := s.activityLocked(); activity != "" {
		status.Status = string(activity)
	}
	for _, r := range s.waiting {
		if !r.answered {
			status.RequestIDs = append(status.RequestIDs, r.entry.RequestID)
		}
	}
	return status, nil
}
