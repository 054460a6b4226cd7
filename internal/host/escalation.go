//go:build !js

package host

import (
	"context"
	"strconv"
	"sync"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// AskOutside asks to run a command unconfined, and audits what comes of that.
func (s *session) AskOutside(ctx context.Context, entry transcript.Entry) (ended func(), approved bool) {
	refused := func() {}
	entry.Outside = true
	r := s.newRequest(entry, "")
	if r.outside = true; !r.ask(ctx) || !s.Checkpoint(ctx) {
		s.auditEnd(runningOutside.because(r.refusal()), denied)
		return refused, false
	}
	run, err := s.auditStart(runningOutside)
	if err != nil {
		s.Append(failure(locales.TextOf(err)))
		return refused, false
	}
	if ctx.Err() != nil { // stopped while the line was being synced
		s.auditEnd(run.because(audit.Withdrawn), denied)
		return refused, false
	}
	var t *turn
	s.host.apply(func() {
		if t = s.turn; t != nil {
			t.outside++
		}
	})
	return sync.OnceFunc(func() {
		if t != nil {
			s.host.apply(func() { t.outside-- })
		}
		s.auditEnd(run, audit.OK)
	}), true
}

// AskToWrite offers Workspace Write for the sake of an edit. Only the user can
// approve that, and only in a turn of their own.
func (s *session) AskToWrite(ctx context.Context, entry transcript.Entry) (raised bool) {
	labels := []string{"From", preset.ReadOnly.Label(), "To", preset.WorkspaceWrite.Label()}
	entry.Note = messages.Text("write.ask", labels...)
	r := s.newRequest(entry, "")
	switch {
	case r.turn != nil && r.turn.sender != control.User:
		s.Append(transcript.Entry{Kind: transcript.Notice, Note: messages.Text("write.notYours", labels...), Text: entry.Title})
		return false
	case r.turn.running() && s.Preset().Above(preset.ReadOnly):
		return true // a raise came first
	}
	r.raises, r.approve = true, r.raise
	return r.ask(ctx)
}

func (r *request) raise() error {
	s := r.session
	raise, err := s.auditStart(raising)
	if err != nil {
		return err
	}
	s.host.disk.Lock()
	running, err := r.raiseHoldingDisk()
	s.host.disk.Unlock()
	s.host.tell(running)
	s.host.saveNow() // its line in the transcript
	s.auditEnd(raise, control.Outcome(err))
	return err
}

// raiseHoldingDisk returns the agent to tell, if anything changed.
func (r *request) raiseHoldingDisk() (running agent.Agent, err error) {
	s, h := r.session, r.session.host
	h.mu.Lock()
	record, withdrawn := s.record, r.entry.Status != transcript.Pending
	h.mu.Unlock()
	switch {
	case withdrawn:
		return nil, refuse(control.Conflict, "request.withdrawn")
	case !preset.WorkspaceWrite.Above(record.Preset):
		return nil, nil // another edit's request has raised it
	}
	from, to := record.Preset, access{preset: preset.WorkspaceWrite}
	to.applyTo(&record)
	err = h.commitHoldingDisk(store.Change{Sessions: []store.Session{record}}, func() {
		running = s.movePresetLocked(to)
		r.turn.ceiling = to.preset
		s.noteLocked(notice(messages.Text("changed.byEdit", "From", from.Label(), "To", to.preset.Label(), "Number", strconv.Itoa(r.entry.RequestID))))
	})
	return running, err
}
