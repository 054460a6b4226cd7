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
	"github.com/interlock/interlock/internal/wire"
)

type provider struct {
	workspace string
	// sandbox returns an error where this system cannot confine.
	sandbox func() (*sandbox.Sandbox, error)
}

// New returns the shell. It tries the sandbox in the background, so that the
// host need not wait for it.
func New(config sandbox.Config) agent.Provider {
	p := &provider{
		workspace: config.Workspace,
		sandbox:   sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New(config) }),
	}
	go p.Info()
	return p
}

func (p *provider) Info() wire.Agent {
	info := wire.Agent{Name: "sh", Shell: true}
	switch _, err := p.sandbox(); {
	case errors.Is(err, sandbox.ErrUnsupported):
		info.Caveat = messages.Text("caveat.unsupported")
	case errors.Is(err, sandbox.ErrMissing):
		info.Caveat = messages.Text("caveat.missing")
	case err != nil:
		info.Caveat = messages.Text("caveat.broken", "Cause", err.Error())
	}
	return info
}

func (p *provider) Open(session agent.Session) agent.Agent {
	return &shell{provider: p, session: session, turns: agent.NewTurns(session)}
}
