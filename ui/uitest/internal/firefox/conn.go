//go:build !js

package firefox

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type params = webdriver.Params

// conn is a BiDi session's socket. An event is handled before any later reply is returned.
type conn struct {
	socket  *websocket.Conn
	ctx     context.Context
	lastID  atomic.Int64
	waiting sync.Map // of chan message, by id
}

type message struct {
	ID             int64
	Method         string
	Params, Result json.RawMessage
	Error, Message string
}

func dial(url string, onEvent func(method string, params json.RawMessage)) (*conn, error) {
	ctx, cancel := context.WithCancelCause(context.Background())
	socket, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		cancel(err)
		return nil, err
	}
	socket.SetReadLimit(-1)
	c := &conn{socket: socket, ctx: ctx}
	go func() {
		for {
			var m message
			if err := wsjson.Read(ctx, socket, &m); err != nil {
				cancel(err)
				return
			}
			if m.Method != "" {
				onEvent(m.Method, m.Params)
			} else if reply, ok := c.waiting.Load(m.ID); ok {
				reply.(chan message) <- m
			}
		}
	}()
	return c, nil
}

func (c *conn) call(method string, in, out any) error {
	ctx, cancel := context.WithTimeout(c.ctx, driver.CallTimeout)
	defer cancel()
	id, reply := c.lastID.Add(1), make(chan message, 1)
	c.waiting.Store(id, reply)
	defer c.waiting.Delete(id)
	if err := wsjson.Write(ctx, c.socket, params{"id": id, "method": method, "params": in}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, context.Cause(ctx))
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		if out == nil {
			return nil
		}
		return json.Unmarshal(m.Result, out)
	}
}

func (c *conn) close() { _ = c.socket.CloseNow() }
