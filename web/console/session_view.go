package console

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
)

// main draws the open session. Every function that it hands out is bound to
// that session's id, so a late call cannot land on another.
func (c *console) main(t locales.Messages) app.UI {
	session, found := c.session(c.view.Session)
	locked := c.locked() || !found
	caveat := c.host.Agent.Caveat.In(c.locale.Lang)
	return app.Elem("main").Class("main").DataSet("shell", dom.Flag(c.host.Agent.Shell)).Body(
		c.header(t, session, locked),
		c.banner(t),
		c.content(t, session, locked),
		app.Div().Class("dock").Body(
			primitives.Problem(t.Error(c.problem)),
			dom.When(caveat != "", func() app.UI {
				return app.P().Class("il-problem").Body(icon.Info.UI(), dom.Text(caveat))
			}),
			c.suggestionBar(t),
			c.composer(t, session, locked),
		),
	)
}

func (c *console) header(t locales.Messages, session wire.Session, locked bool) app.UI {
	found := session.ID != ""
	title := dom.Either(found, sessionTitle(t, session), "Interlock")
	if app.IsClient {
		setPageTitle(dom.Either(found, title+" · Interlock", title))
	}
	start := func(kind editKind) app.EventHandler {
		return dom.Do(func() { c.editing = edit{kind: kind, session: session} })
	}
	return app.Div().Class("header").Body(
		toolButton(t.Get("sidebar.show"), icon.Menu, &primitives.Button{ID: showSidebarID, ClassName: "phone-only", OnClick: dom.Do(showSidebar)}),
		app.Div().Class("heading").Body(
			app.Elem("h1").Body(
				app.Elem("bdi").Class("session-title").Body(dom.Text(title)),
				dom.When(found, func() app.UI { return sessionNumber(session) }),
			),
			dom.When(c.host.Workspace != "", func() app.UI {
				return app.Div().Class("workspace").Attr("title", t.Get("session.workspace", "Path", c.host.Workspace)).Body(
					dom.Text(dom.Either(c.host.Agent.Shell, t.Get("session.shell"), c.host.Agent.Name)),
					icon.Folder.UI(),
					app.Elem("bdi").Class("path").Attr("translate", "no").Text(c.host.Workspace),
				)
			}),
		),
		toolButton(t.Get("rename.title"), icon.Pencil, &primitives.Button{Disabled: locked, OnClick: start(renaming)}),
		toolButton(t.Get("delete.open"), icon.Trash, &primitives.Button{Disabled: locked, OnClick: start(deleting)}),
	)
}

func setPageTitle(title string) {
	if document := dom.Document(); document.Get("title").String() != title {
		document.Set("title", title)
	}
}

func (c *console) content(t locales.Messages, session wire.Session, locked bool) app.UI {
	switch {
	case c.link == signedOut:
		return c.signIn(t)
	case c.gone(c.view.Session) && c.view.Session == "":
		return emptyState(icon.Plus, t.Get("session.none.title"), t.Get("session.none.hint"))
	case c.gone(c.view.Session):
		return emptyState(icon.Trash, t.Get("session.gone.title"), t.Get("session.gone.hint"))
	}
	view := &conversation.Transcript{
		SessionID: session.ID,
		Locked:    locked,
		Locale:    c.locale,
		OnWindow: func(from int) {
			c.view.EntriesFrom = dom.Either(from == conversation.Latest, wire.Tail, from)
			c.sendView()
		},
		OnAnswer: func(request int, approve bool) {
			c.act("tool/resolvePermission", wire.Args{SessionID: session.ID, RequestID: request, Decision: dom.Either(approve, "approve", "reject")})
		},
	}
	if session.ID != "" && c.window.session == session.ID {
		view.Entries, view.Total = c.window.entries, c.window.total
		if view.Total == 0 {
			view.Empty = c.welcome(t)
		}
	}
	return view
}

func (c *console) act(operation string, args wire.Args) {
	c.run(func() error { return c.socket.invoke(operation, args, nil) }, nil)
}

func (c *console) composer(t locales.Messages, session wire.Session, locked bool) app.UI {
	presets := c.host.Presets
	submit := func(line string) error {
		return c.socket.do(wire.Request{Command: &wire.Command{SessionID: session.ID, Line: line}}, nil)
	}
	// /permission comes first, so that no command of the agent's can take its name.
	commands := []command.Command{permission.Command(permission.Session{
		Load:   func() (preset.List, preset.Name, error) { return presets, session.Preset, nil },
		Submit: submit,
	}, c.locale)}
	for _, own := range c.state.Commands {
		commands = append(commands, command.Command{Name: own.Name, Description: locales.Plain(own.Description)})
	}

	return &command.Palette{
		Commands: commands,
		Scope:    session.ID,
		Revision: strconv.Itoa(session.Revision),
		Locked:   locked,
		Locale:   c.locale,
		Form: &conversation.Composer{
			SessionID:   c.view.Session,
			Placeholder: dom.Either(c.host.Agent.Shell, t.Get("session.shellPlaceholder"), ""),
			Monospace:   c.host.Agent.Shell,
			Locked:      locked,
			Running:     session.Activity != "",
			Locale:      c.locale,
			Send: func(text string) error {
				return c.socket.invoke("agent/prompt", wire.Args{SessionID: session.ID, Text: text}, nil)
			},
			OnStop: func() { c.act("agent/stop", wire.Args{SessionID: session.ID}) },
			Toolbar: &conversation.PermissionSelect{
				SessionID: session.ID,
				Presets:   presets,
				Value:     session.Preset,
				Revision:  session.Revision,
				Locked:    locked,
				Locale:    c.locale,
				Submit:    submit,
			},
		},
	}
}
