package console

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/dom"
)

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = time.Second
)

// socket is the connection to the host. It redials when that drops, but queues
// nothing: a request is sent at once or fails, and is never sent again.
type socket struct {
	onOpen  func()
	onPush  func(wire.Push)
	onClose func()

	ws      app.Value // nil unless open
	effects dom.Effects
	retry   time.Duration
	lastID  int
	waiting map[int]func(wire.Reply)
}

func (s *socket) dial() {
	s.hangUp()
	ws := app.Window().Get("WebSocket").New("ws://" + app.Window().URL().Host + wire.Path)
	s.effects.Add(
		func() { ws.Call("close") },
		dom.Listen(ws, "open", func(app.Event) {
			s.ws, s.waiting = ws, map[int]func(wire.Reply){}
			s.onOpen()
		}),
		dom.Listen(ws, "message", func(e app.Event) { s.receive(e.Get("data").String()) }),
		dom.Listen(ws, "close", func(app.Event) { s.redial() }),
	)
}

func (s *socket) redial() {
	s.hangUp()
	s.retry = min(max(2*s.retry, firstRetry), lastRetry)
	timer := time.AfterFunc(s.retry, s.dial)
	s.effects.Add(func() { timer.Stop() })
	s.onClose()
}

// hangUp closes the connection, fails what waits on it, and does not redial.
func (s *socket) hangUp() {
	s.effects.Undo()
	waiting := s.waiting
	s.ws, s.waiting = nil, nil
	for _, done := range waiting {
		done(unavailable("host.lost"))
	}
}

func unavailable(message string) wire.Reply {
	return wire.Reply{Error: &wire.Error{Code: "UNAVAILABLE", Message: messages.Text(message)}}
}

func (s *socket) receive(text string) {
	var push wire.Push
	if err := json.Unmarshal([]byte(text), &push); err != nil {
		app.Log("unreadable message from the host:", err)
		s.redial()
		return
	}
	s.retry = 0
	s.onPush(push)
	for _, reply := range push.Replies {
		if done := s.waiting[reply.ID]; done != nil {
			delete(s.waiting, reply.ID)
			done(reply)
		}
	}
}

// notify sends a request that needs no answer, if there is a connection.
func (s *socket) notify(request wire.Request) {
	if s.ws == nil {
		return
	}
	s.ws.Call("send", string(wire.Encode(request)))
}

// request calls done exactly once.
func (s *socket) request(request wire.Request, done func(wire.Reply)) (id int) {
	if s.ws == nil {
		done(unavailable("host.unreachable"))
		return 0
	}
	s.lastID++
	request.ID = s.lastID
	s.waiting[request.ID] = done
	s.notify(request)
	return request.ID
}

// call blocks until the host answers. If ctx ends first it asks the host to drop
// the request, which the host then answers.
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

// do is call for a request of the user's own. It decodes the result into result,
// unless that is nil.
func (s *socket) do(request wire.Request, result any) error {
	// Far past the limit the host would hang up, with no chance to say why.
	if request.Invoke != nil && len(request.Invoke.Args) > ask.MaxRequestBytes {
		return messages.Text("host.tooLong", "MiB", strconv.Itoa(ask.MaxRequestBytes>>20)).Err()
	}
	reply := s.call(context.Background(), request)
	switch {
	case reply.Error != nil:
		return reply.Error
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result, result)
}

// invoke is do for an operation whose result is wanted.
func invoke[A, R any](s *socket, operation wire.Operation[A, R], args A) (result R, err error) {
	err = s.do(operation.Call(args), &result)
	return result, err
}
