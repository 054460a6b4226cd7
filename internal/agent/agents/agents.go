//go:build !js

// Package agents is the kinds of agent that a host can run.
package agents

import (
	"log/slog"
	"sync"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/acpclient"
	"github.com/interlock/interlock/internal/agent/shell"
	"github.com/interlock/interlock/internal/workspace"
)

// Registry makes one provider for each spec. It is safe for concurrent use.
type Registry struct {
	confinement agent.Confinement
	shell       agent.Provider
	log         *slog.Logger

	mu   sync.Mutex
	byID map[string]agent.Provider
}

// New returns a registry. It starts nothing.
func New(workspaces *workspace.Set, log *slog.Logger) *Registry {
	confinement := agent.NewConfinement(workspaces)
	return &Registry{confinement: confinement, shell: shell.New(confinement), log: log, byID: map[string]agent.Provider{}}
}

// Parse reads the --agent flag: nothing for the shell, a known agent's name, or
// the command line of any agent that speaks ACP.
func Parse(line string) (agent.Spec, error) { return agent.ParseSpec(line, acpclient.Names()) }

// Provider returns the agent that a spec names, whether or not it is installed.
func (r *Registry) Provider(spec agent.Spec) agent.Provider {
	if len(spec.Args) == 0 {
		return r.shell
	}
	id := spec.ID()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID[id] == nil {
		r.byID[id] = acpclient.New(spec, r.confinement, r.log)
	}
	return r.byID[id]
}

// Known lists the agents that need no command line: the shell, then those that
// have a profile.
func (*Registry) Known() []agent.Spec {
	specs := []agent.Spec{{}}
	for _, name := range acpclient.Names() {
		specs = append(specs, agent.Spec{Args: []string{name}})
	}
	return specs
}
