package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Placement is where a Menu's list opens, if there is room for it there. Start and
// end follow the text's direction.
type Placement int

// The zero Placement opens below, towards the middle of the page.
const (
	BelowStart Placement = iota + 1
	BelowEnd
	AboveStart
	AboveEnd
)

// place puts a list beside its button, on the other side if that has more room
// when it does not fit, and keeps it inside the viewport.
func (p Placement) place(list, button app.Value) dom.Box {
	const gap, margin = 4, 8
	width, height := dom.Document().Get("documentElement").Get("clientWidth").Float(), app.Window().Get("innerHeight").Float()
	anchor := dom.BoxOf(button)
	listWidth, listHeight := list.Get("offsetWidth").Float(), list.Get("offsetHeight").Float()

	alignRight := anchor.Left+anchor.Right > width
	if p != 0 {
		alignRight = (p == BelowEnd || p == AboveEnd) != button.Call("matches", ":dir(rtl)").Bool()
	}
	over, under := anchor.Top-gap-margin, height-anchor.Bottom-gap-margin
	above := listHeight > under && over > under
	if p == AboveStart || p == AboveEnd {
		above = listHeight <= over || over > under
	}

	left, top := dom.Either(alignRight, anchor.Right-listWidth, anchor.Left), dom.Either(above, anchor.Top-gap-listHeight, anchor.Bottom+gap)
	left, top = max(min(left, width-margin-listWidth), margin), max(min(top, height-margin-listHeight), margin)
	dom.SetPixels(list, "left", left)
	dom.SetPixels(list, "top", top)
	return dom.Box{Left: left, Top: top, Right: left + listWidth, Bottom: top + listHeight}
}
