//go:build !js

// Package shell is the built-in agent. Each prompt is a POSIX sh command line,
// run in the workspace and confined as the session's preset says.
package shell

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"errors"
	"sync"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

type provider struct {
	// sandbox returns an error where this system cannot confine.
	sandbox func() (*sandbox.Sandbox, error)
}

// New returns the shell. It tries the sandbox when that is first needed.
func New(workspaces *workspace.Set) agent.Provider {
	return &provider{sandbox: sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New(workspaces) })}
}

func (*provider) Info() agent.Info { return agent.Info{Name: "sh", Shell: true} }

func (*provider) Check(*workspace.Workspace) error { return nil }

func (p *provider) Enforcement() agent.Enforcement {
	if _, err := p.sandbox(); err != nil {
		return agent.Asking
	}
	return agent.Sandboxed
}

func (p *provider) Caveat() locales.Text {
	switch _, err := p.sandbox(); {
	case errors.Is(err, sandbox.ErrUnsupported):
		return messages.Text("caveat.unsupported")
	case errors.Is(err, sandbox.ErrMissing):
		return messages.Text("caveat.missing")
	case err != nil:
		return messages.Text("caveat.broken", "Cause", err.Error())
	}
	return nil
}

func (p *provider) Open(session agent.Session, in *workspace.Workspace) agent.Agent {
	return &shell{provider: p, workspace: in, session: session, turns: agent.NewTurns(session)}
}
