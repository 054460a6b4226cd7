//go:build !js

package acpclient

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
)

// link is one run of the agent's process, which holds one ACP session.
type link struct {
	agent     *provider
	workspace *workspace.Workspace
	session   agent.Session
	feed      *feed
	rpc       *transport
	stdin     io.Closer
	stderr    clip.Buffer

	// life ends when the process does. Its cause is the first reason for that.
	life context.Context
	kill context.CancelCauseFunc
	// done closes once the process is gone and all that it said is handled.
	done chan struct{}
	// tasks holds the calls that handlers make, since a handler must not wait.
	tasks sync.WaitGroup

	// setting lets one change of mode finish before the next begins.
	setting sync.Mutex

	// Only turns set these.
	id      acp.SessionId
	control modeControl
	// attach goes with the first prompt of a new conversation.
	attach []acp.ContentBlock

	mu      sync.Mutex
	under   preset.Name
	retired bool
	// listening is false while a loaded session replays what is already shown.
	listening bool
	// mode is the one last reported. While guarded, a rise in it is unasked.
	mode    string
	guarded bool
	rose    bool
	current *turn
	// silence is called off, and set again, by each line from the agent.
	silence *watch
}

func (c *client) start(under preset.Name) (*link, error) {
	path, err := c.locate()
	if err != nil {
		return nil, err
	}
	dir := c.workspace.Dir()
	env := slices.Concat(process.Environ(), c.env)
	if under != preset.FullAccess && c.restrictEnv != nil {
		variable, err := c.restrictEnv(dir)
		if err != nil {
			return nil, c.cannotStart(err)
		}
		env = append(env, variable)
	}
	// A real pipe, so that the process's end fails a write that is blocked on it.
	input, stdin, err := os.Pipe()
	if err != nil {
		return nil, c.cannotStart(err)
	}
	defer func() { _ = input.Close() }()
	stdout, output := io.Pipe()

	l := &link{agent: c.provider, workspace: c.workspace, session: c.session, feed: newFeed(c.session), stdin: stdin, under: under, done: make(chan struct{})}
	l.life, l.kill = context.WithCancelCause(context.Background())
	tree, err := process.Start(l.life, process.Spec{
		Args: append([]string{path}, c.argv[1:]...), Dir: dir, Env: env, Stdin: input, Stdout: output, Stderr: &l.stderr,
	})
	if err != nil {
		return nil, c.cannotStart(errors.Join(err, stdin.Close()))
	}
	l.rpc = newTransport(stdin, l.request)
	go func() {
		status, _ := tree.Wait()
		_ = output.CloseWithError(exited(status))
	}()
	go l.run(stdout)
	return l, nil
}

func (l *link) run(stdout io.Reader) {
	defer close(l.done)
	l.kill(l.rpc.read(stdout, l.heard, l.update))
	_, _ = io.Copy(io.Discard, stdout)
	_ = l.stdin.Close()
	l.rpc.close()
	l.tasks.Wait()
	l.feed.settle()
	if status, ok := errors.AsType[exited](context.Cause(l.life)); ok {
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

// watch is a timer that measures silence.
type watch struct {
	*time.Timer
	limit time.Duration
}

// onSilence calls do when the agent has said nothing for a while, until stop.
func (l *link) onSilence(limit time.Duration, do func()) (stop func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := &watch{time.AfterFunc(limit, do), limit}
	l.silence = w
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		w.Stop()
		l.silence = nil
	}
}

func (l *link) heard() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.silence != nil {
		l.silence.Reset(l.silence.limit)
	}
}
