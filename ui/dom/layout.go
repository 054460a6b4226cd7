package dom

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Box is an element's edges in the viewport.
type Box struct{ Left, Top, Right, Bottom float64 }

// BoxOf measures an element.
func BoxOf(element app.Value) Box {
	r := element.Call("getBoundingClientRect")
	return Box{r.Get("left").Float(), r.Get("top").Float(), r.Get("right").Float(), r.Get("bottom").Float()}
}

// Holds reports whether a mouse event is within the box.
func (b Box) Holds(e app.Event) bool {
	x, y := e.Get("clientX").Float(), e.Get("clientY").Float()
	return b.Left <= x && x <= b.Right && b.Top <= y && y <= b.Bottom
}

// Overlaps reports whether two boxes share some height.
func (b Box) Overlaps(other Box) bool { return b.Bottom > other.Top && b.Top < other.Bottom }

// SetPixels sets a style through the CSSOM, since a strict CSP blocks style attributes.
func SetPixels(element app.Value, property string, pixels float64) {
	element.Get("style").Call("setProperty", property, strconv.Itoa(int(pixels))+"px")
}

// OnMove calls handle when the window is resized or anything scrolls, so that what
// is in the top layer can follow its anchor.
func OnMove(handle func()) (undo func()) {
	moved := func(app.Event) { handle() }
	effects := Effects{Listen(app.Window(), "resize", moved), Capture(app.Window(), "scroll", moved)}
	return effects.Undo
}

// OnResize calls handle when an element is first laid out and when its size changes.
func OnResize(element app.Value, handle func()) (undo func()) {
	return observe("ResizeObserver", handle, element)
}

func observe(kind string, handle func(), arguments ...any) (undo func()) {
	callback := app.FuncOf(func(app.Value, []app.Value) any {
		handle()
		return nil
	})
	observer := app.Window().Get(kind).New(callback)
	observer.Call("observe", arguments...)
	return func() {
		observer.Call("disconnect")
		callback.Release()
	}
}
