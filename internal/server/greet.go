//go:build !js

package server

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/internal/wire"
)

// greet proves the host and signs the browser in. It returns a tab that holds a place
// in s.tabs, or nil.
func (s *Server) greet(socket *websocket.Conn) *tab {
	ctx, cancel := context.WithTimeout(s.open, limits.HelloTimeout)
	defer cancel()
	socket.SetReadLimit(limits.HelloBytes)
	var first, second wire.Request
	send := func(reply wire.Reply) bool {
		return wsjson.Write(ctx, socket, wire.Push{Replies: []wire.Reply{reply}}) == nil
	}
	turnAway := func(id int, err error) *tab {
		if send(replyTo(id, nil, err)) {
			_ = socket.Close(websocket.StatusPolicyViolation, "refused") // the reply has said why
		}
		return nil
	}

	switch {
	case wsjson.Read(ctx, socket, &first) != nil:
		return nil
	case first.Hello == nil:
		return turnAway(first.ID, refuse(wire.SignedOut, "signedOut"))
	case first.Hello.Nonce == "":
		return turnAway(first.ID, refuse(wire.Outdated, "outdated"))
	}
	hashes := s.Keys.Hashes()
	handshake := wire.Handshake{Origin: s.Listener.Origin(), Hello: *first.Hello, Challenge: wire.Challenge{Nonce: rand.Text(), Age: time.Since(s.started)}}
	for _, hash := range hashes {
		handshake.Challenge.Proofs = append(handshake.Challenge.Proofs, handshake.Proof(hash))
	}
	if !send(replyTo(first.ID, wire.Encode(handshake.Challenge), nil)) || wsjson.Read(ctx, socket, &second) != nil {
		return nil
	}

	browser, secret, err := s.admit(handshake, hashes, second.SignIn)
	if err != nil {
		return turnAway(second.ID, err)
	}
	t := newTab(s, socket, browser, second.SignIn.View)
	t.reply(ctx, second.ID, wire.Encode(wire.Welcome{Secret: secret, Mark: s.ledger.mark()}), nil)
	return t
}

// admit checks the release first, so that a stale page does not use up a single-use key.
func (s *Server) admit(handshake wire.Handshake, hashes []string, offer *wire.SignIn) (browser signin.Hash, newSecret string, err error) {
	switch {
	case offer == nil:
		return "", "", refuse(wire.SignedOut, "signedOut")
	case handshake.Hello.Release != s.Site.Release():
		return "", "", refuse(wire.Outdated, "outdated")
	case !take(s.tabs):
		return "", "", refuse(control.LimitExceeded, "limit.tabs", "Max", strconv.Itoa(limits.Tabs))
	}
	browser, newSecret, err = s.Keys.SignIn(handshake.Unmask(offer.Secret, hashes), handshake.Unmask(offer.Key, hashes))
	if errors.Is(err, signin.ErrSignedOut) {
		<-s.tabs
		return "", "", refuse(wire.SignedOut, "signedOut")
	} else if err != nil {
		s.Log.Error("cannot store a browser's sign-in, so it may not outlast this run", "error", err)
	}
	return browser, newSecret, nil
}
