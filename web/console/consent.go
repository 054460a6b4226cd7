package console

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/dom"
)

// prompts is what this tab knows of the host's consent prompts, beyond its State.
type prompts struct {
	// expires is on this page's monotonic clock.
	expires time.Time
	// shown is the id of the last one, and notice says why it went with no answer.
	shown  int
	notice *wire.Lapsed
}

func (p *prompts) apply(push wire.Push) {
	if lapsed := push.State.Lapsed; lapsed != nil && lapsed.ID == p.shown {
		p.shown, p.notice = 0, lapsed
	}
	if asked := push.State.Consent; asked != nil {
		p.shown, p.expires = asked.ID, time.Now().Add(push.ConsentLeft)
	}
}

func (c *console) consentPrompt() app.UI {
	asked := c.state.Consent
	switch {
	case asked == nil && c.prompts.notice != nil:
		return consent.Notice(c.prompts.notice.Notice.In(c.locale.Lang), c.locale, func() { c.prompts.notice = nil })
	case asked == nil || c.locked():
		return dom.Slot(nil)
	}
	return &consent.Prompt{
		ID:       asked.ID,
		Question: asked.Prompt,
		Expires:  c.prompts.expires,
		Locale:   c.locale,
		OnAnswer: func(answer consent.Answer) {
			c.prompts.notice = nil // it was about an earlier one
			c.socket.notify(wire.Request{Answer: &wire.Answer{
				Prompt: asked.ID, Revision: asked.Prompt.Revision, Allow: answer.Allow, Acknowledged: answer.Acknowledged,
			}})
		},
		OnRead: func() {
			c.update(func() {
				c.settingsOpen = false
				hideSidebar()
				c.open(asked.Prompt.ReadIn, dom.Either(c.view.Session == asked.Prompt.ReadIn, "replaceState", "pushState"))
			})
		},
	}
}

func (c *console) mcpSecret() app.UI {
	return dom.When(c.host.OwnMCPSecret, func() app.UI {
		return &consent.MCPSecret{Locked: c.locked(), Locale: c.locale, Replace: func() (string, error) {
			return invoke(&c.socket, wire.ReplaceMCPSecret, wire.None{})
		}}
	})
}
