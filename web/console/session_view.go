package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

// main draws the open session. Every function that it hands out is bound to
// that session's id, so a late call cannot land on another.
func (c *console) main() app.UI {
	session, _ := c.session(c.view.Session)
	region := func(class string, draw func(session wire.Session, locked bool) app.UI) *region {
		return c.region(class, func() app.UI {
			session, found := c.session(c.view.Session)
			return draw(session, c.locked() || !found)
		})
	}
	content := region("il-transcript", c.content)
	content.Entries = c.streamed
	return app.Elem("main").Class("main").DataSet("shell", dom.Flag(session.Agent.Shell)).Body(
		region("header", c.header),
		c.banner(messages.In(c.locale)),
		content,
		region("dock", c.dock),
	)
}

func (c *console) dock(session wire.Session, locked bool) app.UI {
	t, state := messages.In(c.locale), c.opened(session.ID)
	caveat := state.Caveat.In(c.locale.Lang)
	return app.Div().Class("dock").Body(
		dom.When(c.link != signedOut, func() app.UI { return primitives.Problem(t.Error(c.problem)) }),
		dom.When(c.strayDraft != "", func() app.UI { return primitives.Problem(t.Get("draft.stray", "Text", c.strayDraft)) }),
		dom.When(state.Missing != nil, func() app.UI {
			return primitives.Problem(t.Get("session.missing", "Cause", state.Missing.In(c.locale.Lang)))
		}),
		dom.When(caveat != "" && state.Missing == nil, func() app.UI {
			return app.P().Class("il-problem").Body(icon.Info.UI(), dom.Text(caveat))
		}),
		c.suggestionBar(t, session.Agent),
		c.composer(t, session, locked),
	)
}

func (c *console) header(session wire.Session, locked bool) app.UI {
	t, found := messages.In(c.locale), session.ID != ""
	title := dom.Either(found, sessions.Title(session.Title, c.locale), "Interlock")
	start := func(kind editKind) app.EventHandler {
		return dom.Do(func() { c.editing = edit{kind: kind, session: session} })
	}
	return app.Div().Class("header").DataSet("needed", dom.Flag(c.neededElsewhere())).Body(
		toolButton(t.Get(dom.Either(c.neededElsewhere(), "sidebar.showNeeded", "sidebar.show")), icon.Menu, &primitives.Button{ID: showSidebarID, ClassName: "phone-only", OnClick: dom.Do(showSidebar)}),
		app.Div().Class("heading").Body(
			app.Elem("h1").Body(
				app.Elem("bdi").Class("session-title").Body(dom.Text(title)),
				dom.When(found, func() app.UI { return sessions.Number(session.Number) }),
			),
			dom.When(found, func() app.UI {
				return app.Div().Class("subheading").Body(
					app.Div().Class("workspace").Attr("title", t.Get("session.workspace", "Path", session.Workspace)).Body(
						dom.Text(agentName(t, session.Agent)),
						icon.Folder.UI(),
						app.Elem("bdi").Class("path").Attr("translate", "no").Text(session.Workspace),
					),
					enforcement(t, c.opened(session.ID).Enforcement, session.Agent),
				)
			}),
		),
		c.usage(session),
		toolButton(t.Get("export.open"), icon.Download, &primitives.Button{
			Disabled: locked, Busy: c.exporting, OnClick: dom.Do(func() { c.export(session) }),
		}),
		toolButton(t.Get("rename.title"), icon.Pencil, &primitives.Button{Disabled: locked, OnClick: start(renaming)}),
		toolButton(t.Get("delete.open"), icon.Trash, &primitives.Button{Disabled: locked, OnClick: start(deleting)}),
	)
}

func (c *console) content(session wire.Session, locked bool) app.UI {
	t := messages.In(c.locale)
	switch {
	case c.link == signedOut:
		return c.signIn(t)
	case c.gone(c.view.Session) && c.view.Session == "":
		return emptyState(icon.Plus, t.Get("session.none.title"), t.Get("session.none.hint"))
	case c.gone(c.view.Session):
		return emptyState(icon.Trash, t.Get("session.gone.title"), t.Get("session.gone.hint"))
	}
	view := &conversation.Transcript{
		Running: session.Activity != "",
		Waiting: c.opened(session.ID).Waiting,
		Sent:    c.sent,
		Memory:  &c.memory,
		Locked:  locked,
		Locale:  c.locale,
		Prompts: c.promptSource(session),
		Changes: changeSource{&c.socket, session.ID},
		OnWindow: func(from int) {
			c.view.EntriesFrom = dom.Either(from == conversation.Latest, wire.Tail, from)
			c.sendView()
		},
		OnAnswer: func(request int, approve bool) {
			c.act(wire.Resolve.Call(wire.ResolveArgs{SessionID: session.ID, RequestID: request, Decision: dom.Either(approve, wire.Approve, wire.Reject)}))
		},
		OnSubmit: func(request int, answers transcript.Answers) error {
			return c.socket.do(wire.FillIn.Call(wire.FillInArgs{SessionID: session.ID, RequestID: request, Answers: string(wire.Encode(answers))}), nil)
		},
		OnRemedy: func(remedy transcript.Remedy, notice *transcript.Entry) { c.remedy(session, remedy, notice) },
		OnAlways: func(request int) {
			c.act(wire.AllowInProject.Call(wire.RequestArgs{SessionID: session.ID, RequestID: request}))
		},
	}
	if !session.Agent.Shell {
		view.OnRejectWithNote = func(request int, note string) {
			c.act(wire.RejectWithNote.Call(wire.NoteArgs{SessionID: session.ID, RequestID: request, Note: note}))
		}
	}
	if session.ID != "" && c.window.Session == session.ID {
		// The id comes with the entries, so that it is mounted with them and they are not news.
		view.SessionID, view.Entries, view.Total = session.ID, c.window.Entries, c.window.Total
		if view.Target = c.target; view.Total == 0 && c.opened(session.ID).Missing == nil {
			view.Empty = c.welcome(t, session.Agent)
		}
	}
	return view
}

func (c *console) act(request wire.Request) {
	c.run(func() error { return c.socket.do(request, nil) }, nil)
}
