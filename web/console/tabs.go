package console

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

type tab struct {
	label string
	draw  func() app.UI
}

// tabs follows the WAI-ARIA tabs pattern, and starts on the first.
type tabs struct {
	app.Compo

	Label string
	Tabs  []tab

	selected int
}

func tabID(i int) string { return "tab-" + strconv.Itoa(i) }

func (t *tabs) Render() app.UI {
	buttons := make([]app.UI, len(t.Tabs))
	for i, tab := range t.Tabs {
		selected := i == t.selected
		buttons[i] = app.Elem("button").
			Class("tab").
			ID(tabID(i)).
			Attr("type", "button").
			Role("tab").
			TabIndex(dom.Either(selected, 0, -1)).
			DataSet("tab", i).
			Aria("selected", selected).
			Aria("controls", dom.Either(selected, "tab-panel", "")).
			Body(dom.Text(tab.label))
	}
	return app.Div().Class("tabs").Body(
		app.Div().Class("tab-list").Role("tablist").Aria("label", t.Label).OnClick(t.onClick).OnKeyDown(t.onKeyDown).Body(buttons...),
		app.Div().Class("tab-panel").ID("tab-panel").Role("tabpanel").Aria("labelledby", tabID(t.selected)).Body(t.Tabs[t.selected].draw()),
	)
}

func (t *tabs) onClick(_ app.Context, e app.Event) {
	if i, ok := dom.Closest(e, "data-tab"); ok {
		t.selected, _ = strconv.Atoi(i)
	}
}

func (t *tabs) onKeyDown(ctx app.Context, e app.Event) {
	count := len(t.Tabs)
	forward := dom.Either(ctx.JSSrc().Call("matches", ":dir(rtl)").Bool(), count-1, 1)
	switch dom.Key(e) {
	case "ArrowRight":
		t.selected = (t.selected + forward) % count
	case "ArrowLeft":
		t.selected = (t.selected + count - forward) % count
	case "Home":
		t.selected = 0
	case "End":
		t.selected = count - 1
	default:
		return
	}
	e.PreventDefault()
	dom.Focus(tabID(t.selected))
}
