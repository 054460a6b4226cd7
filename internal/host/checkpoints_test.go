//go:build !js

package host_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/checkpoint"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// fakeCheckpoints logs its calls. Each Begin and Undo takes as long as delay.
type fakeCheckpoints struct {
	host.Checkpoints
	show  checkpoint.Show
	fail  error
	delay time.Duration

	mu  sync.Mutex
	log []string
}

func (c *fakeCheckpoints) open(_ *workspace.Workspace, show checkpoint.Show) host.Checkpoints {
	c.show = show
	return c
}

func (c *fakeCheckpoints) note(call string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.log = append(c.log, call)
	return nil
}

func (c *fakeCheckpoints) Begin(_ context.Context, _ string, progress *checkpoint.Progress) (checkpoint.End, transcript.FileList, error) {
	progress.Seen.Store(7)
	if time.Sleep(c.delay); c.fail != nil {
		return nil, transcript.FileList{}, c.fail
	}
	return func(*checkpoint.Progress) error { return c.note("end") }, transcript.FileList{}, c.note("begin")
}

func (c *fakeCheckpoints) BeginUnkept(context.Context, string) (checkpoint.End, error) {
	return func(*checkpoint.Progress) error { return c.note("end") }, c.note("unkept")
}

func (c *fakeCheckpoints) Undo(_ context.Context, session string, _ transcript.Undo, _ string) ([]workspace.Held, error) {
	time.Sleep(c.delay)
	files := transcript.FileList{Files: []transcript.File{{Diff: transcript.Diff{Action: transcript.Create, Path: "a\nb"}}}, Total: 3}
	return nil, c.show(session, transcript.Entry{Kind: transcript.Changed, Changes: &transcript.Changes{Undo: true, FileList: files}})
}

func (c *fakeCheckpoints) Prune(func(string) bool) error { return c.note("prune") }
func (*fakeCheckpoints) Recover() ([]string, error)      { return nil, nil }
func (*fakeCheckpoints) Owners() ([]string, error)       { return nil, nil }
func (*fakeCheckpoints) Close() error                    { return nil }

func (r *rig) checkpoint() <-chan bool {
	return started(func() bool { return r.session.Checkpoint(r.t.Context()) })
}

func (r *rig) expectCheckpoints(want ...string) {
	r.t.Helper()
	if synctest.Wait(); !slices.Equal(r.checkpoints.log, want) {
		r.t.Errorf("checkpoints: %q, want %q", r.checkpoints.log, want)
	}
}

func (r *rig) undo() error { return r.Undo(r.t.Context(), r.id, transcript.Undo{}, "") }

func TestATurnTakesOneCheckpointOnceItNeedsOne(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "read")
		r.endTurn(nil)
		r.expectCheckpoints()

		r.prompt(control.User, "write")
		r.expectAnswers("yes yes", r.checkpoint(), r.checkpoint())
		r.must(r.DeleteSession(t.Context(), r.id))
		r.expectCheckpoints("begin", "end", "prune")
	})
}

func TestASlowCheckpointShowsItsProgress(t *testing.T) {
	run(t, func(r *rig) {
		r.checkpoints.delay = time.Minute
		r.prompt(control.User, "write")
		proceed := r.checkpoint()
		time.Sleep(time.Second)
		if e := r.entry(1); e.Status != transcript.Running || !strings.HasSuffix(e.Note.In(locales.English), "looked at: 7.") {
			t.Errorf("got %+v", e)
		}
		if !<-proceed || r.entry(1).Variant != transcript.Superseded {
			t.Errorf("then %+v", r.entry(1))
		}
	})
}

func TestWithNoCheckpointATurnWaitsForTheUser(t *testing.T) {
	run(t, func(r *rig) {
		r.checkpoints.fail = errors.New("no space left")
		r.prompt(control.User, "first")
		proceed := r.checkpoint()
		r.expectAnswers("waiting", proceed)
		r.must(r.answer(1, "reject"))
		r.expectAnswers("no", proceed)
		r.expectStatus("idle []")

		r.prompt(control.User, "second")
		proceed = r.checkpoint()
		r.must(r.answer(2, "approve"))
		r.expectAnswers("yes", proceed)
		r.endTurn(nil)
		r.expectCheckpoints("unkept", "end")
	})
}

func TestTheAgentHearsOfAnUndoOnceWithItsNextPrompt(t *testing.T) {
	const told = `[The user undid earlier changes to the project's files, which restored "a\nb", and 2 more.`
	run(t, func(r *rig) {
		r.prompt(control.User, "work")
		r.expect(r.undo(), control.Conflict)
		r.endTurn(nil)
		r.must(r.undo())
		r.crash()
		r.expectRan("work")

		for _, c := range []struct {
			prompt string
			told   bool
			err    error
		}{{"/compact", false, nil}, {"fails", true, errors.New("no")}, {"next", true, nil}, {"later", false, nil}} {
			r.prompt(control.User, c.prompt)
			if got := <-r.ran; strings.HasPrefix(got, told) != c.told || !strings.HasSuffix(got, c.prompt) {
				t.Errorf("the agent got %q", got)
			}
			r.endTurn(c.err)
		}

		r.checkpoints.delay = time.Second
		done := started(func() bool { return r.undo() == nil })
		r.prompt(control.User, "meanwhile")
		if got := <-r.ran; !<-done || !strings.HasPrefix(got, told) {
			t.Errorf("the agent got %q", got)
		}
	})
}

func TestANoteStopsTheTurnAndGoesFirst(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "work")
		r.prompt(control.User, "queued")
		first, second := r.ask(), r.ask()
		r.must(r.RejectWithNote(t.Context(), control.Call{Caller: control.User}, 1, "/not that"))
		r.expectAnswers("no no", first, second)
		r.endTurn(nil)
		r.expectRan("work [The user rejected your last request for permission, and says:]\n\n/not that queued")
		r.expectTranscript("work ask:rejected ask:stopped /not that queued")
		r.expect(r.RejectWithNote(t.Context(), control.Call{Caller: control.User}, 1, "again"), control.NotFound)
	})
}

// The shell would run either as a command.
func TestTheShellIsToldNothing(t *testing.T) {
	run(t, func(r *rig) {
		r.shell = true
		r.crash()
		r.must(r.undo())
		r.prompt(control.User, "ls")
		asked := r.ask()
		r.expect(r.RejectWithNote(t.Context(), control.Call{Caller: control.User}, 1, "rm -r ."), control.InvalidParams)
		r.expectAnswers("waiting", asked)
		r.expectRan("ls")
	})
}

func TestAfterAKillOnlyAPromptThatNeverRanReadsAsStopped(t *testing.T) {
	run(t, func(r *rig) {
		for _, text := range []string{"first", "second", "third"} {
			r.prompt(control.User, text)
		}
		r.endTurn(nil)
		r.crash()
		r.expectTranscript("first third:stopped second notice:failed")
	})
}

func TestARaiseSaysThatARunningTurnStaysInTheSandbox(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "work")
		r.must(r.configure(preset.FullAccess))
		if note := fmt.Sprint(r.entry(1).Note); !strings.Contains(note, "stays in the sandbox") {
			t.Errorf("got %s", note)
		}
	})
}
