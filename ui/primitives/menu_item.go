package primitives

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// ItemKind says what a MenuItem is.
type ItemKind int

const (
	// Choice is one of several exclusive values, checked if it is the Menu's Value.
	Choice ItemKind = iota
	// Action is a plain item, which does something.
	Action
	// Heading names the items after it, up to the next Heading or Separator.
	Heading
	// Separator is a line.
	Separator
)

// MenuItem is one row of a Menu.
type MenuItem struct {
	Kind   ItemKind
	Value  string
	Label  string
	Detail string
	Icon   app.UI
	// Danger draws it as a dangerous choice. It does not gate it.
	Danger bool
	// Disabled keeps it from being picked. It still takes the focus, so that its
	// Detail can say why.
	Disabled bool
}

func (item MenuItem) focusable() bool { return item.Kind == Choice || item.Kind == Action }
func (item MenuItem) pickable() bool  { return item.focusable() && !item.Disabled }

func (m *Menu) itemID(i int) string { return m.id + "-" + strconv.Itoa(i) }

// rows draws the items, with those under a heading in a group.
func (m *Menu) rows() (rows []app.UI) {
	for i := 0; i < len(m.Items); i++ {
		switch item := m.Items[i]; item.Kind {
		case Separator:
			rows = append(rows, app.Div().Class("il-menu-separator").Role("separator"))
		case Heading:
			group := []app.UI{app.Div().Class("il-menu-heading").Aria("hidden", true).Body(dom.Text(item.Label))}
			for ; i+1 < len(m.Items) && m.Items[i+1].focusable(); i++ {
				group = append(group, m.row(i+1))
			}
			rows = append(rows, app.Div().Class("il-menu-group").Role("group").Aria("label", item.Label).Body(group...))
		default:
			rows = append(rows, m.row(i))
		}
	}
	return rows
}

func (m *Menu) row(i int) app.UI {
	item := m.Items[i]
	choice := item.Kind == Choice
	return app.Div().
		Class("il-item").
		ID(m.itemID(i)).
		Role(dom.Either(choice, "menuitemradio", "menuitem")).
		TabIndex(-1).
		DataSet("item", i).
		DataSet("danger", dom.Flag(item.Danger)).
		Aria("checked", dom.Either(choice, strconv.FormatBool(item.Value == m.Value), "")).
		Aria("disabled", dom.Flag(item.Disabled)).
		Body(
			dom.Slot(item.Icon),
			app.Elem("span").Class("il-item-text").Body(
				app.Elem("span").Class("il-item-label").Body(dom.Text(item.Label)),
				dom.When(item.Detail != "", func() app.UI {
					return app.Elem("span").Class("il-item-detail").Body(dom.Text(item.Detail))
				}),
			),
			dom.When(choice, func() app.UI { return app.Elem("span").Class("il-item-mark").Body(icon.Check.UI()) }),
		)
}
