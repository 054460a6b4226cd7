package sessions

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
)

// Rows returns how many rows fill a List as tall as the window, with some to spare
// at each end.
func Rows() int {
	const rowHeight, spare = 34, 12
	return app.Window().Get("innerHeight").Int()/rowHeight + spare
}

// List is a navigation of sessions, under a heading for each project. It scrolls
// within the height that it is given, and keeps the open session in view. It is one
// Tab stop: the arrow keys, Home, End, Page Up and Page Down move within it.
//
// Give it all the projects, or for a long list, a run of its rows: each project has
// one, and then one for each session.
type List struct {
	app.Compo

	Projects []Project
	// From counts the rows before the run, and Total all of them. A run that starts
	// within a project has its heading in place of the row before it.
	From, Total int
	// Current is the id of the open session. CurrentRow is its row, if that may be outside the run.
	Current    string
	CurrentRow int
	// Locked disables the projects' buttons. The links still work.
	Locked bool
	Locale locales.Locale

	// OnOpen is called in place of following a link.
	OnOpen func(id string)
	// OnStart and OnRemove each give a project's heading a button, if set.
	OnStart, OnRemove func(path string)
	// OnScroll asks for another run.
	OnScroll func(from, count int)

	rows    dom.Rows
	effects dom.Effects
	seeking *seeking
	// followed is the session that was last brought into view, and followedRow where it was.
	followed    string
	followedRow int
}

// OnInit implements app.Initializer.
func (l *List) OnInit() { l.rows.Count = Rows() }

// OnMount implements app.Mounter.
func (l *List) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	// A change of size can change the rows' height, or follow a spell out of sight.
	l.effects.Add(dom.OnResize(l.scroller(), func() {
		ctx.Dispatch(func(ctx app.Context) {
			ctx.PreventUpdate()
			l.followCurrent()
			count := l.rows.Count
			if l.rows.Count = Rows(); l.rows.Follow(l.scroller(), l.Total) || l.rows.Count != count {
				l.ask()
			}
		})
	}))
	l.OnUpdate(ctx)
}

// OnDismount implements app.Dismounter.
func (l *List) OnDismount() { l.effects.Undo() }

func (l *List) scroller() app.Value { return l.JSValue().Get("firstElementChild") }

// OnUpdate implements app.Updater.
func (l *List) OnUpdate(ctx app.Context) {
	// Rows are reused as they move, so the focus has to follow its own.
	focused, id := l.JSValue().Call("querySelector", ":focus"), ""
	if focused.Truthy() {
		id = focused.Get("id").String()
	}
	ctx.Defer(func(app.Context) {
		defer l.keepOneStop()
		l.rows.Pad(l.scroller(), l.From, l.total()-l.end())
		if l.followCurrent(); l.seeking != nil {
			l.seek(l.seeking.row, l.seeking.step)
		}
		if id == "" {
			return
		}
		if now := dom.Document().Get("activeElement"); now.Equal(focused) && now.Get("id").String() != id || now.Equal(dom.Document().Get("body")) {
			// A row that has been scrolled away leaves the focus with the list.
			dom.Either(dom.ByID(id).Truthy(), dom.ByID(id), l.scroller()).Call("focus", map[string]any{"preventScroll": true})
		}
	})
}

// Render implements app.Composer.
func (l *List) Render() app.UI {
	t, groups, row := messages.In(l.Locale), make([]app.UI, len(l.Projects)), l.From
	for i, p := range l.Projects {
		groups[i] = l.group(p, row)
		row += 1 + len(p.Sessions)
	}
	return app.Elem("nav").Class("il-sessions il-root").Aria("label", t.Get("sessions.name")).Aria("description", t.Get("sessions.keys")).Body(
		app.Div().Class("il-rows").TabIndex(-1).
			OnScroll(l.onScroll).OnClick(l.onClick).OnKeyDown(l.onKeyDown).On("focusin", l.onFocusIn).
			Body(groups...),
	)
}

func (l *List) onScroll(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	if l.rows.Follow(ctx.JSSrc(), l.Total) {
		l.ask()
	}
}

func (l *List) ask() {
	if from, _ := l.rows.Range(l.Total); l.OnScroll != nil {
		l.OnScroll(from, l.rows.Count)
	}
}

func (l *List) onClick(_ app.Context, e app.Event) {
	id, ok := dom.Closest(e, "data-session")
	if ok && l.OnOpen != nil && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() && !e.Get("shiftKey").Bool() {
		e.PreventDefault()
		l.OnOpen(id)
	}
}
