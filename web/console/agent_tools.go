package console

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/sessions"
)

// agentTools follows the chip in the composer's toolbar.
func (c *console) agentTools(t locales.Messages, session wire.Session, locked bool) app.UI {
	tools := []app.UI{c.agentSelect(t, session, locked)}
	for _, option := range c.opened(session.ID).Options {
		tools = append(tools, &conversation.OptionSelect{
			SessionID: session.ID, Option: option, Locked: locked, Locale: c.locale,
			Select: func(value string) error {
				return c.socket.do(wire.SetOption.Call(wire.OptionArgs{SessionID: session.ID, Kind: option.Kind, Value: value}), nil)
			},
		})
	}
	return app.Div().Class("agent-tools").Body(tools...)
}

func (c *console) usage(session wire.Session) app.UI {
	usage := c.opened(session.ID).Usage
	return dom.When(usage != transcript.Usage{}, func() app.UI { return &conversation.UsageMeter{Usage: usage, Locale: c.locale} })
}

func (c *console) remedy(session wire.Session, remedy transcript.Remedy, notice *transcript.Entry) {
	switch remedy {
	case transcript.StartOver:
		c.startSession(session.Workspace)
	case transcript.Compact:
		c.sent++
		c.act(wire.Prompt.Call(wire.PromptArgs{SessionID: session.ID, Text: notice.Command}))
	}
}

func agentName(t locales.Messages, agent wire.Agent) string {
	return dom.Either(agent.Shell, t.Get("session.shell"), agent.Name)
}

// agentSelect is there while the session is empty, and has another agent to take.
func (c *console) agentSelect(t locales.Messages, session wire.Session, locked bool) app.UI {
	choices := c.opened(session.ID).Agents
	return dom.When(slices.ContainsFunc(choices, func(a wire.AgentChoice) bool { return a.ID != session.Agent.ID }), func() app.UI {
		agents := make([]sessions.Agent, len(choices))
		for i, a := range choices {
			agents[i] = sessions.Agent{ID: a.ID, Name: agentName(t, a.Agent), Detail: a.Line}
		}
		return &sessions.AgentSelect{
			SessionID: session.ID,
			Agents:    agents,
			Value:     sessions.Agent{ID: session.Agent.ID, Name: agentName(t, session.Agent)},
			Locked:    locked,
			Locale:    c.locale,
			Select: func(id string) error {
				return c.socket.do(wire.SetAgent.Call(wire.AgentArgs{SessionID: session.ID, Agent: id}), nil)
			},
		}
	})
}
