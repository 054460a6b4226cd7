//go:build !js

package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

// serveSocket runs one connection, from the upgrade to its end.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	// Other routes take a request with no Origin. A page's socket always has one.
	if r.Header.Get("Origin") == "" {
		http.Error(w, "The socket is for the console's own page.", http.StatusForbidden)
		return
	}
	if !s.join() {
		http.Error(w, "Interlock is stopping.", http.StatusServiceUnavailable)
		return
	}
	defer s.connections.Done()
	if !take(s.strangers) {
		http.Error(w, "Too many connections have yet to sign in.", http.StatusServiceUnavailable)
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		<-s.strangers
		return
	}
	defer func() { _ = socket.CloseNow() }() // it may be closed already

	t := s.greet(socket)
	<-s.strangers
	if t != nil {
		defer func() { <-s.tabs }()
		socket.SetReadLimit(limits.MessageBytes)
		t.serve(s.open)
	}
}

func (s *Server) join() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open.Err() != nil {
		return false
	}
	s.connections.Add(1)
	return true
}

// take claims a place in a semaphore, without waiting.
func take(places chan struct{}) bool {
	select {
	case places <- struct{}{}:
		return true
	default:
		return false
	}
}

// greet reads the hello, and returns a tab that holds a place in s.tabs, or nil.
func (s *Server) greet(socket *websocket.Conn) *tab {
	ctx, cancel := context.WithTimeout(s.open, limits.HelloTimeout)
	defer cancel()
	socket.SetReadLimit(limits.HelloBytes)
	var request wire.Request
	if err := wsjson.Read(ctx, socket, &request); err != nil {
		return nil
	}
	browser, welcome, err := s.admit(request.Hello)
	if err != nil {
		if wsjson.Write(ctx, socket, wire.Push{Replies: []wire.Reply{replyTo(request.ID, nil, err)}}) == nil {
			_ = socket.Close(websocket.StatusPolicyViolation, "refused") // the reply has said why
		}
		return nil
	}
	t := newTab(s, socket, browser, request.Hello.View)
	t.reply(ctx, request.ID, wire.Encode(welcome), nil)
	return t
}

func (s *Server) admit(hello *wire.Hello) (signin.Hash, wire.Welcome, error) {
	switch {
	case hello == nil:
		return "", wire.Welcome{}, refuse(wire.SignedOut, "signedOut")
	case hello.Release != s.Site.Release():
		return "", wire.Welcome{}, refuse(wire.Outdated, "outdated")
	case !take(s.tabs):
		return "", wire.Welcome{}, refuse(control.LimitExceeded, "limit.tabs", "Max", strconv.Itoa(limits.Tabs))
	}
	browser, secret, err := s.Keys.SignIn(hello.Secret, hello.Key)
	if errors.Is(err, signin.ErrSignedOut) {
		<-s.tabs
		return "", wire.Welcome{}, refuse(wire.SignedOut, "signedOut")
	} else if err != nil {
		s.Log.Error("cannot store a browser's sign-in, so it may not outlast this run", "error", err)
	}
	return browser, wire.Welcome{Secret: secret}, nil
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}

func replyTo(id int, result json.RawMessage, err error) wire.Reply {
	if err != nil {
		return wire.Reply{ID: id, Error: &wire.Error{Code: string(control.CodeOf(err)), Message: locales.TextOf(err)}}
	}
	return wire.Reply{ID: id, Result: result}
}
