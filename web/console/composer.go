package console

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/permission"
)

func (c *console) composer(t locales.Messages, session wire.Session, locked bool) app.UI {
	locked = locked || c.starting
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

	send := func(text string, images []transcript.Image) error {
		c.update(func() { c.sent, c.strayDraft = c.sent+1, "" })
		return c.send(message{Session: session.ID, Text: text, Images: images, From: from})
	}
	findFiles := func(typed string) ([]string, error) {
		return read(&c.socket, wire.FindFiles, wire.FindArgs{SessionID: session.ID, Query: typed})
	}
	// Until an agent has said what it offers, nothing is refused on its behalf.
	coding := session.ID != "" && !session.Agent.Shell
	unprepared := coding && !state.Prepared

	return &command.Palette{
		Commands: commands,
		Loading:  unprepared,
		Files:    dom.Either(coding, findFiles, nil),
		Scope:    session.ID,
		Revision: strconv.Itoa(session.Revision),
		Locked:   locked,
		Locale:   c.locale,
		Form: &conversation.Composer{
			SessionID:    dom.Either(c.starting, "", c.view.Session),
			Placeholder:  t.Get(dom.Either(session.Agent.Shell, "session.shellPlaceholder", "session.placeholder")),
			Drafts:       &c.drafts,
			DropAnywhere: true,
			Monospace:    session.Agent.Shell,
			Locked:       locked || state.Missing != nil,
			Running:      session.Activity != "",
			Locale:       c.locale,
			Precondition: c.precondition(t, session),
			Send:         func(text string) error { return send(text, nil) },
			SendImages:   dom.Either(unprepared || state.TakesImages, send, nil),
			Images:       dom.Either[conversation.Images](session.ID != "", c.images(), nil),
			History: func() ([]string, error) {
				return read(&c.socket, wire.GetHistory, wire.SessionArgs{SessionID: session.ID})
			},
			OnStop:   func() { c.takeBack(session.ID, wire.StopAndTakeBack.Call(wire.SessionArgs{SessionID: session.ID})) },
			OnIntent: dom.Either(coding, func() { c.prepare(session) }, nil),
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

func (c *console) images() images { return images{&c.socket, &c.drafts} }

// preparation is one agent of one session, in one run of the host.
type preparation struct{ run, session, agent string }

// prepare has an agent say what it offers. That starts it, so it waits for the user to
// turn to the message box.
func (c *console) prepare(session wire.Session) {
	if c.socket.mark == nil || c.starting {
		return
	}
	if p := (preparation{c.socket.mark.Run, session.ID, session.Agent.ID}); p != c.drafts.prepared {
		c.drafts.prepared = p
		c.socket.notify(wire.Prepare.Call(wire.SessionArgs{SessionID: session.ID}))
	}
}
