package primitives

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// menuSubject is what an open Menu is about. go-app matches components by position,
// so when a row above goes, an open menu is given the next row's inputs.
type menuSubject struct {
	key, name string
	items     []MenuItem
	button    dom.Place
	// row holds a menu that has no key and no name of its own, and rowText tells it
	// from the others. Otherwise it is nil.
	row     app.Value
	rowText string
}

func (m *Menu) name() string { return cmp.Or(m.Name, m.Label) }

func (m *Menu) currentSubject() menuSubject {
	s := menuSubject{key: m.Key, name: m.name(), items: slices.Clone(m.Items), button: dom.PlaceOf(dom.ByID(m.id + "-button"))}
	namesakes := `.il-menu-list[aria-label="` + app.Window().Get("CSS").Call("escape", s.name).String() + `"]`
	row := m.JSValue().Call("closest", "tr,li,article,[role=row],[role=listitem]")
	if m.Key == "" && row.Truthy() && dom.Document().Call("querySelectorAll", namesakes).Length() > 1 {
		s.row, s.rowText = row, m.textAround(row)
	}
	return s
}

func (m *Menu) textAround(row app.Value) string {
	return strings.Replace(row.Get("textContent").String(), m.JSValue().Get("textContent").String(), "", 1)
}

// subjectChanged also counts an item that is no longer where the user saw it.
func (m *Menu) subjectChanged() bool {
	s := &m.subject
	for i, was := range s.items {
		if was.pickable() && (i >= len(m.Items) || m.Items[i].Value != was.Value) {
			return true
		}
	}
	s.items = append(s.items[:0], m.Items...)
	return s.key != m.Key || s.name != m.name() || s.row != nil && s.rowText != m.textAround(s.row)
}
