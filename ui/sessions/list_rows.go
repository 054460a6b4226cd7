package sessions

import (
	"net/url"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

func (l *List) group(p Project, row int) app.UI {
	t := messages.In(l.Locale)
	words := linkWords{working: t.Get("sessions.working"), waiting: t.Get("sessions.waiting"), unseen: t.Get("sessions.unseen")}
	links := make([]app.UI, len(p.Sessions))
	for i, s := range p.Sessions {
		s.Title = Title(s.Title, l.Locale)
		links[i] = &link{Session: s, Current: s.ID == l.Current, Row: row + i + 1, Position: p.From + i + 1, Total: max(p.Total, len(p.Sessions)), Words: words}
	}
	action := func(id, label string, picture icon.Icon, do func(path string)) app.UI {
		return dom.When(do != nil, func() app.UI {
			return &primitives.Button{
				ID: id + url.PathEscape(p.Path), Label: label, Icon: picture.UI(), IconOnly: true, Variant: primitives.Quiet, Disabled: l.Locked,
				OnClick: dom.Do(func() {
					dom.FinishGesture() // either action moves the rows, so a second click would land on another
					do(p.Path)
				}),
			}
		})
	}
	return app.Div().Body(
		// A heading that stands in for another row has no number.
		app.Div().Class("il-project").DataSet("row", dom.Either(p.From == 0, strconv.Itoa(row), "")).Body(
			icon.Folder.UI(),
			app.Elem("h2").Class("il-project-name").Attr("title", p.Path).Attr("translate", "no").Body(app.Elem("bdi").Text(p.Name)),
			action("il-remove-", t.Get("sessions.remove", "Project", p.Name), icon.Cross, dom.Either(p.Removable, l.OnRemove, nil)),
			action("il-start-", t.Get("sessions.start", "Project", p.Name), icon.Plus, l.OnStart),
		),
		app.Elem("ul").Class("il-session-links").Aria("label", p.Name).Body(links...),
	)
}

const dot icon.Icon = "M8 5a3 3 0 1 0 0 6a3 3 0 1 0 0-6"

type linkWords struct{ working, waiting, unseen string }

// link has only comparable fields, so go-app redraws it only on a change.
type link struct {
	app.Compo

	Session              Session
	Current              bool
	Row, Position, Total int
	Words                linkWords
}

func (l *link) Render() app.UI {
	s := l.Session
	parts := []app.UI{app.Elem("bdi").Class("il-session-title").Body(dom.Text(s.Title))}
	mark := func(kind string, picture icon.Icon, meaning string) {
		parts = append(parts, app.Elem("span").Class("il-session-mark").DataSet("kind", kind).Role("img").Attr("title", meaning).Aria("label", meaning).Body(picture.UI()))
	}
	switch {
	case s.Waiting:
		mark("waiting", icon.Problem, l.Words.waiting)
	case s.Working:
		mark("working", icon.Spinner, l.Words.working)
	case s.Unseen:
		mark("unseen", dot, l.Words.unseen)
	}
	if s.Danger != "" {
		mark("danger", icon.Warning, s.Danger)
	}
	return app.Elem("li").Class("il-session-row").DataSet("row", l.Row).Aria("posinset", l.Position).Aria("setsize", l.Total).Body(
		app.Elem("a").
			Class("il-session").
			ID("il-session-"+s.ID).
			Attr("href", s.Href).
			Attr("title", s.Title).
			TabIndex(-1).
			DataSet("session", s.ID).
			Aria("current", dom.Either(l.Current, "page", "")).
			Body(append(parts, Number(s.Number))...),
	)
}

// Number draws a session's number, by which a consent prompt names it.
func Number(number int) app.UI {
	return app.Elem("span").Class("il-session-number").Body(dom.Text("#" + strconv.Itoa(number)))
}
