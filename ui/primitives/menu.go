package primitives

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// MenuItem is one choice in a Menu.
type MenuItem struct {
	Value  string
	Label  string
	Detail string
	Icon   app.UI
	// Danger draws it as a dangerous choice. It does not gate it.
	Danger bool
}

// Menu is a button that opens a list of exclusive choices, in the WAI-ARIA menu
// button pattern. The list is in the top layer, and stays inside the viewport.
type Menu struct {
	app.Compo

	// Label and Icon are what the button shows. Name is its accessible name,
	// where that says more; it should contain Label.
	Label string
	Name  string
	Icon  app.UI
	// Note is shown beside the button, and Description is read out after Name.
	Note, Description string
	// Danger draws the button as a dangerous state.
	Danger bool

	Items []MenuItem
	// Value is the checked item's.
	Value string
	// Disabled and Busy, which shows a spinner, both keep the menu shut. Neither
	// takes the focus from the button.
	Disabled  bool
	Busy      bool
	ClassName string
	// OnPick is called once the menu has closed and the button has the focus.
	OnPick func(value string)
	// OnToggle is optional, and is called when the menu has opened or closed.
	OnToggle func(open bool)

	id      string
	open    bool
	effects dom.Effects
}

// OnInit implements app.Initializer.
func (m *Menu) OnInit() { m.id = dom.NewID() }

// OnUpdate implements app.Updater.
func (m *Menu) OnUpdate(app.Context) {
	if m.inert() {
		m.close()
	}
}

// OnDismount implements app.Dismounter.
func (m *Menu) OnDismount() { m.effects.Undo() }

func (m *Menu) inert() bool { return m.Disabled || m.Busy || len(m.Items) == 0 }

// Render implements app.Composer.
func (m *Menu) Render() app.UI {
	items := make([]app.UI, len(m.Items))
	for i, item := range m.Items {
		items[i] = m.item(i, item)
	}
	return app.Div().Class("il-menu", m.ClassName).Body(
		app.Elem("button").
			Class("il-button il-menu-button").
			ID(m.id+"-button").
			Attr("type", "button").
			DataSet("danger", dom.Flag(m.Danger)).
			Aria("label", m.Name).
			Aria("describedby", dom.Either(m.Description != "", m.id+"-description", "")).
			Aria("haspopup", "menu").
			Aria("expanded", m.open).
			Aria("disabled", dom.Flag(m.inert())).
			// This keeps a press on the button from counting as one outside the list.
			Attr("popovertarget", m.id).
			OnClick(m.onButtonClick).
			OnKeyDown(m.onButtonKey).
			Body(dom.Slot(m.Icon), dom.Text(m.Label), dom.Either(m.Busy, icon.Spinner, icon.Chevron).UI()),
		// Outside the button, whose name has to contain all that it shows.
		dom.When(m.Note != "", func() app.UI { return app.Elem("span").Class("il-menu-note il-root").Body(dom.Text(m.Note)) }),
		app.Div().
			Class("il-menu-list").
			ID(m.id).
			Role("menu").
			TabIndex(-1).
			Attr("popover", "auto").
			Aria("label", cmp.Or(m.Name, m.Label)).
			OnClick(m.onItemClick).
			OnKeyDown(m.onListKey).
			On("toggle", m.onToggle).
			Body(items...),
		dom.When(m.Description != "", func() app.UI {
			return app.Elem("span").ID(m.id+"-description").Attr("hidden", "true").Body(dom.Text(m.Description))
		}),
	)
}

func (m *Menu) item(i int, item MenuItem) app.UI {
	return app.Div().
		Class("il-item").
		ID(m.itemID(i)).
		Role("menuitemradio").
		TabIndex(-1).
		DataSet("item", i).
		DataSet("danger", dom.Flag(item.Danger)).
		Aria("checked", item.Value == m.Value).
		Body(
			dom.Slot(item.Icon),
			app.Elem("span").Class("il-item-text").Body(
				app.Elem("span").Class("il-item-label").Body(dom.Text(item.Label)),
				dom.When(item.Detail != "", func() app.UI {
					return app.Elem("span").Class("il-item-detail").Body(dom.Text(item.Detail))
				}),
			),
			app.Elem("span").Class("il-item-mark").Body(icon.Check.UI()),
		)
}

func (m *Menu) itemID(i int) string { return m.id + "-" + strconv.Itoa(i) }

func (m *Menu) show(focus int) {
	if m.inert() {
		return
	}
	if !m.open {
		m.open = true
		list, button := dom.ByID(m.id), dom.ByID(m.id+"-button")
		list.Call("togglePopover", true)
		place(list, button)
		follow := func(app.Event) { place(list, button) }
		m.effects.Add(dom.Listen(app.Window(), "resize", follow), dom.Capture(app.Window(), "scroll", follow))
	}
	dom.Focus(m.itemID(focus))
}

func (m *Menu) close() {
	if !m.open {
		return
	}
	m.open = false
	m.effects.Undo()
	list := dom.ByID(m.id)
	if list.Call("matches", ":focus-within").Bool() {
		dom.Focus(m.id + "-button")
	}
	list.Call("togglePopover", false)
	m.report()
}

// onToggle also hears of the browser closing the list, on a press outside.
func (m *Menu) onToggle(ctx app.Context, _ app.Event) {
	switch {
	case !m.open:
		ctx.PreventUpdate()
	case ctx.JSSrc().Call("matches", ":popover-open").Bool():
		m.report()
	default:
		m.close()
	}
}

func (m *Menu) report() {
	if m.OnToggle != nil {
		m.OnToggle(m.open)
	}
}

func (m *Menu) onButtonClick(_ app.Context, e app.Event) {
	e.PreventDefault()
	if m.open {
		m.close()
		return
	}
	m.show(max(slices.IndexFunc(m.Items, func(item MenuItem) bool { return item.Value == m.Value }), 0))
}

func (m *Menu) onButtonKey(ctx app.Context, e app.Event) {
	switch key := dom.Key(e); {
	case key == "ArrowDown":
		m.show(0)
	case key == "ArrowUp":
		m.show(len(m.Items) - 1)
	case key == "Enter" && dom.Repeat(e):
	default:
		ctx.PreventUpdate()
		return
	}
	e.PreventDefault()
}

func (m *Menu) onItemClick(_ app.Context, e app.Event) {
	// The second click of a double click on the button may land on an item.
	if e.Get("detail").Int() <= 1 {
		m.pick(m.itemAt(e))
	}
}

func (m *Menu) itemAt(e app.Event) int {
	attribute, _ := dom.Closest(e, "data-item")
	if i, err := strconv.Atoi(attribute); err == nil && i < len(m.Items) {
		return i
	}
	return -1
}

func (m *Menu) pick(i int) {
	if !m.open || i < 0 {
		return
	}
	m.close()
	dom.FinishGesture()
	if m.OnPick != nil {
		m.OnPick(m.Items[i].Value)
	}
}

func (m *Menu) onListKey(_ app.Context, e app.Event) {
	at, count := m.itemAt(e), len(m.Items)
	switch key := dom.Key(e); key {
	case "ArrowDown":
		m.show((at + 1) % count)
	case "ArrowUp":
		m.show((max(at, 0) + count - 1) % count)
	case "Home":
		m.show(0)
	case "End":
		m.show(count - 1)
	case "Enter", " ":
		if !dom.Repeat(e) {
			m.pick(at)
		}
	case "Escape":
		m.close()
	case "Tab":
		m.close()
		return // and the focus moves on from the button
	default:
		if utf8.RuneCountInString(key) == 1 && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() {
			m.jumpTo(key, at)
		}
		return
	}
	e.PreventDefault()
}

// jumpTo focuses the next item whose label starts with a typed letter.
func (m *Menu) jumpTo(letter string, from int) {
	for step := range m.Items {
		i := (from + 1 + step) % len(m.Items)
		if strings.HasPrefix(strings.ToLower(m.Items[i].Label), strings.ToLower(letter)) {
			m.show(i)
			return
		}
	}
}
