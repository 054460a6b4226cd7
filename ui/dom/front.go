package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// InFront reports whether the page is on show and has the focus.
func InFront() bool {
	return !Document().Get("hidden").Bool() && Document().Call("hasFocus").Bool()
}

// OnFront calls handle whenever [InFront] may have changed.
func OnFront(handle func()) (undo func()) {
	changed := func(app.Event) { handle() }
	effects := Effects{Listen(app.Window(), "focus", changed), Listen(app.Window(), "blur", changed), Listen(Document(), "visibilitychange", changed)}
	return effects.Undo
}
