package sessions

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// Agent is one choice of an AgentSelect.
type Agent struct {
	ID, Name string
	// Detail tells it from others of the same name.
	Detail string
}

// AgentSelect shows and switches a session's agent. It names Value and nothing
// else, so never an agent that the backend has yet to take.
type AgentSelect struct {
	app.Compo

	// SessionID remounts it, with no state, when it changes.
	SessionID string
	Agents    []Agent
	// Value need not be among Agents: it may no longer be installed.
	Value  Agent
	Locked bool
	Locale locales.Locale
	// Select is given an Agent's ID. It is called on a goroutine of its own.
	Select func(id string) error

	ctx       app.Context
	selecting job.Job
}

// CompoID implements app.DismountEnforcer.
func (s *AgentSelect) CompoID() string { return s.SessionID }

// OnMount implements app.Mounter.
func (s *AgentSelect) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.ctx = ctx
}

// Render implements app.Composer.
func (s *AgentSelect) Render() app.UI {
	t := messages.In(s.Locale)
	items := make([]primitives.MenuItem, len(s.Agents))
	for i, agent := range s.Agents {
		items[i] = primitives.MenuItem{Value: agent.ID, Label: agent.Name, Detail: agent.Detail}
	}
	return app.Div().Class("il-agent").Body(
		&primitives.Menu{
			Label:    t.Get("agent.name", "Agent", s.Value.Name),
			Items:    items,
			Value:    s.Value.ID,
			Disabled: s.Locked,
			Busy:     s.selecting.Busy(),
			OnPick:   s.pick,
		},
		primitives.Problem(t.Failure("agent.failed", s.selecting.Err())),
	)
}

func (s *AgentSelect) pick(id string) {
	if send := s.Select; id != s.Value.ID {
		s.selecting.Run(dom.Background(s.ctx, func() error { return send(id) }), nil)
	}
}
