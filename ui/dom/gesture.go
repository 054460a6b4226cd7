package dom

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// GestureSpan outlasts a double click and the wait before a key repeats.
const GestureSpan = time.Second

// IgnoreRestOfGesture swallows the later clicks of a double or triple click, and
// the repeats and release of a held Enter or Space. It lets go at the next new
// press, so it delays nobody.
func IgnoreRestOfGesture() (undo func()) {
	var effects Effects
	for _, event := range []string{"mousedown", "mouseup", "click", "dblclick"} {
		effects.Add(Capture(app.Window(), event, func(e app.Event) {
			if e.Get("detail").Int() > 1 {
				Swallow(e)
			} else if event == "mousedown" {
				effects.Undo()
			}
		}))
	}
	for _, event := range []string{"keydown", "keyup"} {
		effects.Add(Capture(app.Window(), event, func(e app.Event) {
			if key := Key(e); key != "Enter" && key != " " {
				return
			}
			if event == "keyup" || Repeat(e) {
				Swallow(e)
			} else {
				effects.Undo()
			}
		}))
	}
	return effects.Undo
}

// FinishGesture is for something that a press has just closed: it keeps the rest
// of that gesture from whatever lay beneath.
func FinishGesture() { time.AfterFunc(GestureSpan, IgnoreRestOfGesture()) }
