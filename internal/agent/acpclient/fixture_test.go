//go:build linux

package acpclient

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fixture is a session with an agent behind it.
type fixture struct {
	t testing.TB
	*agenttest.Session
	*client
	workspace string
	// home is the user's, and data the host's.
	home, data string
	script     *agenttest.Scripted
}

// noSandbox is the confinement of a system that has none.
func noSandbox() (*sandbox.Sandbox, error) { return nil, sandbox.ErrMissing }

// newHome gives the test a user's HOME of its own.
func newHome(t testing.TB) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, p := range profiles {
		for _, move := range p.moves {
			t.Setenv(move.Variable, "")
		}
	}
	return home
}

func openProgram(t testing.TB, home, line string, under preset.Name) *fixture {
	t.Helper()
	spec, err := agent.ParseSpec(line, Names())
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{t: t, Session: agenttest.NewSession(under), workspace: t.TempDir(), home: home, data: t.TempDir()}
	set := &workspace.Set{Data: f.data}
	in := set.At(f.workspace)
	t.Cleanup(func() { _ = in.Forget() })
	f.client = New(spec, agent.NewConfinement(set), slog.New(slog.DiscardHandler)).Open(f.Session, in).(*client)
	// A test that wants a timeout shortens it. No other can hit one under load.
	f.timeouts = timeouts{answer: 2 * time.Minute, quiet: time.Hour, cancel: time.Minute, exit: time.Minute, idle: time.Hour, progress: time.Hour}
	t.Cleanup(func() { f.Close() })
	return f
}

func open(t testing.TB, program string, under preset.Name, quirks ...agenttest.Quirk) *fixture {
	t.Helper()
	script := agenttest.NewScripted(t, program, quirks...)
	f := openProgram(t, newHome(t), script.Line(), under)
	f.script = script
	return f
}

// unconfined is open on a system with no sandbox.
func unconfined(t testing.TB, program string, under preset.Name) *fixture {
	t.Helper()
	f := open(t, program, under)
	f.confinement = noSandbox
	return f
}

// restart does to the agent what a restart of the host does.
func (f *fixture) restart() {
	f.Close()
	f.client = f.Open(f.Session, f.client.workspace).(*client)
}

func (f *fixture) switchTo(name preset.Name) {
	f.SetPreset(name)
	f.PresetChanged()
}

func (f *fixture) play(steps ...string) {
	f.t.Helper()
	if err := f.Prompt(f.t.Context(), strings.Join(steps, "\n")); err != nil {
		f.t.Fatalf("%v\n%+v", err, f.Entries())
	}
}

// begin plays steps in the background. It returns how to stop and await the turn.
func (f *fixture) begin(steps ...string) (stop func(), wait func() error) {
	ctx, stop := context.WithCancel(f.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- f.Prompt(ctx, strings.Join(steps, "\n")) }()
	return stop, func() error { return <-ended }
}

func (f *fixture) awaitKind(kind transcript.Kind) transcript.Entry {
	f.t.Helper()
	return f.Await(f.t, func(e transcript.Entry) bool { return e.Kind == kind })
}

func (f *fixture) fails(script string, words ...string) {
	f.t.Helper()
	f.says(locales.TextOf(f.Prompt(f.t.Context(), script)), words...)
}

func (f *fixture) says(text locales.Text, words ...string) {
	f.t.Helper()
	for _, word := range words {
		if !strings.Contains(text["en"], word) || text["zh"] == "" {
			f.t.Errorf("want %q, in both languages, in %q", word, text)
		}
	}
}

func (f *fixture) noticed(word string) {
	f.t.Helper()
	notices := f.Entries(transcript.Notice)
	if !slices.ContainsFunc(notices, func(e transcript.Entry) bool { return strings.Contains(e.Note["en"]+e.Text, word) }) {
		f.t.Errorf("want a notice with %q, of %+v", word, notices)
	}
}

func (f *fixture) replies() string {
	var all strings.Builder
	for _, entry := range f.Entries(transcript.Reply) {
		all.WriteString(entry.Text)
	}
	return all.String()
}

// output plays steps, and returns what the agent said meanwhile.
func (f *fixture) output(steps ...string) string {
	f.t.Helper()
	before := f.replies()
	f.play(steps...)
	return strings.TrimPrefix(f.replies(), before)
}

func (f *fixture) cards(want int) []transcript.Entry {
	f.t.Helper()
	cards := f.Entries(transcript.Request)
	if len(cards) != want {
		f.t.Fatalf("want %d cards, got %+v", want, cards)
	}
	return cards
}

// visible returns the entries of a kind that nothing has superseded.
func (f *fixture) visible(kind transcript.Kind) []transcript.Entry {
	return slices.DeleteFunc(f.Entries(kind), func(e transcript.Entry) bool { return e.Variant == transcript.Superseded })
}

// read returns a file's text, or "" if there is none.
func read(path ...string) string {
	text, _ := os.ReadFile(filepath.Join(path...))
	return string(text)
}

// logged checks the lines of the agent's log that start with one of the prefixes.
func (f *fixture) logged(prefixes string, want ...string) {
	f.t.Helper()
	var got []string
	for _, line := range f.script.Log() {
		if word, _, _ := strings.Cut(line, " "); slices.Contains(strings.Fields(prefixes), word) {
			got = append(got, line)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("the agent's log (-want +got):\n%s", diff)
	}
}
