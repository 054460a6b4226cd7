package console

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// onKeyDown has the keys that work anywhere on the page, unless a dialog is open.
func (c *console) onKeyDown(e app.Event) {
	key := dom.Key(e)
	if utf8.RuneCountInString(key) != 1 || key == " " || e.Get("altKey").Truthy() {
		return
	}
	free := func() bool { return !c.locked() && !dom.Document().Call("querySelector", "dialog[open]").Truthy() }
	switch {
	case key == "k" && e.Get(dom.Either(onApple(), "metaKey", "ctrlKey")).Truthy():
		if e.PreventDefault(); free() {
			c.update(func() { c.searching = true })
		}
	case e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy():
	case e.Get("target").Call("matches", "body, .il-session, .il-log, .il-entry").Bool() && free():
		draftField().Call("focus") // and the key is typed there
	}
}

// There Ctrl+K deletes the rest of a line.
var onApple = sync.OnceValue(func() bool {
	return app.IsClient && strings.Contains(app.Window().Get("navigator").Get("userAgent").String(), "Mac OS X")
})
