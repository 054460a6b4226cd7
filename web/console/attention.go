package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/web/live"
)

func (c *console) attention() app.UI {
	var needs []sessions.Need
	for _, need := range c.state.Needs {
		needs = append(needs, sessions.Need(need))
	}
	if prompt := c.state.Consent; prompt != nil {
		needs = append(needs, sessions.Need{Waiting: true, Event: prompt.ID})
	}
	title := "Interlock"
	if session, found := c.session(c.view.Session); found {
		title = sessions.Title(session.Title, c.locale) + " · " + title
	}
	return &sessions.Attention{
		Needs: needs, Stale: c.locked() || c.state.DefaultRevision == 0, Title: title, Current: c.view.Session,
		Notify: c.notify, Locale: c.locale, OnOpen: c.onOpenSession,
	}
}

// neededElsewhere is for a phone, where the sidebar is out of sight.
func (c *console) neededElsewhere() bool {
	needs := c.state.Needs
	return !c.locked() && (len(needs) > 1 || len(needs) == 1 && needs[0].Session != c.view.Session)
}

// watch tells the host whether the user is looking. It changes nothing that is drawn.
func (c *console) watch() {
	if watching := dom.InFront(); watching != c.view.Watching {
		c.view.Watching = watching
		c.sendView()
	}
}

func (c *console) notifyRow() app.UI {
	return &sessions.NotifyRow{On: c.notify, Locale: c.locale, OnChange: func(on bool) {
		live.LocalStorage.Set(notifyKey, dom.Flag(on))
		c.update(c.applyPreferences)
	}}
}
