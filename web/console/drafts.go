package console

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/web/live"
)

// draftPrefix and a session's id hold its draft, for all of the browser's tabs.
const draftPrefix = "interlock.draft."

// drafts is the console's conversation.Drafts. The composer asks at each render, so
// it remembers what it has read until another tab writes.
type drafts struct {
	read *draft
	// urls show the latest images, by id.
	urls map[string]string
	// prepared names the agent that was last asked what it offers.
	prepared preparation
}

type draft struct {
	session, text string
	images        []transcript.Image
}

func (d *drafts) of(session string) *draft {
	if d.read == nil || d.read.session != session {
		d.read = &draft{session, live.LocalStorage.Get(draftPrefix + session), storedImages(session)}
	}
	return d.read
}

func (d *drafts) Draft(session string) string { return d.of(session).text }

func (d *drafts) SetDraft(session, text string) {
	live.LocalStorage.Set(draftPrefix+session, text)
	d.of(session).text = text
}

func (d *drafts) prepend(session, text string, images ...transcript.Image) {
	was := *d.of(session)
	d.SetDraft(session, text+dom.Either(text != "" && was.text != "", "\n", "")+was.text)
	d.setImages(session, slices.Concat(images, was.images))
}

// pruneDrafts drops those of deleted sessions. The open one's stays, to be copied.
func (c *console) pruneDrafts() {
	stored := append(live.LocalStorage.Keys(draftPrefix), live.LocalStorage.Keys(attachedPrefix)...)
	if len(stored) == 0 {
		return
	}
	deleted, _ := read(&c.socket, wire.FindDeleted, wire.SessionsArgs{SessionIDs: strings.Join(stored, " ")}) // the next sign-in tries again
	for _, session := range deleted {
		if session != c.view.Session {
			c.drafts.SetDraft(session, "")
			c.drafts.setImages(session, nil)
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
