package primitives

import (
	"slices"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// The page's dialogs: those that show, front last, and those that yield to them.
var showing, waiting []*layer

// layer keeps the browser's top layer in step with one Modal.
type layer struct {
	modal *Modal
	ctx   app.Context

	dialog      app.Value // nil unless showing
	effects     dom.Effects
	lastClick   time.Time
	pressOnMask bool
	// returns is where the focus goes afterwards: its opener, then the opener of each
	// dialog that has closed beneath it.
	returns []dom.Place
	alerts  []string // the errors that it shows
}

// sync runs after each render.
func (l *layer) sync() {
	if !l.modal.Open {
		l.hide()
		return
	}
	if fresh := l.modal.JSValue().Call("querySelector", "dialog"); fresh.Truthy() {
		l.hide()
		if l.modal.Yield && slices.ContainsFunc(showing, func(other *layer) bool { return other.modal.Alert }) {
			waiting = append(waiting, l)
			return
		}
		l.show(fresh)
	} else if !l.dialog.Get("open").Bool() {
		// The browser closed it, and the owner did not agree.
		l.dialog.Call("showModal")
	} else if l.inFront() {
		l.recoverFocus()
		l.fitContent()
	}
}

func (l *layer) inFront() bool { return showing[len(showing)-1] == l }

// recoverFocus acts when a render has disabled or removed the focused control.
func (l *layer) recoverFocus() {
	active := dom.Focused()
	if l.dialog.Call("contains", active).Bool() && !active.Get("disabled").Truthy() {
		return
	}
	target := l.dialog.Call("querySelector", "[autofocus]:not(:disabled)")
	dom.Either(target.Truthy(), target, l.dialog).Call("focus")
}

// takeFocusFromFrame undoes a grab by a frame from another origin, which being inert
// does not stop.
func (l *layer) takeFocusFromFrame() {
	if l.dialog != nil && l.inFront() {
		l.recoverFocus()
	}
}

func (l *layer) show(dialog app.Value) {
	document := dom.Document()
	wrapper := dialog.Get("parentNode")
	l.returns, l.alerts = []dom.Place{dom.PlaceOf(dom.Focused())}, nil
	// The stylesheet locks the page, and keeps a scroll bar's room if it had one.
	hasScrollBar := app.Window().Get("innerWidth").Int() > document.Get("documentElement").Get("clientWidth").Int()
	dialog.Call("toggleAttribute", "data-gutter", hasScrollBar)
	document.Get("body").Call("append", dialog)
	dialog.Call("showModal")

	l.dialog = dialog
	showing = append(showing, l)
	l.effects.Add(
		func() { l.remove(wrapper) },
		dom.OnResize(l.content(), l.allowKeyboardScroll),
		dom.IgnoreRestOfGesture(),
		dom.Listen(dialog, "keydown", l.onKeyDown),
		dom.Listen(dialog, "cancel", l.onCancel),
		dom.Listen(dialog, "close", func(app.Event) { l.askToClose() }),
		dom.Capture(dialog, "pointerdown", func(e app.Event) {
			// A press that dismisses a menu or a picker does no more than that.
			l.pressOnMask = l.onMask(e) && !dialog.Call("querySelector", ":popover-open, .il-popup > .il-card").Truthy()
		}),
		dom.Capture(dialog, "click", l.onClick),
		dom.Listen(app.Window(), "blur", func(app.Event) { time.AfterFunc(time.Millisecond, l.takeFocusFromFrame) }),
		dom.Listen(app.Window(), "popstate", func(app.Event) { l.askToClose() }),
	)
	l.fitContent()
	l.cameToFront()
}

func (l *layer) hide() {
	waiting = slices.DeleteFunc(waiting, func(other *layer) bool { return other == l })
	l.effects.Undo()
}

func (l *layer) remove(wrapper app.Value) {
	depth, returns := slices.Index(showing, l), l.returns
	showing, returns[0].Fallback, l.returns = slices.Delete(showing, depth, depth+1), l.modal.FallbackFocus, nil
	l.dialog.Call("close")           // which focuses the opener, if it can
	wrapper.Call("append", l.dialog) // which has left the page, unless it is prepared
	l.dialog = nil
	if time.Since(l.lastClick) < dom.GestureSpan {
		dom.FinishGesture()
	}
	if depth < len(showing) {
		showing[depth].returns = append(showing[depth].returns, returns...)
	} else if dom.ReturnFocus(returns...); depth > 0 {
		showing[depth-1].recoverFocus()
		showing[depth-1].cameToFront()
	}
	for _, next := range waiting {
		next.ctx.Defer(func(app.Context) { next.sync() })
		next.ctx.Update()
	}
}

func (l *layer) cameToFront() {
	if l.modal.OnFront != nil {
		l.ctx.Dispatch(func(app.Context) { dom.Call(l.modal.OnFront) })
	}
}

func (l *layer) askToClose() {
	l.ctx.Dispatch(func(app.Context) { l.modal.askToClose() })
}

func (l *layer) onKeyDown(e app.Event) {
	if e.Get("defaultPrevented").Bool() {
		return // something inside, such as a menu, used the key
	}
	if e.Get("key").String() == "Escape" {
		// Browsers let a page veto only the first cancel event, but every keydown.
		e.PreventDefault()
	}
	switch dom.Key(e) {
	case "Escape":
		if !dom.Repeat(e) {
			l.askToClose()
		}
	case "Tab":
		l.wrapFocus(e)
	}
}

// onCancel takes the close requests that are not a keydown inside the dialog.
// One that cannot be vetoed is followed by close, which asks.
func (l *layer) onCancel(e app.Event) {
	if e.Get("target").Equal(l.dialog) && e.Get("cancelable").Bool() {
		e.PreventDefault()
		l.askToClose()
	}
}

func (l *layer) onClick(e app.Event) {
	l.lastClick = time.Now()
	// A dialog that shrinks at the first click of two leaves the mask under the second.
	if l.pressOnMask && l.onMask(e) && e.Get("detail").Int() <= 1 {
		l.askToClose()
	}
	l.pressOnMask = false
}

// onMask reports whether a mouse event is on the backdrop, whose events the
// browser gives to the dialog.
func (l *layer) onMask(e app.Event) bool {
	return e.Get("target").Equal(l.dialog) && !dom.BoxOf(l.dialog).Holds(e)
}

// wrapFocus keeps Tab inside: a native dialog lets it out to the browser's own
// controls. The close button is always last.
func (l *layer) wrapFocus(e app.Event) {
	last := l.dialog.Get("lastElementChild")
	first := last
	candidates := l.dialog.Call("querySelectorAll", ":is(a[href],button,input,select,textarea,summary,iframe,[tabindex]):not(:disabled,[tabindex='-1'])")
	for i := range candidates.Length() {
		if candidate := candidates.Index(i); candidate.Call("checkVisibility").Bool() {
			first = candidate
			break
		}
	}
	from, to := last, first
	back := e.Get("shiftKey").Bool()
	if back {
		from, to = first, last
	}
	if target := e.Get("target"); target.Equal(from) || back && target.Equal(l.dialog) {
		e.PreventDefault()
		to.Call("focus")
	}
}
