//go:build !js

// Package shell is the built-in agent. Each prompt is a command line, run in the
// workspace and confined as the session's preset says.
package shell

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

type provider struct{ confinement agent.Confinement }

// New returns the shell.
func New(confinement agent.Confinement) agent.Provider { return &provider{confinement} }

func (*provider) Info() agent.Info { return agent.Info{Name: "sh", Shell: true} }

func (*provider) Check(*workspace.Workspace) error { return nil }

func (p *provider) Enforcement() agent.Enforcement {
	if _, err := p.confinement(); err != nil {
		return agent.Asking
	}
	return agent.Sandboxed
}

func (p *provider) Caveat() locales.Text {
	if why := p.confinement.Caveat(); why != nil {
		return locales.Join(messages.Text("caveat"), why)
	}
	return nil
}

func (p *provider) Open(session agent.Session, in *workspace.Workspace) agent.Agent {
	return &shell{provider: p, workspace: in, session: session, turns: agent.NewTurns(session)}
}
