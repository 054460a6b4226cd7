package console

import (
	"strings"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
)

func (c *console) searchDialog() app.UI {
	return dom.When(c.searching, func() app.UI {
		first := c.view.Session
		return &conversation.Search{
			Locale:        c.locale,
			FallbackFocus: showSidebarID,
			Find: func(words string) (transcript.Found, error) {
				return read(&c.socket, wire.Search, wire.SearchArgs{Words: words, SessionID: first})
			},
			OnClose: func() { c.searching = false },
			OnPick: func(hit transcript.Hit) {
				c.searching = false
				if c.onOpenSession(hit.SessionID); hit.Seq != transcript.InTitle {
					c.target = &conversation.Target{Seq: hit.Seq, Words: hit.Match}
				}
			},
		}
	})
}

// onShortcut opens the search on Ctrl+K or ⌘K, unless a dialog has the user's attention.
func (c *console) onShortcut(e app.Event) {
	if modifier := dom.Either(onApple(), "metaKey", "ctrlKey"); !e.Get(modifier).Truthy() || dom.Key(e) != "k" || e.Get("altKey").Bool() {
		return
	}
	e.PreventDefault()
	if !c.locked() && !dom.Document().Call("querySelector", "dialog[open]").Truthy() {
		c.update(func() { c.searching = true })
	}
}

// There Ctrl+K deletes the rest of a line.
var onApple = sync.OnceValue(func() bool {
	return app.IsClient && strings.Contains(app.Window().Get("navigator").Get("userAgent").String(), "Mac OS X")
})
