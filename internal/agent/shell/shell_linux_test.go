package shell_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/shell"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type fixture struct {
	t testing.TB
	agent.Agent
	*agenttest.Session
	workspace string
	caveat    locales.Text
}

func open(t testing.TB, under preset.Name) *fixture {
	f := &fixture{t: t, Session: agenttest.NewSession(under), workspace: t.TempDir()}
	workspaces := &workspace.Set{Data: t.TempDir()}
	t.Cleanup(workspaces.Close)
	provider := shell.New(agent.NewConfinement(workspaces))
	f.caveat, f.Agent = provider.Caveat(), provider.Open(f.Session, workspaces.At(f.workspace))
	t.Cleanup(f.Close)
	return f
}

// run returns the last entry of the turn.
func (f *fixture) run(ctx context.Context, line string) transcript.Entry {
	if err := f.Prompt(ctx, line); err != nil {
		f.t.Errorf("%s: %v", line, err)
	}
	entries := f.Entries()
	return entries[len(entries)-1]
}

// start returns once the command has printed something.
func (f *fixture) start(ctx context.Context, line string) <-chan transcript.Entry {
	ended := make(chan transcript.Entry, 1)
	go func() { ended <- f.run(ctx, line) }()
	f.Await(f.t, func(e transcript.Entry) bool { return e.Status == transcript.Running && e.Text != "" })
	return ended
}

func (f *fixture) has(name string) bool {
	_, err := os.Stat(filepath.Join(f.workspace, name))
	return err == nil
}

func TestPresetsGovern(t *testing.T) {
	for under, want := range map[preset.Name][2]bool{
		preset.ReadOnly: {false, false}, preset.WorkspaceWrite: {true, false}, preset.FullAccess: {true, true},
		"unknown": {false, false},
	} {
		f := open(t, under)
		for i, name := range []string{"inside", "../outside"} {
			out := f.run(t.Context(), "touch "+name)
			if f.has(name) != want[i] || (out.Status == transcript.Done) != want[i] {
				t.Errorf("%s, %s: written %t, %+v", under, name, f.has(name), out)
			}
			if note := out.Note["zh"]; !want[i] && (!strings.Contains(note, under.Label()) || !strings.Contains(note, "!")) {
				t.Errorf("%s, %s: the note is %q", under, name, note)
			}
			_ = os.Remove(filepath.Join(f.workspace, name))
		}
		if asked := f.Entries(transcript.Request); len(asked) > 0 {
			t.Errorf("%s asked: %+v", under, asked)
		}
	}
}

func TestBangAsksEachTime(t *testing.T) {
	f := open(t, preset.ReadOnly)
	if request := f.run(t.Context(), " ! touch rejected\r\n"); request.Kind != transcript.Request || request.Text != "touch rejected" {
		t.Errorf("got %+v", request)
	}
	f.Answer = agenttest.Approve
	f.run(t.Context(), "!touch approved")
	f.run(t.Context(), "touch afterwards")
	if f.has("rejected") || !f.has("approved") || f.has("afterwards") {
		t.Errorf("only the approved command should have written: %+v", f.Entries())
	}
}

func TestWithNoSandboxEveryCommandAsks(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	f := open(t, preset.WorkspaceWrite)
	if !strings.Contains(f.caveat["en"], "apt install bubblewrap") {
		t.Errorf("the caveat is %q", f.caveat)
	}
	f.run(t.Context(), ": > rejected")
	f.Answer = agenttest.Approve
	f.run(t.Context(), ": > approved")
	f.SetPreset(preset.FullAccess)
	f.run(t.Context(), ": > unasked")
	if f.has("rejected") || !f.has("approved") || !f.has("unasked") || len(f.Entries(transcript.Request)) != 2 {
		t.Errorf("got %+v", f.Entries())
	}
}

func TestLoweringStopsWhatRunsAboveIt(t *testing.T) {
	for _, c := range []struct {
		from, to preset.Name
		prefix   string
		want     transcript.Status
	}{
		{preset.FullAccess, preset.WorkspaceWrite, "", transcript.Stopped},
		{preset.WorkspaceWrite, preset.ReadOnly, "", transcript.Stopped},
		{preset.WorkspaceWrite, preset.ReadOnly, "!", transcript.Stopped},
		{preset.ReadOnly, preset.FullAccess, "", transcript.Done},
	} {
		f := open(t, c.from)
		f.Answer = agenttest.Approve
		ended := f.start(t.Context(), c.prefix+"echo waiting; until test -e go; do sleep 0.01; done")
		f.SetPreset(c.to)
		f.PresetChanged()
		if c.want == transcript.Done {
			_ = os.WriteFile(filepath.Join(f.workspace, "go"), nil, 0o600)
		}
		if out := <-ended; out.Status != c.want || strings.Contains(out.Note["en"], "lowered") != (c.want == transcript.Stopped) {
			t.Errorf("%+v: %+v", c, out)
		}
	}
}

func TestStopAndCloseEndACommand(t *testing.T) {
	for _, under := range []preset.Name{preset.WorkspaceWrite, preset.FullAccess} {
		for _, closes := range []bool{false, true} {
			f := open(t, under)
			ctx, stop := context.WithCancel(t.Context())
			ended := f.start(ctx, "trap '' TERM; echo started; sleep 600 | cat")
			if closes {
				f.Close()
			}
			stop()
			if out := <-ended; out.Status != transcript.Stopped || out.Text != "started\n" {
				t.Errorf("%s: %+v", under, out)
			}
		}
	}
}

func TestAnUnconfinedCommandGetsNoSecret(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	if out := open(t, preset.FullAccess).run(t.Context(), `echo "<$INTERLOCK_MCP_TOKEN>"`); out.Text != "<>\n" {
		t.Errorf("got %q", out.Text)
	}
}

func TestAHeldFileIsShownAndPutBackOnlyIfApproved(t *testing.T) {
	f := open(t, preset.WorkspaceWrite)
	if card := f.run(t.Context(), "echo 'use node' > .envrc"); card.Kind != transcript.Request || card.Text != "use node\n" || f.has(".envrc") {
		t.Errorf("got %+v", card)
	}
	f.Answer = agenttest.Approve
	if card := f.run(t.Context(), "echo {} > .mcp.json"); !f.has(".mcp.json") {
		t.Errorf("got %+v", card)
	}
}

func TestOnlyWhatTheSandboxStoppedIsToldToAsk(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	if err := os.WriteFile(home+"/notes", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	f := open(t, preset.WorkspaceWrite)
	for line, want := range map[string]string{
		"lss": "", "echo FAIL; false": "", "cat missing": "", "cat ~/missing": "", "cat " + home + "/missing": "",
		"cat ~/notes": "cannot see", "cat " + home + "/notes": "cannot see", "touch /usr/new": "cannot write", ": </dev/tcp/192.0.2.1/80": "proxy",
	} {
		if note := f.run(t.Context(), line).Note["en"]; !strings.Contains(note, want) || strings.Contains(note, "!") != (want != "") {
			t.Errorf("%s: %s", line, note)
		}
	}
}

func TestACheckoutThatGitLeavesHalfDoneIsCalledSo(t *testing.T) {
	f := open(t, preset.FullAccess)
	const commit = "git add -A; git -c user.name=a -c user.email=a@b commit -qm c; "
	f.run(t.Context(), "git init -q; echo a > .envrc; "+commit+"git branch first; echo b > .envrc; "+commit)
	f.SetPreset(preset.WorkspaceWrite)
	if out := f.run(t.Context(), "git checkout first"); !strings.Contains(out.Note["en"], "only partly done") {
		t.Errorf("got %+v", out)
	}
}

const flood = "echo first; yes | head -c 200000000; echo last"

func TestAFloodKeepsItsEnds(t *testing.T) {
	out := open(t, preset.ReadOnly).run(t.Context(), flood)
	if len(out.Text) > 64_000 || !strings.HasPrefix(out.Text, "first\n") || !strings.HasSuffix(out.Text, "last\n") ||
		!strings.Contains(out.Note["en"], "200.0 MB") {
		t.Errorf("%d bytes, %v", len(out.Text), out.Note)
	}
}

func BenchmarkFlood(b *testing.B) {
	f := open(b, preset.ReadOnly)
	for b.Loop() {
		f.run(b.Context(), flood)
	}
}

func TestBadLinesRunNothing(t *testing.T) {
	f := open(t, preset.FullAccess)
	for _, line := range []string{"!", "echo \x00", "echo " + strings.Repeat("x", 64_000)} {
		if err := f.Prompt(t.Context(), line); locales.TextOf(err)["zh"] == "" || len(f.Entries()) > 0 {
			t.Errorf("%.20q: %v, %+v", line, err, f.Entries())
		}
	}
}

func TestNothingIsWrittenBeforeACheckpoint(t *testing.T) {
	for under, want := range map[preset.Name]bool{preset.ReadOnly: false, preset.WorkspaceWrite: true, preset.FullAccess: true} {
		f, asked := open(t, under), false
		f.OnCheckpoint = func() bool { asked = true; return false }
		if err := f.Prompt(t.Context(), "touch made"); err != nil || asked != want || f.has("made") {
			t.Errorf("%s: asked %t, written %t: %v", under, asked, f.has("made"), err)
		}
	}
}
