package console

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

var enforcementIcons = map[wire.Enforcement]icon.Icon{
	wire.Sandboxed:  icon.Shield,
	wire.Asking:     icon.Check,
	wire.OwnModes:   icon.Problem,
	wire.Outside:    icon.Warning,
	wire.Unconfined: icon.Warning,
}

// enforcement says who holds an agent to its preset. Until the host has said, it
// only keeps its room.
func enforcement(t locales.Messages, by wire.Enforcement, agent wire.Agent) app.UI {
	label := app.Div().Class("enforcement").DataSet("by", string(by))
	if by == "" {
		return label
	}
	name := agentName(t, agent)
	return label.Attr("title", t.Get("enforcement."+string(by)+".hint", "Agent", name)).
		Body(enforcementIcons[by].UI(), dom.Text(t.Get("enforcement."+string(by), "Agent", name)))
}

// precondition is the confirmation that an agent with no sandbox needs, if it does.
func (c *console) precondition(t locales.Messages, session wire.Session) *conversation.Precondition {
	if !c.opened(session.ID).Unconfirmed {
		return nil
	}
	agent := session.Agent
	var powers []app.UI
	for _, id := range []string{"ownModes.files", "ownModes.network", "ownModes.settings"} {
		powers = append(powers, app.Elem("li").Body(dom.Text(t.Get(id))))
	}
	return &conversation.Precondition{
		Key:         agent.ID + " " + strconv.Itoa(session.Revision),
		Title:       t.Get("ownModes.title", "Agent", agent.Name),
		Description: t.Get("ownModes.description", "Agent", agent.Name),
		Body: app.Div().Class("il-stack").Body(
			app.Elem("ul").Class("powers").Body(powers...),
			app.P().Class("il-item-detail once-for").Body(dom.Text(t.Get("ownModes.once", "Path", session.Workspace))),
		),
		AcknowledgeLabel: t.Get("ownModes.acknowledge", "Agent", agent.Name),
		ConfirmLabel:     t.Get("ownModes.confirm"),
		Store: func() error {
			return c.socket.do(wire.ConfirmAgent.Call(wire.AgentArgs{SessionID: session.ID, Agent: agent.ID}), nil)
		},
	}
}
