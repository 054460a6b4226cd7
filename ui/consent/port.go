package consent

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Call is one call from a panel. Nothing in it says who is calling.
type Call struct {
	// List asks for the operations. Otherwise Body is the request, unparsed.
	List bool
	Body string
	// Oversize stands in for a Body that was too long to read.
	Oversize bool
}

// Refusal is the error that a panel's promise rejects with.
type Refusal struct {
	Code    string
	Message string
}

const (
	// callsAtOnce keeps a flood from queueing ahead of the user's own requests.
	callsAtOnce = 16
	// callsWaiting is how many more may wait their turn before the port is cut.
	callsWaiting = 20_000
)

// serve relays the calls that arrive on a port, until undone.
func serve(port app.Value, maxBody int, relay func(context.Context, Call) (string, *Refusal)) (undo func()) {
	ctx, cancel := context.WithCancel(context.Background())
	messages := make(chan app.Value, callsWaiting)
	answer := func(message app.Value) {
		reply := map[string]any{"id": message.Get("id")}
		if result, refusal := relay(ctx, readCall(message, maxBody)); refusal != nil {
			reply["error"] = map[string]any{"code": refusal.Code, "message": refusal.Message}
		} else {
			reply["result"] = result
		}
		port.Call("postMessage", reply)
	}
	for range callsAtOnce {
		go func() {
			for message := range messages {
				if ctx.Err() == nil {
					answer(message)
				}
			}
		}()
	}

	var effects dom.Effects
	effects.Add(cancel, func() { close(messages) }, func() { port.Call("close") }, dom.Listen(port, "message", func(e app.Event) {
		if e.Get("data").Equal(app.ValueOf("interlock:gone")) {
			effects.Undo()
			return
		}
		select {
		case messages <- box(e.Get("data")):
		default:
			effects.Undo()
		}
	}))
	port.Call("start")
	return effects.Undo
}

// readCall takes whatever a plugin posted. What is not a call becomes an empty
// one, which the host refuses and audits.
func readCall(message app.Value, maxBody int) Call {
	if message.Get("list").Equal(app.ValueOf(true)) {
		return Call{List: true}
	}
	boxed := box(message.Get("body"))
	if !boxed.InstanceOf(app.Window().Get("String")) {
		return Call{}
	}
	// A string has at least as many UTF-8 bytes as UTF-16 units.
	if boxed.Length() <= maxBody {
		if body := boxed.Call("valueOf").String(); len(body) <= maxBody {
			return Call{Body: body}
		}
	}
	return Call{Oversize: true}
}

// box makes an object of any value. syscall/js panics when asked the type of a
// BigInt, or for a property of anything else that is not one.
func box(value app.Value) app.Value { return app.Window().Get("Object").Invoke(value) }
