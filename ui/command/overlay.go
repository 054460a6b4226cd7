package command

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// overlay keeps what a Palette shows beside its form. It is in the top layer, so that
// nothing around the form clips it.
type overlay struct{ following dom.Effects }

func (o *overlay) show(element, form app.Value) {
	if len(o.following) == 0 {
		o.following.Add(dom.OnMove(func() { place(element, form) }))
	}
	element.Call("togglePopover", true)
	place(element, form)
}

func (o *overlay) hide(element app.Value) {
	if len(o.following) > 0 {
		o.following.Undo()
		element.Call("togglePopover", false)
	}
}

// place goes by the room that a full list needs, so that filtering does not flip it.
func place(element, form app.Value) {
	const gap, margin, fullList = 8, 8, 350
	anchor := dom.BoxOf(form)
	over, under := anchor.Top-gap-margin, app.Window().Get("innerHeight").Float()-anchor.Bottom-gap-margin
	above := over >= min(under, fullList)
	element.Call("toggleAttribute", "data-above", above)
	dom.SetPixels(element, "top", dom.Either(above, anchor.Top-gap, anchor.Bottom+gap))
	dom.SetPixels(element, "left", anchor.Left)
	dom.SetPixels(element, "width", anchor.Right-anchor.Left)
	dom.SetPixels(element, "--il-room", dom.Either(above, over, under))
}
