package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Place is somewhere for the focus to return to.
type Place struct {
	// path is an element and its ancestors below body.
	path []app.Value
	// Fallback is the id of an element that stands in for it.
	Fallback string
}

// PlaceOf remembers an element, which may be null, and what it is in.
func PlaceOf(element app.Value) (place Place) {
	body := Document().Get("body")
	for ; element.Truthy() && !element.Equal(body); element = element.Get("parentElement") {
		place.path = append(place.path, element)
	}
	return place
}

// Focused returns the element that has the focus, or body.
func Focused() app.Value { return Document().Get("activeElement") }

// FocusLost reports whether nothing has the focus.
func FocusLost() bool { return Focused().Equal(Document().Get("body")) }

// watch follows the last return of the focus, and lent is a tabindex that it added.
var watch, lent Effects

// ReturnFocus focuses the first of the places that is still there, or its fallback,
// or else what is left around them. A row is often removed only after its dialog has
// closed, so it does that again if need be, until the user's next press.
func ReturnFocus(places ...Place) {
	watch.Undo()
	if !focusFirst(places) {
		return
	}
	holder := Focused()
	watch.Add(
		observe("MutationObserver", func() {
			if holder.Get("isConnected").Bool() {
				return
			} else if FocusLost() && focusFirst(places) {
				holder = Focused()
			} else {
				watch.Undo()
			}
		}, Document().Get("body"), map[string]any{"childList": true, "subtree": true}),
		Capture(app.Window(), "keydown", func(app.Event) { watch.Undo() }),
		Capture(app.Window(), "mousedown", func(app.Event) { watch.Undo() }),
	)
}

func focusFirst(places []Place) bool {
	var around []app.Value
	for _, place := range places {
		if len(place.path) > 0 {
			if take(place.path[0]) {
				return true
			}
			// The last is for a page that has been replaced whole.
			around = append(append(around, place.path[1:]...), Document().Call("querySelector", "main"), Document().Get("body").Get("firstElementChild"))
		}
		if place.Fallback != "" && take(ByID(place.Fallback)) {
			return true
		}
	}
	for _, container := range around {
		if container.Truthy() && container.Get("isConnected").Bool() && takeAsContainer(container) {
			return true
		}
	}
	return false
}

func take(element app.Value) bool {
	if !element.Truthy() {
		return false
	}
	// A dialog that closes gives a field the focus, but not its caret.
	if element.Call("matches", ":focus:read-write").Bool() {
		element.Call("blur")
	}
	element.Call("focus")
	return Focused().Equal(element)
}

// takeAsContainer focuses what a stray key cannot set off, unlike the next row's button.
func takeAsContainer(container app.Value) bool {
	lent.Undo()
	if !container.Call("hasAttribute", "tabindex").Bool() {
		container.Set("tabIndex", -1)
		lent.Add(func() { container.Call("removeAttribute", "tabindex") }, Listen(container, "blur", func(app.Event) {
			if !Focused().Equal(container) { // or it is the window that has lost the focus
				lent.Undo()
			}
		}))
	}
	container.Call("focus", map[string]any{"preventScroll": true})
	if !Focused().Equal(container) {
		lent.Undo()
		return false
	}
	return true
}
