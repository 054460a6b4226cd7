package command

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// menu is the list of commands, or of files, that match what has been typed so far.
type menu struct {
	// open holds even while nothing matches, since more may yet come.
	open      menuKind
	typed     string
	offers    []offer
	highlight int
}

type menuKind int

const (
	ofCommands menuKind = iota + 1
	ofFiles
)

// offer is a command's name or a file's path, and the row that shows it.
type offer struct{ value, label, detail string }

func (m *menu) showing() bool       { return len(m.offers) > 0 }
func (m *menu) highlighted() string { return m.offers[m.highlight].value }

// hide reports whether the menu was showing.
func (m *menu) hide() bool {
	was := m.showing()
	*m = menu{}
	return was
}

// fill leaves the highlight on its offer, unless something else has been typed.
func (m *menu) fill(typed string, offers []offer) {
	highlight := 0
	if m.showing() && typed == m.typed {
		was := m.highlighted()
		highlight = max(slices.IndexFunc(offers, func(o offer) bool { return o.value == was }), 0)
	}
	m.typed, m.offers, m.highlight = typed, offers, highlight
}

func (m *menu) move(step int) {
	m.highlight = (m.highlight + step + len(m.offers)) % len(m.offers)
}

func (m *menu) draw(id, label string, accept func(value string)) app.UI {
	offers := m.offers
	return app.Div().Class("il-card").Body(&listbox{
		ID:        id,
		Label:     label,
		Count:     len(offers),
		Highlight: m.highlight,
		Query:     m.typed,
		OneLine:   m.open == ofFiles,
		Row:       func(i int) row { return row{key: i, label: offers[i].label, detail: offers[i].detail} },
		OnHover:   func(i int) { m.highlight = min(i, max(len(m.offers)-1, 0)) },
		OnPick:    func(i int) { accept(offers[i].value) },
	})
}

// describe tells screen readers, through the field, what the menu highlights.
func (m *menu) describe(field app.Value, id string) {
	if !field.Truthy() {
		return
	}
	if m.showing() {
		field.Call("setAttribute", "aria-controls", id)
		field.Call("setAttribute", "aria-activedescendant", rowID(id, m.highlight))
	} else {
		field.Call("removeAttribute", "aria-controls")
		field.Call("removeAttribute", "aria-activedescendant")
	}
}
