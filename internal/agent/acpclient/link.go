//go:build !js

package acpclient

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// link is one run of the agent's process, which holds one ACP session.
type link struct {
	agent   *client
	session agent.Session
	feed    *feed
	program string
	// A confined process has a cell.
	confined bool
	cell     *cell
	rpc      *transport
	stdin    io.Closer
	stderr   clip.Buffer

	// life ends when the process does. Its cause is the first reason for that.
	life context.Context
	kill context.CancelCauseFunc
	// done closes once the process is gone and all that it said is handled.
	done chan struct{}
	// tasks holds the calls that handlers make, since a handler must not wait.
	tasks sync.WaitGroup

	// setting lets one change of mode finish before the next begins.
	setting sync.Mutex

	// used is set by the first turn. Until then nobody can be asked about a host, and
	// deprived marks a process that has had to go without one.
	used, deprived atomic.Bool

	picking sync.Mutex
	pickers []picker

	// Only turns and preparations set these. Until the session is open, id is the one to load.
	id      acp.SessionId
	opened  bool
	can     acp.AgentCapabilities
	control modeControl
	missed  []missedPick

	mu      sync.Mutex
	under   preset.Name
	retired bool
	// listening is false while a loaded session replays what is already shown.
	listening bool
	// mode is the one last reported. While guarded, a rise in it is unasked.
	mode     string
	guarded  bool
	rose     bool
	current  *turn
	commands []agent.Command
	// prompts holds how the last few began.
	prompts []string
	// silence is called off, and set again, by each line from the agent.
	silence *watch
	excused int
}

// newLink returns one that has no process yet. It shows nothing until a turn uses it.
func (c *client) newLink(under preset.Name, confined bool) (*link, error) {
	program, err := c.locate()
	if err != nil {
		return nil, err
	}
	l := &link{agent: c, session: c.session, feed: newFeed(c.session), program: program, confined: confined, under: under, done: make(chan struct{})}
	l.life, l.kill = context.WithCancelCause(context.Background())
	return l, nil
}

// use gives the process to a turn, unless it was refused a host while it waited for
// one: an MCP server that failed to start then would stay missing.
func (l *link) use() bool {
	if l.used.Store(true); l.deprived.Load() {
		return false
	}
	l.feed.begin()
	return true
}

// start runs the agent. Ending ctx only gives up starting it.
func (c *client) start(ctx context.Context, under preset.Name, forTurn bool) (*link, error) {
	l, err := c.newLink(under, c.confines(under))
	if err != nil {
		return nil, err
	}
	if forTurn {
		l.use()
	}
	defer context.AfterFunc(ctx, func() { l.kill(context.Cause(ctx)) })()
	l.id = l.fetchConversation()
	if err := l.launch(c.workspace.Dir()); err != nil {
		return nil, err
	}
	return l, nil
}

// launch starts the process. An unconfined one runs in dir.
func (l *link) launch(dir string) error {
	c, under := l.agent, l.under
	// A real pipe, so that the process's end fails a write that is blocked on it.
	input, stdin, err := os.Pipe()
	if err != nil {
		l.kill(err)
		return c.cannotStart(err)
	}
	defer func() { _ = input.Close() }()
	l.stdin = stdin
	stdout, output := io.Pipe()

	cmd := command{args: c.argv[1:], stdin: input, stdout: output, stderr: &l.stderr}
	var process running
	switch {
	case l.confined:
		l.cell, err = l.launchConfined(l.life, cmd, under == preset.WorkspaceWrite)
		process = l.cell
	case under == preset.FullAccess:
		process, err = l.launchUnconfined(l.life, cmd, dir)
	default:
		process, err = l.launchUnconfined(l.life, cmd, dir, c.askingEnv...)
	}
	if err != nil {
		l.kill(err)
		return c.cannotStart(errors.Join(err, stdin.Close()))
	}
	l.rpc = newTransport(stdin, l.request)
	go func() {
		status, err := process.Wait()
		if err != nil && l.confined {
			l.kill(sandboxError{err})
		}
		_ = output.CloseWithError(exited(status))
	}()
	go l.run(stdout)
	return nil
}

func (l *link) run(stdout io.Reader) {
	defer close(l.done)
	l.kill(l.rpc.read(stdout, l.heard, l.update))
	_, _ = io.Copy(io.Discard, stdout)
	_ = l.stdin.Close()
	l.rpc.close()
	l.tasks.Wait()
	l.feed.settle()
	if status, ok := errors.AsType[exited](context.Cause(l.life)); ok && status != 0 {
		l.agent.log.Warn("the agent exited", "agent", l.agent.name, "status", int(status))
	}
}

// access returns the highest preset that the process has run under.
func (l *link) access() preset.Name {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.under
}

// fits reports whether the process can serve a preset. It was started for Full
// access or for less, and cannot give back what it has had.
func (l *link) fits(under preset.Name) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.life.Err() == nil && !l.retired && !l.under.Above(under) &&
		(under == preset.FullAccess) == (l.under == preset.FullAccess)
}

// wake lets the agent run under a preset. That is noted first, so that lowering it
// from then on kills the process.
func (l *link) wake(under preset.Name) error {
	l.mu.Lock()
	l.under = under
	l.mu.Unlock()
	if under.Above(l.session.Preset()) {
		return agent.ErrLowered
	}
	return l.cell.wake(l.life, under == preset.WorkspaceWrite)
}

// sleep keeps a confined agent from the project until its next turn.
func (l *link) sleep() {
	if err := l.cell.sleep(); err != nil {
		l.kill(err)
		l.feed.notice(transcript.Failed, l.agent.describe(sandboxError{err}, ""), "")
	}
}

// retire asks the process to exit, by closing its input, and kills it if it stays.
func (l *link) retire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.retired = true
	_ = l.stdin.Close()
	l.killAfter(l.agent.timeouts.exit, errRetired)
}

// killAfter kills the process after a while, unless spare is called first.
func (l *link) killAfter(wait time.Duration, cause error) (spare func() bool) {
	return time.AfterFunc(wait, func() { l.kill(cause) }).Stop
}

func (l *link) close() {
	l.retire()
	<-l.done
}
