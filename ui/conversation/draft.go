package conversation

import (
	"slices"

	"github.com/interlock/interlock/ui/dom"
)

// Drafts keeps what has been typed in each session and not sent. A [Composer] writes
// it at each key, and shows any other change to it at its next render.
type Drafts interface {
	Draft(session string) string
	SetDraft(session, text string)
}

type draftMap map[string]string

func (m draftMap) Draft(session string) string   { return m[session] }
func (m draftMap) SetDraft(session, text string) { m[session] = text }

func (c *Composer) drafts() Drafts { return dom.Either[Drafts](c.Drafts != nil, c.Drafts, c.own) }

func (c *Composer) draft() string { return c.field().Get("value").String() }

func (c *Composer) setDraft(text string) {
	dom.SetValue(c.field(), text)
	c.keepDraft()
}

func (c *Composer) keepDraft() {
	if text := c.walk.draft(c.draft()); text != c.kept && c.showing != "" {
		c.kept = text
		c.drafts().SetDraft(c.showing, text)
	}
}

// showDraft brings the text area up to date with its session's draft.
func (c *Composer) showDraft() {
	switch {
	case c.SessionID != c.showing:
		// What was typed while there was no session goes to the next one.
		typed := dom.Either(c.showing == "", c.draft(), "")
		c.keepDraft()
		c.showing, c.kept = c.SessionID, c.drafts().Draft(c.SessionID)
		c.walk, c.edits, c.awaitsImages = nil, nil, false
		c.setDraft(joinDrafts(c.kept, typed))
	case c.showing != "" && c.drafts().Draft(c.showing) != c.kept:
		c.kept, c.walk = c.drafts().Draft(c.showing), nil
		c.setDraft(c.kept)
	}
}

// giveBack puts a message that was not sent ahead of what has been typed since.
func (c *Composer) giveBack(m *outgoing) {
	if len(m.images) > 0 && c.Images != nil {
		c.Images.SetAttached(m.session, slices.Concat(m.images, c.attached(m.session)))
	}
	if m.session == c.showing {
		since := c.walk.draft(c.draft())
		c.walk = nil
		c.setDraft(joinDrafts(m.text, since))
	} else {
		c.drafts().SetDraft(m.session, joinDrafts(m.text, c.drafts().Draft(m.session)))
	}
}

func joinDrafts(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n" + second
}
