//go:build !js

package host

import (
	"context"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// Question is a request that waits, as the host knows it.
type Question struct {
	Number  int
	Session Detail
	// Host is the host:port of a request for one.
	Host string
	// Outside marks a command that would run outside the sandbox, and Held a file that
	// would run by itself there. Unconfined says that no sandbox holds the agent.
	Outside, Held, Unconfined bool
}

// Question describes a request to which the caller could give that answer.
func (h *Host) Question(caller control.Caller, id int, decision wire.Decision) (Question, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, err := h.findRequestLocked(caller, id, decision)
	if err != nil {
		return Question{}, err
	}
	question := Question{Number: id, Session: r.session.detailLocked(), Outside: r.outside, Held: !r.holdsUp(), Unconfined: r.turn == nil || !r.turn.sandboxed}
	if r.forHost() {
		question.Host = r.to.String()
	}
	return question, nil
}

func (h *Host) findRequestLocked(caller control.Caller, id int, decision wire.Decision) (*request, error) {
	switch r := h.requests[id]; {
	case r == nil || r.answered:
		return nil, refuse(control.NotFound, "request.missing", "Number", strconv.Itoa(id))
	case r.isQuestion() && decision == wire.Approve:
		return nil, refuse(control.InvalidParams, "request.question", "Number", strconv.Itoa(id))
	case r.raises && decision == wire.Approve && caller != control.User:
		return nil, refuse(control.PermissionDenied, "request.userOnly", "Number", strconv.Itoa(id))
	default:
		return r, nil
	}
}

// Resolve answers a request that is still waiting.
func (h *Host) Resolve(ctx context.Context, caller control.Caller, id int, decision wire.Decision) error {
	r, err := h.take(caller, id, decision)
	switch {
	case err != nil:
		return err
	case decision == wire.Approve:
		return r.carryOut(ctx, r.approve)
	}
	if r.forHost() {
		r.session.auditHost(r.to, denied, audit.Rejected)
	}
	return nil
}

// RejectWithNote rejects a request and stops its turn. The note is then the agent's
// next prompt, since ACP has no way to pass one with an answer.
func (h *Host) RejectWithNote(ctx context.Context, call control.Call, id int, note string) error {
	h.mu.Lock()
	r, err := h.findRequestLocked(call.Caller, id, wire.Reject)
	if err == nil && (r.session.kind.Shell || !r.holdsUp()) {
		err = refuse(control.InvalidParams, "request.noNote", "Number", strconv.Itoa(id))
	}
	h.mu.Unlock()
	if err != nil {
		return err
	}
	s, t := r.session, newTurn(call.Caller, note)
	t.preface = "[The user rejected your last request for permission, and says:]\n\n"
	return s.submit(ctx, t, func() error {
		if _, err := h.findRequestLocked(call.Caller, id, wire.Reject); err != nil {
			return err
		}
		if err := s.enqueueLocked(call, t); err != nil {
			return err
		}
		s.queue = slices.Insert(s.queue[:len(s.queue)-1], 0, t)
		r.settleLocked(transcript.Rejected)
		s.withdrawRequestsLocked()
		r.turn.cancel()
		return nil
	})
}

// take gives a request to its first answer. A rejection is then complete.
func (h *Host) take(caller control.Caller, id int, decision wire.Decision) (r *request, err error) {
	h.apply(func() {
		if r, err = h.findRequestLocked(caller, id, decision); err != nil {
			return
		}
		if r.answered = true; decision != wire.Approve {
			r.settleLocked(transcript.Rejected)
		}
	})
	return r, err
}

// carryOut completes an approval. If that fails, the request can be answered again.
func (r *request) carryOut(ctx context.Context, approve func() error) (err error) {
	if approve != nil {
		placed(ctx)
		err = approve()
	}
	r.session.host.apply(func() {
		if r.answered = err == nil; r.answered {
			r.settleLocked(transcript.Approved)
		}
	})
	return err
}
