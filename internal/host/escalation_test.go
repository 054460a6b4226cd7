//go:build !js

package host_test

import (
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (r *rig) askOutside(ended *func()) <-chan bool {
	return started(func() (approved bool) {
		*ended, approved = r.session.AskOutside(r.t.Context(), transcript.Entry{Text: "out"})
		return approved
	})
}

func (r *rig) askToWrite() <-chan bool {
	return started(func() bool {
		return r.session.AskToWrite(r.t.Context(), transcript.Entry{Text: "edit", Note: locales.Plain("harmless")})
	})
}

func TestARunOutsideIsAuditedFirst(t *testing.T) {
	run(t, func(r *rig) {
		var ended func()
		r.prompt(control.User, "a")
		approved := r.askOutside(&ended)
		r.must(r.answer(1, wire.Approve))
		r.expectAnswers("yes", approved)
		r.expectAudit("agent sandbox/runOutside STARTED #1")
		ended()
		ended()
		r.expectAudit("agent sandbox/runOutside OK #1")

		rejected := r.askOutside(&ended)
		r.must(r.answer(2, wire.Reject))
		r.expectAnswers("no", rejected)
		ended()
		r.expectAudit("agent sandbox/runOutside PERMISSION_DENIED #1")

		unaudited := r.askOutside(&ended)
		r.audit.full.Store(true)
		r.must(r.answer(3, wire.Approve))
		r.expectAnswers("no", unaudited)
		r.expectTranscript("a out:approved out:rejected out:approved notice:failed")
	})
}

func TestApprovingAnEditRaisesThePresetAndTheTurnGoesOn(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.configure(preset.ReadOnly))
		r.prompt(control.User, "a")
		r.prompt(plugin, "b")
		edit, second, other := r.askToWrite(), r.askToWrite(), r.ask()
		if note := r.entry(3).Note.In("en"); !strings.Contains(note, "switches this session to Workspace Write") {
			r.t.Errorf("note = %q", note)
		}
		r.must(r.answer(1, wire.Approve))
		r.expectAnswers("yes waiting waiting", edit, second, other)
		r.expectAudit("user session/configure STARTED #1", "user session/configure OK #1")
		if got := r.session.Preset(); got != preset.WorkspaceWrite || r.told.Load() != 1 {
			r.t.Errorf("the agent has %q, and was told %d times", got, r.told.Load())
		}
		r.must(r.answer(2, wire.Approve))
		r.expectAnswers("yes yes", second, r.askToWrite())
		r.expectTranscript("notice a b:stopped edit:approved edit:approved ask:pending notice")
		if got := r.entry(6).Note.In("en"); !strings.HasPrefix(got, "You changed the preset from Read Only to Workspace Write, by approving request #") {
			r.t.Errorf("notice = %q", got)
		}
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
	})
}

func TestAnEditRaisesNothingWithoutTheUserTheAuditAndTheDisk(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.configure(preset.ReadOnly))
		r.prompt(plugin, "a")
		r.expectAnswers("no", r.askToWrite())
		r.endTurn(nil)
		r.expectAnswers("no", r.askToWrite())
		r.expectTranscript("notice a notice edit:stopped")

		r.prompt(control.User, "b")
		edit := r.askToWrite()
		for _, caller := range []control.Caller{plugin, control.MCP} {
			r.expect(r.Resolve(r.t.Context(), caller, 2, wire.Approve), control.PermissionDenied)
		}
		r.audit.full.Store(true)
		r.expect(r.answer(2, wire.Approve), control.StorageFailed)
		r.audit.full.Store(false)
		r.diskFull.Store(true)
		r.expect(r.answer(2, wire.Approve), control.StorageFailed)
		r.expectAnswers("waiting", edit)
		r.must(r.Resolve(r.t.Context(), plugin, 2, wire.Reject))
		r.expectAnswers("no", edit)
		r.expectPreset(preset.ReadOnly)
	})
}
