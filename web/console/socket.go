package console

import (
	"context"
	"encoding/json"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/dom"
)

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = time.Second
	// A host that says nothing for two of these counts as gone: one that is suspended
	// keeps its sockets open. One alone can pass while the tab or the computer sleeps.
	silence = wire.Heartbeat + time.Second
)

// socket is the connection to the host. It redials when that drops, but queues
// nothing: a request is sent at once or fails, and is never sent again.
type socket struct {
	onOpen  func()
	onPush  func(wire.Push)
	onClose func()

	ws      app.Value // nil unless open
	dialled time.Time
	// proven is set once the other end has shown that it is the host. Until then it is
	// sent nothing but the handshake, and only its replies are read.
	proven  bool
	effects dom.Effects
	retry   time.Duration
	lastID  int
	waiting map[int]func(wire.Reply)

	// mark is set while signed in. changes are those whose outcome is not yet known,
	// and outlast the connection.
	mark    *wire.Mark
	changes []*change
}

// wsOpen is a WebSocket's readyState after connecting and before closing.
const wsOpen = 1

// start takes over the socket that the page opened while the program downloaded.
func (s *socket) start() {
	ws := app.Window().Get("earlySocket")
	if app.Window().Delete("earlySocket"); !ws.Truthy() || ws.Get("readyState").Int() > wsOpen {
		s.dial()
		return
	}
	// It is no older than the page.
	s.adopt(ws, time.Now().Add(-time.Duration(app.Window().Get("performance").Call("now").Float()*float64(time.Millisecond))))
}

func (s *socket) dial() {
	s.adopt(app.Window().Get("WebSocket").New("ws://"+app.Window().URL().Host+wire.Path), time.Now())
}

func (s *socket) adopt(ws app.Value, dialled time.Time) {
	s.hangUp()
	s.dialled = dialled
	opened := func(app.Event) {
		s.ws, s.waiting = ws, map[int]func(wire.Reply){}
		s.onOpen()
	}
	var watchdog *time.Timer
	silent := false
	watchdog = time.AfterFunc(silence, func() {
		if silent {
			s.redial()
		} else {
			silent = true
			watchdog.Reset(silence)
		}
	})
	s.effects.Add(
		func() { ws.Call("close") },
		func() { watchdog.Stop() },
		dom.Listen(ws, "open", opened),
		dom.Listen(ws, "message", func(e app.Event) {
			silent = false
			watchdog.Reset(silence)
			s.receive(e.Get("data").String())
		}),
		dom.Listen(ws, "close", func(app.Event) { s.redial() }),
	)
	if ws.Get("readyState").Int() == wsOpen {
		opened(app.Event{})
	}
}

func (s *socket) redial() {
	s.retry = min(max(2*s.retry, firstRetry), lastRetry)
	s.dialAfter(s.retry)
	s.onClose()
}

func (s *socket) dialAfter(wait time.Duration) {
	s.hangUp()
	timer := time.AfterFunc(wait, s.dial)
	s.effects.Add(func() { timer.Stop() })
}

// hangUp closes the connection, fails what waits on it, and does not redial.
func (s *socket) hangUp() {
	s.effects.Undo()
	waiting := s.waiting
	s.ws, s.waiting, s.proven, s.mark = nil, nil, false, nil
	for _, done := range waiting {
		done(wire.Reply{Error: errLost})
	}
}

var (
	errLost        = &wire.Error{Code: wire.Unavailable, Message: messages.Text("host.lost")}
	errUnreachable = &wire.Error{Code: wire.Unavailable, Message: messages.Text("host.unreachable")}
)

func (s *socket) receive(text string) {
	var push wire.Push
	if err := json.Unmarshal([]byte(text), &push); err != nil {
		app.Log("unreadable message from the host:", err)
		s.redial()
		return
	}
	if s.proven {
		s.onPush(push)
	}
	for _, reply := range push.Replies {
		if done := s.waiting[reply.ID]; done != nil {
			delete(s.waiting, reply.ID)
			done(reply)
		}
	}
}

// notify sends a request that needs no answer, if there is a connection.
func (s *socket) notify(request wire.Request) {
	if s.proven || request.Hello != nil {
		s.ws.Call("send", string(wire.Encode(request)))
	}
}

// request calls done exactly once.
func (s *socket) request(request wire.Request, done func(wire.Reply)) (id int) {
	if !s.proven && request.Hello == nil {
		done(wire.Reply{Error: errUnreachable})
		return 0
	}
	s.lastID++
	request.ID = s.lastID
	s.waiting[request.ID] = done
	s.notify(request)
	return request.ID
}

// call blocks until the host answers, or the connection drops. If ctx ends first it
// asks the host to drop the request, which the host then answers.
func (s *socket) call(ctx context.Context, request wire.Request) wire.Reply {
	replies := make(chan wire.Reply, 1)
	id := s.request(request, func(reply wire.Reply) { replies <- reply })
	select {
	case reply := <-replies:
		return reply
	case <-ctx.Done():
		s.notify(wire.Request{Cancel: id})
		return <-replies
	}
}

// read calls an operation that changes nothing.
func read[A, R any](s *socket, operation wire.Operation[A, R], args A) (result R, err error) {
	err = decode(s.call(context.Background(), operation.Call(args)), &result)
	return result, err
}

// decode returns a reply's error, or puts its result in result, unless that is nil.
func decode(reply wire.Reply, result any) error {
	switch {
	case reply.Error != nil:
		return reply.Error
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result, result)
}
