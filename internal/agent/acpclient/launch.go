//go:build !js

package acpclient

import (
	"context"
	"io"
	"slices"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/preset"
)

// command is a run of the agent's program.
type command struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// running is a process tree, or a cell.
type running interface {
	Wait() (status int, err error)
}

// confines reports whether the agent runs in the sandbox under a preset.
func (p *provider) confines(under preset.Name) bool {
	return under != preset.FullAccess && p.Enforcement() == agent.Sandboxed
}

// environ returns the agent's variables outside the sandbox.
func (p *provider) environ() map[string]string {
	return variablesOf(slices.Concat(process.Environ(), p.env))
}

func (p *provider) user() home.User {
	environ := p.environ()
	return home.User{Getenv: func(name string) string { return environ[name] }, Moves: p.moves}
}

// homeName tells apart agents, and one agent's accounts. A key among the variables
// can change without the loss of a conversation.
func (p *provider) homeName() string {
	if !p.known() {
		return "agent-" + agent.Spec{Args: p.argv}.ID()
	}
	return p.name + "-" + agent.Spec{Args: []string{p.user().Path(p.logins[0])}}.ID()
}

func (c *client) withHome(do func(*home.Home) error) error {
	dir, err := c.workspace.Home(c.homeName())
	if err != nil {
		return err
	}
	return home.With(dir, c.user(), c.workspace, do)
}

func (c *client) syncLogins() {
	if err := c.withHome(func(h *home.Home) error { return h.SyncLogins(c.logins...) }); err != nil {
		c.log.Warn("the agent's login could not be kept in step", "agent", c.name, "err", err)
	}
}

// launchUnconfined runs the program as the user would, in a folder.
func (l *link) launchUnconfined(ctx context.Context, cmd command, dir string, env ...string) (running, error) {
	return process.Start(ctx, process.Spec{
		Args: append([]string{l.program}, cmd.args...), Dir: dir, Env: slices.Concat(process.Environ(), l.agent.env, env),
		Stdin: cmd.stdin, Stdout: cmd.stdout, Stderr: cmd.stderr,
	})
}

// launchConfined runs the program in the sandbox, with the user's settings as they
// are now.
func (l *link) launchConfined(ctx context.Context, cmd command, writable bool) (*cell, error) {
	sb, err := l.agent.confinement()
	if err != nil {
		return nil, err
	}
	spec := sandbox.Spec{
		Workspace: l.agent.workspace, Writable: writable, Owner: l.session.ID(), Home: l.agent.homeName(),
		Args: append([]string{l.program}, cmd.args...), Stdin: cmd.stdin, Stdout: cmd.stdout, Stderr: cmd.stderr,
		Network: network{l}, Tool: l.outsideHandler(),
	}
	if err := l.agent.withHome(func(h *home.Home) error {
		err := l.agent.furnish(h, &spec)
		for _, file := range h.Skipped {
			l.feed.notice("", l.agent.text("notice.skipped", "File", file), "")
		}
		return err
	}); err != nil {
		return nil, err
	}
	l.agent.syncLogins()
	box, err := sb.Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	return &cell{session: l.session, syncLogins: l.agent.syncLogins, box: box, awake: true, writable: writable}, nil
}
