package console

import (
	"cmp"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// sessionRows is how many rows fill the list at the window's height, with some
// to spare at each end.
func sessionRows() int {
	const rowHeight, spare = 34, 12
	return app.Window().Get("innerHeight").Int()/rowHeight + spare
}

func sessionTitle(t locales.Messages, s wire.Session) string {
	return cmp.Or(s.Title, t.Get("session.untitled"))
}

// sessionList draws the run of sessions that the host has sent, and asks for
// another as it is scrolled.
type sessionList struct {
	app.Compo

	List     wire.List
	Presets  preset.List
	Current  string
	Locale   locales.Locale
	OnOpen   func(id string)
	OnScroll func(from, count int)

	rows dom.Rows
	from int
}

func (l *sessionList) OnInit() { l.rows.Count = sessionRows() }

func (l *sessionList) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	l.OnUpdate(ctx)
}

func (l *sessionList) OnResize(app.Context) {
	l.rows.Count = sessionRows()
	l.ask()
}

func (l *sessionList) OnUpdate(ctx app.Context) {
	// Links are reused as the run moves, so the focus has to follow its session.
	focused := ""
	if l.List.From != l.from {
		l.from = l.List.From
		if link := l.JSValue().Call("querySelector", "a:focus"); link.Truthy() {
			focused = link.Get("id").String()
		}
	}
	ctx.Defer(func(app.Context) {
		l.rows.Pad(l.JSValue().Get("firstElementChild"), l.List.From, max(l.List.Total-l.List.From-len(l.List.Sessions), 0))
		if focused != "" {
			dom.Focus(focused)
		}
	})
}

func (l *sessionList) Render() app.UI {
	rows := make([]app.UI, len(l.List.Sessions))
	for i, s := range l.List.Sessions {
		rows[i] = &sessionLink{
			Session:  s,
			Gated:    l.Presets.Gated(s.Preset),
			Current:  s.ID == l.Current,
			Position: l.List.From + i + 1,
			Total:    l.List.Total,
			Lang:     l.Locale.Lang,
		}
	}
	return app.Elem("nav").Class("sessions").Aria("label", messages.In(l.Locale).Get("session.list")).Body(
		app.Elem("ul").Class("il-rows").OnScroll(l.onScroll, app.PassiveEvent()).OnClick(l.onClick).Body(rows...),
	)
}

func (l *sessionList) onScroll(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	if l.rows.Follow(ctx.JSSrc(), l.List.Total) {
		l.ask()
	}
}

func (l *sessionList) ask() {
	from, _ := l.rows.Range(l.List.Total)
	l.OnScroll(from, l.rows.Count)
}

func (l *sessionList) onClick(_ app.Context, e app.Event) {
	id, ok := dom.Closest(e, "data-session")
	if ok && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() && !e.Get("shiftKey").Bool() {
		e.PreventDefault()
		l.OnOpen(id)
	}
}

// sessionLink has only comparable fields, so go-app redraws it only on a change.
type sessionLink struct {
	app.Compo

	Session         wire.Session
	Gated, Current  bool
	Position, Total int
	Lang            string
}

func (l *sessionLink) Render() app.UI {
	t, s := messages.In(locales.Locale{Lang: l.Lang}), l.Session
	parts := []app.UI{app.Elem("bdi").Class("session-title").Body(dom.Text(sessionTitle(t, s)))}
	mark := func(class string, picture icon.Icon, meaning string) {
		parts = append(parts, app.Elem("span").Class("mark", class).Role("img").Attr("title", meaning).Aria("label", meaning).Body(picture.UI()))
	}
	switch s.Activity {
	case wire.Working:
		mark("", icon.Spinner, t.Get("session.working"))
	case wire.Waiting:
		mark("mark-waiting", icon.Problem, t.Get("session.waiting"))
	}
	if l.Gated {
		mark("mark-danger", icon.Warning, s.Preset.Label())
	}
	return app.Elem("li").Aria("posinset", l.Position).Aria("setsize", l.Total).Body(
		app.Elem("a").
			Class("session").
			ID("session-"+s.ID).
			Attr("href", sessionPath(s.ID)).
			DataSet("session", s.ID).
			Aria("current", dom.Either(l.Current, "page", "")).
			Body(append(parts, sessionNumber(s))...),
	)
}

// sessionNumber is what a consent prompt calls the session.
func sessionNumber(s wire.Session) app.UI {
	return app.Elem("span").Class("number").Body(dom.Text("#" + strconv.Itoa(s.Number)))
}
