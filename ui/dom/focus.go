package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Subject is the attribute in which a row's control says what it is about. go-app
// matches rows by position, so when they move, the same element is about another.
const Subject = "data-subject"

// Place is somewhere for the focus to return to.
type Place struct {
	// path is an element and its ancestors below body.
	path    []app.Value
	subject string
	// Fallback is the id of an element that stands in for it.
	Fallback string
}

// PlaceOf remembers an element, which may be null, what it is about and what it is in.
func PlaceOf(element app.Value) (place Place) {
	if element.Truthy() {
		place.subject = subjectOf(element)
	}
	body := Document().Get("body")
	for ; element.Truthy() && !element.Equal(body); element = element.Get("parentElement") {
		place.path = append(place.path, element)
	}
	return place
}

func subjectOf(element app.Value) string {
	if subject := element.Call("getAttribute", Subject); subject.Truthy() {
		return subject.String()
	}
	return ""
}

// element returns what is now about the place's subject, in the same list, or null.
func (p Place) element() app.Value {
	if subjectOf(p.path[0]) == p.subject && p.path[0].Get("isConnected").Bool() {
		return p.path[0]
	} else if p.subject == "" {
		return app.Null()
	}
	selector := "[" + Subject + `="` + app.Window().Get("CSS").Call("escape", p.subject).String() + `"]`
	for _, around := range p.path[1:] {
		if !around.Get("isConnected").Bool() {
			continue
		}
		if found := around.Call("querySelector", selector); found.Truthy() || around.Call("matches", "table,ul,ol,[role=grid],[role=list]").Bool() {
			return found
		}
	}
	return app.Null()
}

// Focused returns the element that has the focus, or body.
func Focused() app.Value { return Document().Get("activeElement") }

// FocusLost reports whether nothing has the focus.
func FocusLost() bool { return Focused().Equal(Document().Get("body")) }

var (
	// watch keeps the focus with holder, which is nil once that has ended.
	watch  Effects
	holder app.Value
	// lent is a tabindex that was added for the focus's sake.
	lent Effects
)

// ReturnFocus focuses the first of the places that is still there, or its fallback,
// or else what is left around them. A row often goes or moves only after its dialog has
// closed, so it does that again if need be, until the user moves on.
func ReturnFocus(places ...Place) {
	if watch.Undo(); focusFirst(places) {
		hold(places)
	}
}

// HoldFocus is for a control with a [Subject] that has just been given the focus. If
// its row moves or goes, the focus does as after [ReturnFocus].
func HoldFocus(element app.Value) {
	if element.Equal(Focused()) && (holder == nil || !holder.Equal(element)) && subjectOf(element) != "" {
		hold([]Place{PlaceOf(element)})
	}
}

func hold(places []Place) {
	watch.Undo()
	holder = Focused()
	subject := subjectOf(holder)
	moveOn := func(e app.Event) {
		if subject == "" || !holder.Call("contains", e.Get("target")).Bool() {
			watch.Undo()
		}
	}
	watch.Add(
		func() { holder = nil },
		observe("MutationObserver", func() {
			switch kept := holder.Equal(Focused()); {
			case kept && subjectOf(holder) == subject:
			case kept || FocusLost() && !holder.Get("isConnected").Bool():
				ReturnFocus(places...)
			default:
				watch.Undo()
			}
		}, Document().Get("body"), map[string]any{"childList": true, "subtree": true, "attributeFilter": []any{Subject}}),
		Capture(app.Window(), "keydown", moveOn),
		Capture(app.Window(), "mousedown", moveOn),
	)
}

func focusFirst(places []Place) bool {
	var around []app.Value
	for _, place := range places {
		if len(place.path) > 0 {
			if take(place.element()) {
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
