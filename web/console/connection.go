package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/web/live"
)

// link is how the page stands with the host. Only online unlocks its controls.
type link int

const (
	connecting link = iota
	online
	offline
	signedOut
	outdated
)

func (c *console) onPush(push wire.Push) {
	if push.Host == nil && push.State == nil && push.List == nil && push.Transcript == nil {
		return
	}
	c.dispatch(func() {
		// As a reply streams, nothing else has to be drawn.
		if t := push.Transcript; push.Host == nil && push.State == nil && push.List == nil && t.Session == c.window.Session && t.Total == c.window.Total {
			c.streamed++
		} else {
			c.updates++
		}
		c.apply(push)
		if newest := c.state.Session; c.view.Session == "" && c.state.For == "" && newest != nil {
			c.state.For = newest.ID // as the host takes it, with no further push
			c.open(newest.ID, "replaceState")
		}
	})
}

// onClose leaves the sign-in form in place, unless a link is being tried.
func (c *console) onClose() {
	c.update(func() {
		if c.link != signedOut || c.key != "" {
			c.link = offline
		}
	})
}

// onStorage follows what another tab has stored.
func (c *console) onStorage() {
	c.applyPreferences()
	c.drafts.read = nil
	if c.link == signedOut && live.LocalStorage.Get(secretKey) != "" {
		c.socket.dial()
	}
}

// banner says why the page is locked, or that a reload would sign it out.
// It is always there, for screen readers to watch.
func (c *console) banner(t locales.Messages) app.UI {
	var parts []app.UI
	switch c.link {
	case offline:
		parts = []app.UI{icon.Problem.UI(), dom.Text(c.offlineAdvice().In(c.locale.Lang))}
	case outdated:
		advice := locales.Join(
			messages.Text(dom.Either(live.LocalStorage.InMemory(draftPrefix+c.view.Session), "host.outdated.draftLost", "host.outdated")),
			dom.Either(signInIsUnsaved(), messages.Text("signIn.again"), nil),
		)
		parts = []app.UI{icon.Info.UI(), dom.Text(advice.In(c.locale.Lang)), &primitives.Button{Label: t.Get("host.reload"), OnClick: c.onReload}}
	case online:
		if signInIsUnsaved() {
			parts = []app.UI{icon.Info.UI(), dom.Text(t.Get("signIn.unsaved"))}
		}
	case connecting, signedOut:
	}
	return app.Div().Class("banner").Aria("live", "polite").Role("status").Body(parts...)
}

func (c *console) offlineAdvice() locales.Text {
	return locales.Join(messages.Text("host.offline"), dom.Either(len(c.socket.changes) > 0, messages.Text("host.pending"), nil))
}

// offlineNotice is the banner for a dialog, which covers the page's own.
func (c *console) offlineNotice() string {
	return dom.Either(c.link == offline, c.offlineAdvice().In(c.locale.Lang), "")
}

// onReload takes along a sign-in key that the stale page could not use.
func (c *console) onReload(ctx app.Context, _ app.Event) {
	if c.key != "" {
		setAddress("replaceState", sessionPath(c.view.Session)+"#"+wire.KeyParam+"="+c.key)
	}
	ctx.Reload()
}
