package dom

import (
	"strconv"
	"sync/atomic"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

var lastID atomic.Int64

// NewID returns an element id for one component, from which its parts derive theirs.
func NewID() string { return "il-" + strconv.FormatInt(lastID.Add(1), 36) }

// Document returns the page's document.
func Document() app.Value { return app.Window().Get("document") }

// ByID returns the element with that id, or null.
func ByID(id string) app.Value { return app.Window().GetElementByID(id) }

// Focus focuses the element with that id, if there is one.
func Focus(id string) {
	if element := ByID(id); element.Truthy() {
		element.Call("focus")
	}
}

// Flag is the value of an attribute that is either "true" or absent. go-app
// prerenders a false one as disabled="false", which disables.
func Flag(on bool) string { return Either(on, "true", "") }

// Either returns a if cond holds, and otherwise b.
func Either[T any](cond bool, a, b T) T {
	if cond {
		return a
	}
	return b
}

// When draws something or keeps its place. go-app matches children by position,
// so app.If would remount every later sibling.
func When(cond bool, draw func() app.UI) app.UI {
	if cond {
		return draw()
	}
	return app.Elem("template")
}

// Slot draws an optional child, or keeps its place.
func Slot(child app.UI) app.UI {
	return When(child != nil, func() app.UI { return child })
}

// Text draws text that can change. Page translation swaps text nodes for its
// own, after which go-app would update a node that nobody sees; this replaces
// the whole element instead.
func Text(s string) app.UI { return &text{value: s} }

type text struct {
	app.Compo
	value string
}

func (t *text) CompoID() string { return t.value }
func (t *text) Render() app.UI  { return app.Elem("span").Class("il-text").Text(t.value) }

// SetValue writes a text field, and tells its listeners as typing would.
// go-app's Value cannot clear one.
func SetValue(field app.Value, value string) {
	if field.Get("value").String() == value {
		return
	}
	field.Set("value", value)
	field.Call("dispatchEvent", app.Window().Get("Event").New("input", map[string]any{"bubbles": true}))
}
