package console

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/permission"
)

func (c *console) composer(t locales.Messages, session wire.Session, locked bool) app.UI {
	presets, state, from := c.host.Presets, c.opened(session.ID), dom.Either(c.window.Session == session.ID, c.window.Total, 0)
	submit := func(line string) error {
		return c.socket.do(wire.Request{Command: &wire.Command{SessionID: session.ID, Line: line}}, nil)
	}
	// /permission comes first, so that no command of the agent's can take its name.
	commands := []command.Command{permission.Command(permission.Session{
		Load:     func() (preset.List, preset.Name, error) { return presets, session.Preset, nil },
		Submit:   submit,
		Duration: session.Duration,
	}, c.locale)}
	for _, own := range state.Commands {
		commands = append(commands, command.Command{Name: own.Name, Description: locales.Plain(own.Description)})
	}

	return &command.Palette{
		Commands: commands,
		Scope:    session.ID,
		Revision: strconv.Itoa(session.Revision),
		Locked:   locked,
		Locale:   c.locale,
		Form: &conversation.Composer{
			SessionID:    c.view.Session,
			Placeholder:  t.Get(dom.Either(session.Agent.Shell, "session.shellPlaceholder", "session.placeholder")),
			Drafts:       &c.drafts,
			Monospace:    session.Agent.Shell,
			Locked:       locked || state.Missing != nil,
			Running:      session.Activity != "",
			Locale:       c.locale,
			Precondition: c.precondition(t, session),
			Send: func(text string) error {
				c.update(func() { c.sent, c.strayDraft = c.sent+1, "" })
				return c.send(message{session.ID, text, from})
			},
			OnStop: func() { c.act(wire.Stop.Call(wire.SessionArgs{SessionID: session.ID})) },
			Toolbar: app.Div().Class("tools").Body(
				&conversation.PermissionSelect{
					SessionID: session.ID,
					Presets:   presets,
					Value:     session.Preset,
					Duration:  session.Duration,
					Ends:      dom.Either(state.Session != nil, c.ends, time.Time{}),
					Revision:  session.Revision,
					Locked:    locked,
					Locale:    c.locale,
					Submit:    submit,
				},
				c.agentTools(t, session, locked),
			),
		},
	}
}

// promptSource is for the transcript of that session.
func (c *console) promptSource(wire.Session) conversation.PromptSource { return nil }
