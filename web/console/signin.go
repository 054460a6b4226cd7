package console

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/web/live"
)

// hello has the other end prove that it is the host, before it is offered anything.
func (c *console) hello() {
	s := &c.socket
	handshake := wire.Handshake{
		Origin: app.Window().Get("origin").String(),
		Hello:  wire.Hello{Release: dom.Document().Get("documentElement").Call("getAttribute", "data-release").String(), Nonce: rand.Text()},
	}
	s.request(wire.Request{Hello: &handshake.Hello}, func(reply wire.Reply) {
		switch {
		case reply.Error == errLost:
		case decode(reply, &handshake.Challenge) != nil || handshake.Challenge.Age < time.Since(s.dialled):
			s.redial()
		default:
			c.offer(handshake)
		}
	})
}

func (c *console) offer(handshake wire.Handshake) {
	s, key, offer := &c.socket, c.key, wire.SignIn{View: c.view}
	if secret := live.LocalStorage.Get(secretKey); handshake.Proves(secret) {
		offer.Secret, s.proven = handshake.Mask(secret), true
	}
	if handshake.Proves(key) {
		offer.Key, s.proven = handshake.Mask(key), true
	}
	if !s.proven {
		c.signOut(key != "")
		return
	}
	s.request(wire.Request{SignIn: &offer}, func(reply wire.Reply) {
		var welcome wire.Welcome
		switch err := decode(reply, &welcome); {
		case err == nil:
			c.welcomed(welcome)
		case hasCode(err, wire.Outdated):
			s.hangUp()
			s.giveUp()
			c.update(func() { c.link = outdated })
		case hasCode(err, wire.SignedOut):
			c.signOut(key != "")
		case reply.Error != errLost:
			c.update(func() { c.problem = err })
		}
	})
}

func (c *console) welcomed(welcome wire.Welcome) {
	if welcome.Secret != "" {
		live.LocalStorage.Set(secretKey, welcome.Secret)
	}
	c.socket.signedIn(welcome.Mark)
	c.update(func() { c.link, c.key, c.problem = online, "", nil })
	c.adoptOutbox()
	go c.pruneDrafts()
}

// signOut keeps the secret and goes on trying it, since what does not know it may not
// be the host.
func (c *console) signOut(keyRefused bool) {
	c.socket.hangUp()
	c.socket.giveUp()
	if live.LocalStorage.Get(secretKey) != "" {
		c.socket.dialAfter(wire.Heartbeat)
	}
	c.update(func() {
		if c.link != signedOut {
			c.link, c.model, c.settingsOpen, c.problem = signedOut, model{}, false, nil
		}
		if keyRefused {
			c.key, c.problem = "", messages.Text("signIn.refused").Err()
		}
	})
}

// signInIsUnsaved reports whether this tab alone has its secret, and loses it on a reload.
func signInIsUnsaved() bool { return live.LocalStorage.InMemory(secretKey) }

// signIn takes a pasted link, since an installed app has no address bar.
func (c *console) signIn(t locales.Messages) app.UI {
	return emptyState(icon.Shield, t.Get("signIn.title"), t.Get("signIn.how"),
		app.Elem("form").Class("sign-in").Attr("method", "dialog").OnSubmit(c.onSignIn).Body(
			app.Elem("input").Class("il-input").Attr("type", "password").Attr("name", "link").Attr("autocomplete", "off").Attr("required", "true").
				Attr("placeholder", t.Get("signIn.link")).Aria("label", t.Get("signIn.link")).Aria("invalid", dom.Flag(c.problem != nil)),
			&primitives.Button{Label: t.Get("signIn.submit"), Variant: primitives.Primary, Submit: true},
			primitives.Problem(t.Error(c.problem)),
		),
	)
}

func (c *console) onSignIn(ctx app.Context, _ app.Event) {
	pasted := ctx.JSSrc().Get("link").Get("value").String()
	if _, key, isLink := strings.Cut(pasted, "#"+wire.KeyParam+"="); isLink {
		pasted = key
	}
	// What a terminal's selection takes along after the link is no part of it.
	key, _, _ := strings.Cut(strings.TrimSpace(pasted), " ")
	if c.key, c.problem = key, nil; key == "" {
		c.problem = messages.Text("signIn.refused").Err()
		return
	}
	c.socket.dial()
}
