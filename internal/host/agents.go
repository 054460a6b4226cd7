//go:build !js

package host

import (
	"slices"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// agentKind is an agent that is known, or whose command line the user has given.
// It never changes.
type agentKind struct {
	wire.Agent
	spec     agent.Spec
	provider agent.Provider
}

// kindLocked lists an agent, if it is not listed yet.
func (h *Host) kindLocked(spec agent.Spec) *agentKind {
	for _, kind := range h.kinds {
		if slices.Equal(kind.spec.Args, spec.Args) && slices.Equal(kind.spec.Env, spec.Env) {
			return kind
		}
	}
	provider := h.agents.Provider(spec)
	info := provider.Info()
	kind := &agentKind{Agent: wire.Agent{ID: spec.ID(), Name: info.Name, Shell: info.Shell}, spec: spec, provider: provider}
	h.kinds = append(h.kinds, kind)
	return kind
}

// missing says why the agent can run nothing in a workspace, if so.
func (k *agentKind) missing(in *workspace.Workspace) error {
	err := in.Check()
	if err == nil {
		err = k.provider.Check(in)
	}
	if err != nil {
		return &control.Error{Code: control.NotFound, Message: locales.TextOf(err)}
	}
	return nil
}

// installed returns the agents that could work in a workspace.
func (h *Host) installed(in *workspace.Workspace) []*agentKind {
	h.mu.Lock()
	kinds := slices.Clone(h.kinds)
	h.mu.Unlock()
	return slices.DeleteFunc(kinds, func(kind *agentKind) bool { return kind.provider.Check(in) != nil })
}

func (h *Host) choices(in *workspace.Workspace) (choices []wire.AgentChoice) {
	known := h.agents.Known()
	for _, kind := range h.installed(in) {
		choice := wire.AgentChoice{Agent: kind.Agent}
		if !slices.ContainsFunc(known, func(spec agent.Spec) bool { return spec.ID() == kind.ID }) {
			choice.Line = kind.spec.String()
		}
		choices = append(choices, choice)
	}
	return choices
}

// SetAgent gives an empty session another of the agents that are installed.
func (h *Host) SetAgent(id, agentID string) error {
	h.disk.Lock()
	defer h.disk.Unlock()
	s, record, err := h.find(id)
	if err != nil {
		return err
	}
	kinds := h.installed(s.project.Workspace)
	i := slices.IndexFunc(kinds, func(kind *agentKind) bool { return kind.ID == agentID })
	if i < 0 {
		return refuse(control.NotFound, "agent.unknown")
	}
	// The agent changes before it is stored, or a prompt for the old one could come
	// between. No prompt runs until it is stored too, which takes h.disk.
	var was *agentKind
	h.apply(func() {
		if s.emptyLocked() {
			was = s.kind
			s.setKindLocked(kinds[i])
			record = s.record
		}
	})
	if was == nil {
		return refuse(control.Conflict, "agent.fixed")
	}
	if err = h.store.Commit(store.Change{Sessions: []store.Session{record}}); err == nil {
		return nil
	}
	h.apply(func() {
		if s.emptyLocked() {
			s.setKindLocked(was)
		}
	})
	return notSaved(err)
}

func (s *session) setKindLocked(kind *agentKind) {
	if kind != s.kind {
		s.closeAgentLocked()
		s.kind, s.offer = kind, &offer{}
		s.record.Agent, s.record.Chosen = store.Agent(kind.spec), nil
	}
}

// Resume returns the token last given to SetResume.
func (s *session) Resume() string {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.record.Resume
}

// SetResume stores the agent's own name for the conversation.
func (s *session) SetResume(token string) error {
	_, err := s.host.edit(s.id, func(record *store.Session) { record.Resume = token })
	return err
}
