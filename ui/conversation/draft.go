package conversation

import "github.com/interlock/interlock/ui/dom"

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
	if text := c.draft(); text != c.kept && c.showing != "" {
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
		c.showing, c.recall, c.kept = c.SessionID, "", c.drafts().Draft(c.SessionID)
		c.setDraft(joinDrafts(c.kept, typed))
	case c.showing != "" && c.drafts().Draft(c.showing) != c.kept:
		c.kept = c.drafts().Draft(c.showing)
		c.setDraft(c.kept)
	}
}

// giveBack puts a message that was not sent ahead of what has been typed since.
func (c *Composer) giveBack(session, text string) {
	if session == c.showing {
		c.setDraft(joinDrafts(text, c.draft()))
	} else {
		c.drafts().SetDraft(session, joinDrafts(text, c.drafts().Draft(session)))
	}
}

func joinDrafts(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n" + second
}
