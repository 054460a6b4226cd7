//go:build linux

package acpclient

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (f *fixture) prepare() {
	f.t.Helper()
	if err := f.Prepare(f.t.Context()); err != nil {
		f.t.Fatal(err)
	}
}

// sibling is another session with the same agent, in the same project.
func (f *fixture) sibling(under preset.Name) *fixture {
	other := *f
	other.Session = agenttest.NewSession(under)
	other.client = f.Open(other.Session, f.client.workspace).(*client)
	f.t.Cleanup(other.Close)
	return &other
}

func (f *fixture) picked(want string) {
	f.t.Helper()
	var got string
	for _, option := range f.Reported().Options {
		got += fmt.Sprintf("%s=%s ", option.Kind, option.Value)
	}
	if got != want+" " {
		f.t.Errorf("want the options %s, got %s", want, got)
	}
}

func TestTheFirstPromptUsesThePreparedProcess(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite, agenttest.Picks, agenttest.ConfigOptions, agenttest.Commands, agenttest.Images)
	f.OnCheckpoint = func() bool { t.Error("preparing took a checkpoint"); return true }
	f.prepare()
	f.picked("model=small effort=low")
	f.Choose(transcript.Model, "large")
	f.prepare()
	f.prepare()
	f.picked("model=large effort=low")
	if len(f.Commands()) != 3 || !f.Reported().TakesImages || len(f.Entries()) > 0 || f.Resume() != "" {
		t.Errorf("it offers %v and %+v, and left %v and %q", f.Commands(), f.Reported(), f.Entries(), f.Resume())
	}
	if cell := f.link.cell; cell.awake || cell.writable {
		t.Error("its sandbox is awake, or could write")
	}
	f.OnCheckpoint = nil
	f.Choose(transcript.Effort, "high")
	if got := f.output("run touch made", "picks"); got != "model large, effort high" {
		t.Errorf("it said %q", got)
	}
	if _, err := os.Stat(filepath.Join(f.workspace, "made")); err != nil {
		t.Error(err)
	}
	f.logged("start pick mode", "start", "pick model large", "pick effort high", "mode default")
}

func TestPrepareStartsNothingOutsideTheSandbox(t *testing.T) {
	f := open(t, "qwen", preset.FullAccess, agenttest.Picks, agenttest.Commands)
	f.prepare()
	if f.picked("model=small effort=low"); !f.link.confined || f.link.access() != preset.ReadOnly {
		t.Errorf("it was started under %s, and confined is %v", f.link.access(), f.link.confined)
	}
	f.Choose(transcript.Effort, "high")
	if f.play("say hello"); f.link.confined {
		t.Error("the prompt went to the process in the sandbox")
	}

	other := f.sibling(preset.FullAccess)
	other.Choose(transcript.Model, "large")
	other.prepare()
	if other.picked("model=large effort=low"); len(other.Commands()) != 3 {
		t.Errorf("it offers %v", other.Commands())
	}
	f.switchTo(preset.ReadOnly) // its conversation is still outside
	f.prepare()
	f.logged("start", "start", "start")

	f = unconfined(t, "qwen", preset.ReadOnly)
	f.prepare()
	f.logged("start")
}

func TestPreparingShowsNothingUntilAPrompt(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.prepare()
	f.restart()
	if f.play("say one"); len(f.Entries(transcript.Notice)) > 0 {
		t.Errorf("a session that was only prepared has %+v", f.Entries())
	}
	f.restart()
	f.script.SetQuirks(agenttest.Forgets)
	if f.prepare(); len(f.Entries(transcript.Notice)) > 0 {
		t.Errorf("preparing left %+v", f.Entries())
	}
	f.play("say two")
	f.noticed("could not load")
}

func TestAProcessThatWentWithoutAHostIsNotUsed(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Answer = agenttest.Approve
	f.prepare()
	if (network{f.link}).Reach(t.Context(), proxy.Destination{Host: "example.invalid", Port: 443}) {
		t.Error("it reached a host")
	}
	f.cards(0)
	f.play("say hello")
	f.logged("start", "start", "start")
}

func TestAFailedPreparationIsNotRepeated(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly, agenttest.NeedsLogin)
	if err := f.Prepare(t.Context()); err == nil || len(f.Entries()) > 0 {
		t.Errorf("got %v and %+v", err, f.Entries())
	}
	f.prepare()
	f.logged("start", "start")
	f.fails("say hello", "sign in")
}

func TestAPreparedProcessDoesNotLinger(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	used, last := f.sibling(preset.ReadOnly), f.sibling(preset.ReadOnly)
	used.prepare()
	used.play("say hello")
	f.prepare()
	f.timeouts.idle = time.Millisecond
	last.prepare()
	for _, l := range []*link{f.link, last.link} {
		select {
		case <-l.done:
		case <-time.After(time.Minute):
			t.Fatal("it is still running")
		}
	}
	if !used.link.fits(preset.ReadOnly) {
		t.Error("a process that has had a prompt was stopped")
	}
}

func TestPrepareIsSafeBesideEverythingElse(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite, agenttest.Picks)
	var all sync.WaitGroup
	for range 4 {
		all.Go(f.prepare)
	}
	stop, wait := f.begin("say waiting", "await cancel")
	f.awaitKind(transcript.Reply)
	all.Wait()
	f.prepare() // it does not wait for the turn
	if stop(); wait() != nil {
		t.Error("the turn failed")
	}
	f.logged("start", "start")

	f.restart()
	f.script.SetQuirks(agenttest.Mute)
	all.Go(func() { _ = f.Prepare(t.Context()) })
	all.Go(func() { f.switchTo(preset.ReadOnly) })
	all.Go(f.Close)
	all.Wait()
}

func TestAPickThatFailsIsToldOnce(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly, agenttest.Picks, agenttest.RefusesPicks)
	f.Choose(transcript.Model, "large")
	f.Choose(transcript.Effort, "endless")
	f.Choose("approvals", "never")
	f.prepare()
	f.play("picks")
	f.play("picks")
	f.picked("model=small effort=low")
	f.noticed("not on your plan")
	if f.noticed("endless"); len(f.Entries(transcript.Notice)) != 2 {
		t.Errorf("got %+v", f.Entries(transcript.Notice))
	}
}

func TestNoModeIsOfferedAsAnOption(t *testing.T) {
	f := open(t, "my-agent", preset.ReadOnly)
	const rest = `"name":"x","type":"select","currentValue":"a","options":[{"value":"a","name":"A"}]}`
	f.play(`send {"sessionUpdate":"config_option_update","configOptions":[{"id":"mode","category":"model",` + rest +
		`,{"id":"model","category":"mode",` + rest + `,{"id":"yolo",` + rest + `,{"id":"reasoning_effort",` + rest + `]}`)
	f.picked("effort=a")
}

func TestAttachmentsGoAsTheAgentTakesThem(t *testing.T) {
	picture, file := agent.Attachment{Type: "image/png", Data: []byte("12345")}, agent.Attachment{Path: "/p/a b#.go"}
	for program, want := range map[string]string{
		"my-agent": "image image/png of 5 bytes\nfile a b#.go at file:///p/a%20b%23.go\n",
		"qwen":     "image image/png of 5 bytes\nfile a b#.go at file:///p/a b#.go\n",
	} {
		f := open(t, program, preset.ReadOnly, agenttest.Images)
		if err := f.Prompt(t.Context(), "attachments", picture, file); err != nil || f.replies() != want {
			t.Errorf("%s got %q, %v", program, f.replies(), err)
		}
	}
	f := open(t, "qwen", preset.ReadOnly)
	f.says(locales.TextOf(f.Prompt(t.Context(), "attachments", picture)), "does not take images")
	f.logged("prompt")
}
