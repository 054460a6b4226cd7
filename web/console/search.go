package console

import (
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
