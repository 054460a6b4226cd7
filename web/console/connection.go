package console

import (
	"encoding/json"
	"strings"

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

func (c *console) hello() {
	key := c.key
	c.socket.request(wire.Request{Hello: &wire.Hello{
		Release: dom.Document().Get("documentElement").Call("getAttribute", "data-release").String(),
		Secret:  live.LocalStorage.Get(secretKey),
		Key:     key,
		View:    c.view,
	}}, func(reply wire.Reply) {
		var welcome wire.Welcome
		switch {
		case reply.Error == nil:
			if json.Unmarshal(reply.Result, &welcome) == nil && welcome.Secret != "" {
				live.LocalStorage.Set(secretKey, welcome.Secret)
			}
			c.update(func() { c.link, c.key, c.problem = online, "", nil })
		case reply.Error.Code == wire.Outdated:
			c.socket.hangUp()
			c.update(c.outdate)
		case reply.Error.Code == wire.SignedOut:
			c.socket.hangUp()
			c.update(func() { c.signOut(key != "") })
		default:
			c.update(func() { c.problem = reply.Error })
		}
	})
}

func (c *console) outdate() {
	c.link = outdated
	if c.early == nil { // before that, the saved draft has yet to be restored
		saveDraft()
	}
}

// signInIsUnsaved reports whether this tab alone has its secret, and loses it on a reload.
func signInIsUnsaved() bool { return live.LocalStorage.InMemory(secretKey) }

func (c *console) signOut(keyRefused bool) {
	c.link, c.key, c.model, c.settingsOpen, c.problem = signedOut, "", model{}, false, nil
	if keyRefused {
		c.problem = messages.Text("signIn.refused").Err()
	}
}

func (c *console) onPush(push wire.Push) {
	if push.Host == nil && push.State == nil && push.List == nil && push.Transcript == nil {
		return
	}
	c.update(func() {
		c.apply(push)
		if newest := c.state.Session; c.view.Session == "" && c.state.For == "" && newest != nil {
			c.open(newest.ID, "replaceState")
		}
	})
}

func (c *console) onClose() { c.update(func() { c.link = offline }) }

// onStorage follows what another tab has stored.
func (c *console) onStorage() {
	c.applyPreferences()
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
		parts = []app.UI{icon.Problem.UI(), dom.Text(t.Get("host.offline"))}
	case outdated:
		advice := locales.Join(
			messages.Text(dom.Either(live.SessionStorage.InMemory(draftKey), "host.outdated.draftLost", "host.outdated")),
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

// onReload takes along a sign-in key that the stale page could not use.
func (c *console) onReload(ctx app.Context, _ app.Event) {
	if c.key != "" {
		setAddress("replaceState", sessionPath(c.view.Session)+"#"+wire.KeyParam+"="+c.key)
	}
	ctx.Reload()
}

// signIn takes a pasted link, since an installed app has no address bar.
func (c *console) signIn(t locales.Messages) app.UI {
	return emptyState(icon.Shield, t.Get("signIn.title"), t.Get("signIn.how"),
		app.Elem("form").Class("sign-in").Attr("method", "dialog").OnSubmit(c.onSignIn).Body(
			app.Elem("input").Class("il-input").Attr("type", "password").Attr("name", "link").Attr("autocomplete", "off").Attr("required", "true").
				Attr("placeholder", t.Get("signIn.link")).Aria("label", t.Get("signIn.link")),
			&primitives.Button{Label: t.Get("signIn.submit"), Variant: primitives.Primary, Submit: true},
		),
	)
}

func (c *console) onSignIn(ctx app.Context, _ app.Event) {
	pasted := strings.TrimSpace(ctx.JSSrc().Get("link").Get("value").String())
	if _, key, isLink := strings.Cut(pasted, "#"+wire.KeyParam+"="); isLink {
		pasted = key
	}
	c.key = pasted
	c.socket.dial()
}
