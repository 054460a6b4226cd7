//go:build !js

package server

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/catalog"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/internal/wire"
)

// replyBacklog is how many replies wait for the writer before their makers do.
const replyBacklog = 16

// tab is one signed-in connection.
type tab struct {
	server  *Server
	socket  *websocket.Conn
	browser signin.Hash

	// The reader hands the writer these three.
	view    atomic.Pointer[wire.View]
	moved   chan struct{}
	replies chan wire.Reply

	// background counts the goroutines that end with the connection.
	background sync.WaitGroup
	queries    chan struct{}
	unsaved    chan struct{}
	relay      relay
	// unwatch is the reader's own.
	unwatch func()
}

func newTab(s *Server, socket *websocket.Conn, browser signin.Hash, view wire.View) *tab {
	t := &tab{
		server: s, socket: socket, browser: browser,
		moved: make(chan struct{}, 1), replies: make(chan wire.Reply, replyBacklog), queries: make(chan struct{}, replyBacklog),
		unsaved: make(chan struct{}, limits.UnsavedCalls),
	}
	t.unwatch = func() {}
	t.look(view)
	return t
}

func (t *tab) look(view wire.View) {
	t.view.Store(&view)
	was := t.unwatch
	if t.unwatch = func() {}; view.Watching {
		t.unwatch = t.server.Host.Watch(view.Session)
	}
	was() // only now, so that no turn can end between the two
}

// serve reads requests until the connection ends or its browser is signed out.
func (t *tab) serve(ctx context.Context) {
	ctx, end := context.WithCancel(ctx)
	defer t.background.Wait()
	defer func() { t.unwatch() }()
	defer end()
	watcher, stop := t.server.Changes.Watch()
	defer stop()
	t.background.Go(func() {
		defer end()
		t.write(ctx, watcher)
	})
	for {
		var request wire.Request
		if err := wsjson.Read(ctx, t.socket, &request); err != nil || !t.server.Keys.SignedIn(t.browser) {
			return
		}
		t.handle(ctx, request)
	}
}

// answer ends one request.
type answer func(result json.RawMessage, err error)

func (t *tab) handle(ctx context.Context, request wire.Request) {
	reply := func(result json.RawMessage, err error) { t.reply(ctx, request.ID, result, err) }
	if request.Once == "" || request.Plugin != nil || request.Audit != nil {
		t.carryOut(ctx, request, reply)
		return
	}
	known, fresh := t.server.ledger.claim(request.Once)
	if fresh {
		t.carryOut(ctx, request, func(result json.RawMessage, err error) {
			known.settle(result, err)
			reply(result, err)
		})
		return
	}
	t.background.Go(func() {
		select {
		case <-known.done:
			reply(known.result, known.err)
		case <-ctx.Done():
		}
	})
}

func (t *tab) carryOut(ctx context.Context, request wire.Request, reply answer) {
	var err error
	switch s := t.server; {
	case request.Outcome != nil:
		err = s.ledger.absent(*request.Outcome)
	case request.Plugin != nil:
		t.relayCall(ctx, request.ID, *request.Plugin)
		return
	case request.Audit != nil:
		t.queryAudit(ctx, request)
		return
	case request.View != nil:
		t.look(*request.View)
		take(t.moved)
	case request.Invoke != nil:
		t.invoke(ctx, *request.Invoke, reply)
		return
	case request.Command != nil:
		// Every other spelling is the console's to resolve, and to put behind the gate.
		if name, duration, ok := s.Host.Info().Presets.ParseCommand(request.Command.Line); ok {
			call := wire.ConfigureSession.Call(wire.ConfigureArgs{SessionID: request.Command.SessionID, Preset: name, Duration: string(duration)})
			t.invoke(ctx, *call.Invoke, reply)
			return
		}
		err = refuse(control.InvalidParams, "command.unknown")
	case request.Answer != nil:
		s.Consent.Answer(*request.Answer)
	case request.Grant != nil:
		err = s.Plugins.Set(*request.Grant)
	case request.Cancel != 0:
		t.relay.cancel(request.Cancel)
	case request.SignOutOthers:
		err = t.signOutOthers()
	default:
		err = refuse(control.InvalidParams, "request.unknown")
	}
	reply(nil, err)
}

func (t *tab) reply(ctx context.Context, id int, result json.RawMessage, err error) {
	if id != 0 {
		select {
		case t.replies <- replyTo(id, result, err):
		case <-ctx.Done():
		}
	}
}

// invoke returns once the call is over, or waits only for the disk. So a Stop or a
// lowering that follows it is not held up by its sync.
func (t *tab) invoke(connection context.Context, call wire.Invoke, reply answer) {
	t.unsaved <- struct{}{}
	placed := make(chan struct{})
	next := sync.OnceFunc(func() { close(placed) })
	t.background.Go(func() {
		defer func() { <-t.unsaved }()
		defer next()
		reply(t.server.Gateway.Invoke(host.OnPlaced(connection, next), control.User, control.Request{Operation: call.Operation, Args: call.Args}))
	})
	<-placed
}

func (t *tab) queryAudit(ctx context.Context, request wire.Request) {
	t.queries <- struct{}{}
	t.background.Go(func() {
		defer func() { <-t.queries }()
		page, err := t.server.Audit.Query(*request.Audit)
		if err != nil {
			err = refuse(control.StorageFailed, "audit.unreadable", "Cause", err.Error())
		}
		catalog.Explain(t.server.Host, &page)
		t.reply(ctx, request.ID, wire.Encode(page), err)
	})
}

func (t *tab) signOutOthers() error {
	s := t.server
	err := s.Keys.SignOutOthers(t.browser)
	s.Changes.Notify()
	s.SignedOut()
	if err != nil {
		return &control.Error{Code: control.StorageFailed, Message: messages.Text("signOut.unsaved", "Cause", err.Error()), InEffect: true}
	}
	return nil
}
