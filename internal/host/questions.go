//go:build !js

package host

import (
	"context"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/form"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// Question shows a form, and waits for its answer.
func (s *session) Question(ctx context.Context, entry transcript.Entry) (transcript.Answers, transcript.Status) {
	r := s.newRequest(entry, transcript.Question)
	switch {
	case r.ask(ctx):
	case r.entry.Status == transcript.Rejected:
		return nil, transcript.Rejected
	default:
		return nil, transcript.Stopped
	}
	answers := transcript.Answers{}
	for _, field := range r.entry.Fields {
		if len(field.Values) > 0 {
			answers[field.Name] = field.Values
		}
	}
	return answers, transcript.Approved
}

func (r *request) isQuestion() bool { return r.entry.Variant == transcript.Question }

// Answer fills in a question that is still waiting. If the answers do not fit it,
// it goes on waiting.
func (h *Host) Answer(id int, answers transcript.Answers) error {
	h.mu.Lock()
	r, err := h.findRequestLocked(control.User, id, wire.Reject)
	var fields []transcript.Field
	if err == nil {
		if fields = r.entry.Fields; !r.isQuestion() {
			err = refuse(control.InvalidParams, "request.noQuestion", "Number", strconv.Itoa(id))
		}
	}
	h.mu.Unlock()
	if err != nil {
		return err
	}
	if fields, err = form.Fill(fields, answers); err != nil {
		return &control.Error{Code: control.InvalidParams, Message: locales.TextOf(err)}
	}
	h.apply(func() {
		if _, err = h.findRequestLocked(control.User, id, wire.Reject); err == nil {
			r.entry.Fields = fields
			r.settleLocked(transcript.Approved)
		}
	})
	return err
}
