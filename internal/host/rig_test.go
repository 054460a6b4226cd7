//go:build !js

package host_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var plugin = control.Plugin("p")

// rig is a host on a real store, with an agent whose turns the test ends.
type rig struct {
	*host.Host
	t   *testing.T
	dir string
	db  *store.Store
	// id is the first session's.
	id                   string
	diskFull, unreadable atomic.Bool
	// onlyReserve is a disk with room for nothing but a protective change.
	onlyReserve atomic.Bool
	// syncing, while set, holds each commit until it is closed.
	syncing atomic.Pointer[chan struct{}]
	// workspace and agent are the flags of the next start.
	workspace, agent string
	uninstalled      sync.Map
	enforcement      agent.Enforcement
	shell            bool
	hub              changes.Hub
	clock            fakeClock
	audit            auditor
	checkpoints      fakeCheckpoints

	// session is the agent's side of the session that was last opened.
	session agent.Session
	opened  string
	// finish ends the running turn, with that error.
	finish        chan error
	ran           chan string
	told, stopped atomic.Int32
	// began holds, by its text, the preset that each turn began under.
	began sync.Map
}

// run runs a test in a bubble, where synctest.Wait lets the host come to rest.
func run(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, dir: t.TempDir(), finish: make(chan error), ran: make(chan string, 1000)}
		r.workspace = r.folder("work")
		r.open()
		defer r.close()
		r.id = r.Sessions()[0].ID
		test(r)
	})
}

func (r *rig) open() {
	db, state, err := store.Open(r.dir+"/data", store.Adoption{})
	r.must(err)
	r.db = db
	r.Host, err = host.New(host.Config{
		Store: r, State: state, Agents: r, Workspace: new(workspace.Set).At(r.workspace), Agent: agent.Spec{Args: strings.Fields(r.agent)},
		Checkpoints: r.checkpoints.open,
		Changes:     &r.hub, Audit: &r.audit, Log: slog.New(slog.DiscardHandler), Now: r.clock.now,
	})
	r.must(err)
}

func (r *rig) folder(name string) string {
	dir := filepath.Join(r.dir, name)
	r.must(os.MkdirAll(dir, 0o700))
	return dir
}

func (r *rig) close() {
	r.diskFull.Store(false)
	r.must(errors.Join(r.Close(), r.db.Close()))
}

// crash restarts the host, storing nothing more on the way down.
func (r *rig) crash() {
	r.diskFull.Store(true)
	_ = r.Close()
	r.must(r.db.Close())
	r.diskFull.Store(false)
	r.open()
}

func (r *rig) Commit(change store.Change) error {
	if syncing := r.syncing.Load(); syncing != nil {
		<-*syncing
	}
	if r.diskFull.Load() || r.onlyReserve.Load() && !change.Protective {
		return errors.New("no space left")
	}
	return r.db.Commit(change)
}

func (r *rig) Entries(session int, seqs []int) ([]transcript.Entry, error) {
	if r.unreadable.Load() {
		return nil, errors.New("input/output error")
	}
	return r.db.Entries(session, seqs)
}

func (r *rig) Purge() error { return r.db.Purge() }

func (r *rig) Known() []agent.Spec { return []agent.Spec{{}, {Args: []string{"known"}}} }

func (r *rig) Provider(spec agent.Spec) agent.Provider {
	return fakeProvider{r, cmp.Or(spec.String(), "sh")}
}

type fakeProvider struct {
	r    *rig
	name string
}

func (p fakeProvider) Info() agent.Info     { return agent.Info{Name: p.name, Shell: p.r.shell} }
func (p fakeProvider) Caveat() locales.Text { return nil }

func (p fakeProvider) Enforcement() agent.Enforcement { return p.r.enforcement }

func (p fakeProvider) Check(*workspace.Workspace) error {
	if _, gone := p.r.uninstalled.Load(p.name); gone {
		return errors.New(p.name + " is not installed")
	}
	return nil
}

func (p fakeProvider) Open(s agent.Session, in *workspace.Workspace) agent.Agent {
	p.r.session, p.r.opened = s, p.name+" in "+filepath.Base(in.Dir())
	return fakeAgent{p.r, s}
}

type fakeAgent struct {
	r       *rig
	session agent.Session
}

func (a fakeAgent) PresetChanged() { a.r.told.Add(1) }
func (a fakeAgent) Close()         { a.r.stopped.Add(1) }

func (fakeAgent) Prepare(context.Context) error { return nil }
func (fakeAgent) Forget(context.Context) error  { return nil }

func (a fakeAgent) Prompt(ctx context.Context, text string, _ ...agent.Attachment) error {
	a.r.began.Store(text, a.session.Preset())
	a.r.ran <- text
	select {
	case err := <-a.r.finish:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *rig) must(err error) {
	r.t.Helper()
	r.expect(err, "")
}

func (r *rig) expect(err error, code control.Code) {
	r.t.Helper()
	if control.CodeOf(err) != code {
		r.t.Fatalf("error = %v, want %q", err, code)
	}
}

func (r *rig) prompt(sender control.Caller, text string) {
	r.t.Helper()
	r.must(r.send(sender, r.id, text))
	synctest.Wait()
}

func (r *rig) send(sender control.Caller, id, text string) error {
	return r.Prompt(r.t.Context(), control.Call{Caller: sender, Risk: control.Write}, id, text)
}

func (r *rig) create(caller control.Caller) (wire.Summary, error) {
	return r.CreateSession(control.Call{Caller: caller, Risk: control.Write}, r.workspace, "")
}

// duringSync starts a change, and returns once it is held up by a slow disk. Finish
// lets the disk go on, and returns the change's error.
func (r *rig) duringSync(change func() error) (finish func() error) {
	syncing, result := make(chan struct{}), make(chan error)
	r.syncing.Store(&syncing)
	go func() { result <- change() }()
	synctest.Wait()
	return func() error {
		r.syncing.Store(nil)
		close(syncing)
		return <-result
	}
}

func (r *rig) endTurn(err error) {
	r.finish <- err
	synctest.Wait()
}

func (r *rig) configure(name preset.Name) error {
	_, err := r.ConfigureSession(r.t.Context(), control.User, r.id, name, preset.UntilChanged)
	synctest.Wait()
	return err
}

func (r *rig) ask() <-chan bool {
	return started(func() bool { return r.session.Ask(r.t.Context(), transcript.Entry{Text: "ask"}) })
}

// started returns once a question has been answered, or waits for that.
func started(question func() bool) <-chan bool {
	approved := make(chan bool, 1)
	go func() { approved <- question() }()
	synctest.Wait()
	return approved
}

func (r *rig) answer(id int, decision wire.Decision) error {
	defer synctest.Wait()
	return r.Resolve(r.t.Context(), control.User, id, decision)
}

// expectAnswers takes "yes", "no" or "waiting" for each question.
func (r *rig) expectAnswers(want string, questions ...<-chan bool) {
	r.t.Helper()
	synctest.Wait()
	got := make([]string, len(questions))
	for i, question := range questions {
		select {
		case approved := <-question:
			got[i] = map[bool]string{true: "yes", false: "no"}[approved]
		default:
			got[i] = "waiting"
		}
	}
	if strings.Join(got, " ") != want {
		r.t.Fatalf("answers = %q, want %q", got, want)
	}
}

func (r *rig) expectStatus(want string) {
	r.t.Helper()
	status, err := r.Status(r.id)
	if got := fmt.Sprint(status.Status, " ", status.RequestIDs); err != nil || got != want {
		r.t.Errorf("status = %q (%v), want %q", got, err, want)
	}
}

func (r *rig) entry(seq int) transcript.Entry {
	r.t.Helper()
	entries, err := r.Transcript(r.id, seq, 1)
	r.must(err)
	return entries[0]
}

type auditor struct {
	full  atomic.Bool
	mu    sync.Mutex
	lines []string
	// refusal is the reason on the last line that was not the host's.
	refusal string
}

func (a *auditor) Record(e audit.Entry) error {
	if a.full.Load() {
		return errors.New("no space left")
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if e.Caller != "host" {
		a.refusal, e.Reason = e.Reason, ""
	}
	a.lines = append(a.lines, strings.TrimSpace(fmt.Sprintf("%s %s %s #%d %s", e.Caller, e.Operation, e.Outcome, e.Session, e.Host+e.Reason)))
	return nil
}

// take returns the lines since the last call.
func (a *auditor) take() (lines []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	lines, a.lines = a.lines, nil
	return lines
}

func (r *rig) expectAudit(want ...string) {
	r.t.Helper()
	if got := r.audit.take(); !slices.Equal(got, want) {
		r.t.Errorf("audit = %q, want %q", got, want)
	}
}

func (r *rig) expectPreset(want preset.Name) {
	r.t.Helper()
	if s, err := r.Session(r.id); err != nil || s.Preset != want {
		r.t.Fatalf("preset = %q (%v), want %q", s.Preset, err, want)
	}
}

func (r *rig) expectBegan(text string, want preset.Name) {
	r.t.Helper()
	if got, _ := r.began.Load(text); got != want {
		r.t.Errorf("%q began under %v, want %q", text, got, want)
	}
}

func (r *rig) expectRan(want string) {
	r.t.Helper()
	var got []string
	for range len(r.ran) {
		got = append(got, <-r.ran)
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("the agent got %q, want %q", got, want)
	}
}

// expectTranscript takes each entry as its text or kind, then any status.
func (r *rig) expectTranscript(want string) {
	r.t.Helper()
	entries, err := r.Transcript(r.id, 0, 100)
	r.must(err)
	var got []string
	for _, e := range entries {
		if e.Variant == transcript.Superseded && e.Note == nil {
			continue // where a prompt was queued
		} else if e.Text == "" {
			e.Text = string(e.Kind)
		}
		got = append(got, strings.TrimSuffix(e.Text+":"+string(e.Status), ":"))
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("transcript = %q, want %q", got, want)
	}
}
