package console

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// region is a part of the page. go-app draws every ancestor of an event's component
// again, and so the whole console. A region passes that on only if the event was inside
// it, or if what it is drawn from has changed.
type region struct {
	app.Compo

	From screen
	// Entries counts the changes to the transcript, for the region that shows it.
	Entries int
	// Shell, while set, is markup that stands in for it.
	Shell string

	name string
	draw func() app.UI
}

func (r *region) CompoID() string { return r.name }

func (r *region) Render() app.UI {
	if r.Shell != "" {
		return app.Raw(r.Shell)
	}
	return r.draw()
}

// region takes the class by which the part is found in the shell.
func (c *console) region(class string, draw func() app.UI) *region {
	return &region{From: c.screen, Shell: c.standIns[class], name: class, draw: draw}
}

// keepShell has the first frame draw only the message box. The rest costs as much again,
// mostly for the browser to compile it, and follows in the next.
func (c *console) keepShell() {
	if c.link != online || dom.Document().Get("hidden").Bool() {
		return // a hidden page has no frames
	}
	c.standIns = map[string]string{}
	for _, class := range []string{"sidebar", "header", "il-transcript"} {
		c.standIns[class] = dom.Document().Call("querySelector", "."+class).Get("outerHTML").String()
	}
}

func (c *console) dropShell() {
	var onFrame app.Func
	onFrame = app.FuncOf(func(app.Value, []app.Value) any {
		onFrame.Release()
		time.AfterFunc(time.Millisecond, func() { c.update(func() { c.standIns = nil }) })
		return nil
	})
	app.Window().Call("requestAnimationFrame", onFrame)
}
