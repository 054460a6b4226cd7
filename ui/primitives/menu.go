package primitives

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// Menu is a button that opens a list of choices or actions, in the WAI-ARIA menu
// button pattern. The list is in the top layer, and stays inside the viewport.
// Its clicks and keys do not reach the row that it is in.
type Menu struct {
	app.Compo

	// Key says what the menu is about, such as its row's id. An open menu closes when
	// that or its name changes, and the focus follows the Key to its new row. If it has no Key, and other menus have the same name,
	// it also closes when the text of its table row or list item changes.
	Key string
	// Label and Icon are what the button shows. Name is its accessible name,
	// where that says more; it should contain Label.
	Label string
	Name  string
	Icon  app.UI
	// IconOnly keeps the name for screen readers and the tooltip. With no Icon, it
	// shows three dots.
	IconOnly bool
	Variant  Variant
	// Note is shown beside the button, and Description is read out after Name.
	Note, Description string
	// Danger draws the button as a dangerous state.
	Danger bool

	Items []MenuItem
	// Value is the checked Choice's.
	Value     string
	Placement Placement
	// Disabled and Busy, which shows a spinner, both keep the menu shut. Neither
	// takes the focus from the button.
	Disabled  bool
	Busy      bool
	ClassName string
	// OnPick is called once the menu has closed and the button has the focus.
	OnPick func(value string)
	// OnToggle is optional, and is called when the menu has opened or closed.
	OnToggle func(open bool)

	id string
	// open is set a render before the list is shown.
	open, shown bool
	subject     menuSubject
	control     rowControl
	typing      typing
	box         dom.Box // of the list
	effects     dom.Effects
}

// OnInit implements app.Initializer.
func (m *Menu) OnInit() { m.id = dom.NewID() }

// OnUpdate implements app.Updater.
func (m *Menu) OnUpdate(ctx app.Context) {
	if m.closeIfStale(); !m.open {
		return
	}
	// The rest of its row may have yet to be drawn.
	ctx.Defer(func(app.Context) {
		if m.closeIfStale(); m.open {
			m.place()
		} else {
			ctx.Update()
		}
	})
}

// OnDismount implements app.Dismounter.
func (m *Menu) OnDismount() {
	if m.effects.Undo(); m.shown && dom.FocusLost() {
		dom.ReturnFocus(m.subject.button)
	}
}

func (m *Menu) inert() bool {
	return m.Disabled || m.Busy || !slices.ContainsFunc(m.Items, MenuItem.focusable)
}

func (m *Menu) closeIfStale() {
	if m.open && m.inert() {
		m.close()
	} else if m.open && m.subjectChanged() {
		m.coverTracks()
		m.close()
	}
}

// coverTracks keeps a click that was meant for a list which has just closed by itself
// from whatever lay beneath.
func (m *Menu) coverTracks() {
	box := m.box
	time.AfterFunc(GuardDelay, dom.Capture(app.Window(), "click", func(e app.Event) {
		if e.Get("detail").Int() > 0 && box.Holds(e) && !e.Get("target").Call("closest", ".il-menu").Truthy() {
			dom.Swallow(e)
		}
	}))
}

// Render implements app.Composer. A table has a menu in each row, so one that is
// closed draws no items.
func (m *Menu) Render() app.UI {
	var rows []app.UI
	if m.open {
		rows = m.rows()
	}
	return app.Div().Class("il-menu", m.ClassName).OnDblClick(contain).Body(
		m.control.attach(app.Elem("button"), "menu", cmp.Or(m.Key, dom.Either(m.IconOnly, m.Name, ""))).
			Class("il-button il-menu-button").
			ID(m.id+"-button").
			Attr("type", "button").
			DataSet("variant", string(m.Variant)).
			DataSet("icon-only", dom.Flag(m.IconOnly)).
			DataSet("danger", dom.Flag(m.Danger)).
			Title(dom.Either(m.IconOnly, m.name(), "")).
			Aria("label", dom.Either(m.IconOnly, m.name(), m.Name)).
			Aria("describedby", dom.Either(m.Description != "", m.id+"-description", "")).
			Aria("haspopup", "menu").
			Aria("expanded", m.open).
			Aria("disabled", dom.Flag(m.inert())).
			// This keeps a press on the button from counting as one outside the list.
			Attr("popovertarget", m.id).
			OnClick(m.onButtonClick).
			OnKeyDown(m.onButtonKey).
			Body(m.face()...),
		// Outside the button, whose name has to contain all that it shows.
		dom.When(m.Note != "", func() app.UI { return app.Elem("span").Class("il-menu-note il-root").Body(dom.Text(m.Note)) }),
		app.Div().
			Class("il-menu-list").
			ID(m.id).
			Role("menu").
			TabIndex(-1).
			Attr("popover", "auto").
			Aria("label", m.name()).
			OnClick(m.onItemClick).
			OnKeyDown(m.onListKey).
			On("toggle", m.onToggle).
			Body(rows...),
		dom.When(m.Description != "", func() app.UI {
			return app.Elem("span").ID(m.id+"-description").Attr("hidden", "true").Body(dom.Text(m.Description))
		}),
	)
}

func (m *Menu) face() []app.UI {
	switch {
	case !m.IconOnly:
		return []app.UI{dom.Slot(m.Icon), dom.Text(m.Label), dom.Either(m.Busy, icon.Spinner, icon.Chevron).UI()}
	case m.Busy || m.Icon == nil:
		return []app.UI{dom.Either(m.Busy, icon.Spinner, icon.More).UI()}
	}
	return []app.UI{m.Icon}
}

func (m *Menu) place() { m.box = m.Placement.place(dom.ByID(m.id), dom.ByID(m.id+"-button")) }

func (m *Menu) show(ctx app.Context, focus int) {
	if m.inert() {
		return
	}
	if !m.open {
		m.open, m.subject = true, m.currentSubject()
		m.effects.Add(dom.OnMove(m.place))
	}
	ctx.Defer(func(app.Context) {
		if m.open {
			m.shown = true
			dom.ByID(m.id).Call("togglePopover", true)
			m.place()
			dom.Focus(m.itemID(focus))
		}
	})
}

func (m *Menu) close() {
	if !m.open {
		return
	}
	button := m.subject.button
	m.open, m.shown, m.subject = false, false, menuSubject{}
	m.effects.Undo()
	list := dom.ByID(m.id)
	if list.Call("matches", ":focus-within").Bool() {
		dom.ReturnFocus(button)
	}
	list.Call("togglePopover", false)
	m.report()
}

// onToggle also hears of the browser closing the list, on a press outside.
func (m *Menu) onToggle(ctx app.Context, _ app.Event) {
	switch {
	case !m.shown:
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

// step returns the next item that takes the focus and suits, round the ends, or from.
func (m *Menu) step(from, by int, suits func(MenuItem) bool) int {
	count := len(m.Items)
	for n := 1; n <= count; n++ {
		if i := (from + n*by + count) % count; m.Items[i].focusable() && (suits == nil || suits(m.Items[i])) {
			return i
		}
	}
	return from
}

func (m *Menu) first() int { return m.step(-1, 1, nil) }
func (m *Menu) last() int  { return m.step(0, -1, nil) }

func (m *Menu) onButtonClick(ctx app.Context, e app.Event) {
	if dom.Swallow(e); m.control.strayed(ctx, e) || m.open {
		m.close()
		return
	}
	checked := m.step(-1, 1, func(item MenuItem) bool { return item.Kind == Choice && item.Value == m.Value })
	m.show(ctx, dom.Either(checked < 0, m.first(), checked))
}

func (m *Menu) onButtonKey(ctx app.Context, e app.Event) {
	switch key := dom.Key(e); {
	case key == "ArrowDown":
		m.show(ctx, m.first())
	case key == "ArrowUp":
		m.show(ctx, m.last())
	case key == "Enter" && dom.Repeat(e):
	case key == "Enter", key == " ":
		contain(ctx, e) // and the browser clicks
		return
	default:
		ctx.PreventUpdate()
		return
	}
	dom.Swallow(e)
}

func (m *Menu) onItemClick(_ app.Context, e app.Event) {
	dom.Swallow(e)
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
	if m.closeIfStale(); !m.open || i < 0 || !m.Items[i].pickable() {
		return
	}
	m.close()
	dom.FinishGesture()
	if m.OnPick != nil {
		m.OnPick(m.Items[i].Value)
	}
}

func (m *Menu) onListKey(ctx app.Context, e app.Event) {
	at := m.itemAt(e)
	focus := func(i int) {
		ctx.PreventUpdate()
		dom.Focus(m.itemID(i))
	}
	key, spelled := dom.Key(e), -1
	letter := utf8.RuneCountInString(key) == 1 && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool()
	if letter {
		spelled = m.typing.spell(m.Items, key, e.Get("timeStamp").Float())
	} else if key != "Shift" {
		m.typing = typing{}
	}
	switch {
	case spelled >= 0:
		focus(spelled)
	case key == "ArrowDown":
		focus(m.step(at, 1, nil))
	case key == "ArrowUp":
		focus(m.step(max(at, 0), -1, nil))
	case key == "Home":
		focus(m.first())
	case key == "End":
		focus(m.last())
	case key == "Enter", key == " ":
		if !dom.Repeat(e) {
			m.pick(at)
		}
	case key == "Escape":
		m.close()
	case key == "Tab":
		m.close()
		return // and the focus moves on from the button
	case letter:
		focus(m.step(at, 1, func(item MenuItem) bool { return strings.HasPrefix(locales.Fold(item.Label), locales.Fold(key)) }))
	default:
		return
	}
	dom.Swallow(e)
}
