package console

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/web/live"
)

// draftPrefix and a session's id hold its draft, for all of the browser's tabs.
const draftPrefix = "interlock.draft."

// drafts is the console's conversation.Drafts. The composer asks at each render, so
// it remembers what it has read until another tab writes.
type drafts struct{ read map[string]string }

func (d *drafts) Draft(session string) string {
	text, known := d.read[session]
	if !known {
		text = live.LocalStorage.Get(draftPrefix + session)
		d.remember(session, text)
	}
	return text
}

func (d *drafts) SetDraft(session, text string) {
	live.LocalStorage.Set(draftPrefix+session, text)
	d.remember(session, text)
}

func (d *drafts) remember(session, text string) { d.read = map[string]string{session: text} }

func (d *drafts) prepend(session, text string) {
	d.SetDraft(session, strings.TrimSuffix(text+"\n"+d.Draft(session), "\n"))
}

// pruneDrafts drops those of deleted sessions. The open one's stays, to be copied.
func (c *console) pruneDrafts() {
	for _, session := range live.LocalStorage.Keys(draftPrefix) {
		_, err := read(&c.socket, wire.GetTranscript, wire.TranscriptArgs{SessionID: session, From: 1 << 30})
		if hasCode(err, wire.NotFound) && session != c.view.Session {
			c.drafts.SetDraft(session, "")
		}
	}
}

// migrateDraft takes over format 1's draft, which was the tab's and named no session.
// Only after a reload is the open session surely its own. Otherwise it is only shown.
func (c *console) migrateDraft() {
	const key = "interlock.draft"
	text := live.SessionStorage.Get(key)
	if text == "" {
		return
	}
	live.SessionStorage.Set(key, "")
	navigation := app.Window().Get("performance").Call("getEntriesByType", "navigation").Index(0)
	if navigation.Get("type").String() == "reload" && c.view.Session != "" {
		c.drafts.prepend(c.view.Session, text)
	} else {
		c.strayDraft = text
	}
}
