//go:build !js

package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/coder/websocket"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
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

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}

func replyTo(id int, result json.RawMessage, err error) wire.Reply {
	if err != nil {
		failure, ok := errors.AsType[*control.Error](err)
		return wire.Reply{ID: id, Error: &wire.Error{Code: string(control.CodeOf(err)), Message: locales.TextOf(err), InEffect: ok && failure.InEffect}}
	}
	return wire.Reply{ID: id, Result: result}
}
