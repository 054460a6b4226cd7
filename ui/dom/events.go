package dom

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Effects collects the undo functions of effects that end together.
type Effects []func()

// Add registers undo functions.
func (e *Effects) Add(undo ...func()) { *e = append(*e, undo...) }

// Undo runs them, last first, and forgets them.
func (e *Effects) Undo() {
	effects := *e
	*e = nil
	for _, undo := range slices.Backward(effects) {
		undo()
	}
}

// Listen calls handle inside the event, where go-app's own handlers are queued.
// To change a component's state, handle must go through Context.Dispatch.
func Listen(target app.Value, event string, handle func(app.Event)) (undo func()) {
	return listen(target, event, false, handle)
}

// Capture is Listen for the capture phase.
func Capture(target app.Value, event string, handle func(app.Event)) (undo func()) {
	return listen(target, event, true, handle)
}

func listen(target app.Value, event string, capture bool, handle func(app.Event)) func() {
	listener := app.FuncOf(func(_ app.Value, args []app.Value) any {
		handle(app.Event{Value: args[0]})
		return nil
	})
	target.Call("addEventListener", event, listener, capture)
	return func() {
		target.Call("removeEventListener", event, listener, capture)
		listener.Release()
	}
}

// Do adapts a plain function, which may be nil, to a Button's OnClick.
func Do(f func()) app.EventHandler {
	return func(app.Context, app.Event) { Call(f) }
}

// Call calls an optional callback.
func Call(f func()) {
	if f != nil {
		f()
	}
}

// Swallow keeps an event from its default action and from every other listener.
func Swallow(e app.Event) {
	e.PreventDefault()
	e.StopImmediatePropagation()
}

// Key returns a keyboard event's key, or "" while an input method has it.
// Safari ends a composition before its last keydown, leaving only the key code.
func Key(e app.Event) string {
	const imeKeyCode = 229
	key := e.Get("key")
	if !key.Truthy() || e.Get("isComposing").Truthy() || e.Get("keyCode").Int() == imeKeyCode {
		return ""
	}
	return key.String()
}

// Repeat reports whether a keydown comes from a key that is being held.
func Repeat(e app.Event) bool { return e.Get("repeat").Truthy() }

// Closest returns an attribute of the nearest element around the event's target
// that has it. A handler on a list reads its row this way, since go-app keeps a
// row's first closure however often the row is redrawn.
func Closest(e app.Event, attribute string) (value string, ok bool) {
	element := e.Get("target").Call("closest", "["+attribute+"]")
	if !element.Truthy() {
		return "", false
	}
	return element.Call("getAttribute", attribute).String(), true
}
