package primitives

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// place puts a list under its button, or over it where that has more room, and
// keeps it inside the viewport.
func place(list, button app.Value) {
	const gap, margin = 4, 8
	viewport := dom.Document().Get("documentElement")
	width, height := viewport.Get("clientWidth").Float(), app.Window().Get("innerHeight").Float()
	anchor := button.Call("getBoundingClientRect")
	listWidth, listHeight := list.Get("offsetWidth").Float(), list.Get("offsetHeight").Float()

	left, right := anchor.Get("left").Float(), anchor.Get("right").Float()
	if left+right > width {
		left = right - listWidth // open towards the middle of the page
	}
	top := anchor.Get("bottom").Float() + gap
	if above := anchor.Get("top").Float() - gap; top+listHeight+margin > height && above > height-top {
		top = above - listHeight
	}

	style := list.Get("style")
	style.Set("left", pixels(max(min(left, width-margin-listWidth), margin)))
	style.Set("top", pixels(max(min(top, height-margin-listHeight), margin)))
}

func pixels(n float64) string { return strconv.Itoa(int(n)) + "px" }
