package uitest

import (
	"encoding/json"
	"errors"
	"syscall/js"
	"testing"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// remote is the tab that the spec itself runs in, as the host drives it.
type remote struct{}

var errOwnTab = errors.New("a spec lives in its page and cannot leave it: use NewBrowser, from a test on the host")

func ownTab(testing.TB) driver.Tab { return remote{} }

func (remote) Navigate(string) error { return errOwnTab }
func (remote) Close() error          { return errOwnTab }
func (remote) Query(q driver.Query) (json.RawMessage, error) {
	q.Settled = true // a spec's actions wait for its engine
	return call[json.RawMessage]("query", q)
}
func (remote) Protocol(c driver.Command) (json.RawMessage, error) {
	return call[json.RawMessage]("protocol", c)
}
func (remote) Tree() (string, error)        { return call[string]("tree", nil) }
func (remote) Screenshot() ([]byte, error)  { return call[[]byte]("screenshot", nil) }
func (remote) Usage() (driver.Usage, error) { return call[driver.Usage]("usage", nil) }
func (remote) Log() (driver.Log, error)     { return call[driver.Log]("log", nil) }

func (remote) Input(events []driver.Event) error {
	_, err := call[struct{}]("input", events)
	return err
}

func (remote) Emulate(e driver.Emulation) error {
	if e.Offline {
		return errOwnTab
	}
	_, err := call[struct{}]("emulate", e)
	return err
}

func save(f file) (string, error) { return call[string]("save", f) }
func axeSource() (string, error)  { return call[string]("axe", nil) }

func awaitFrame(driver.Tab) {
	drawn := make(chan struct{})
	done := js.FuncOf(func(js.Value, []js.Value) any {
		close(drawn)
		return nil
	})
	defer done.Release()
	js.Global().Call("uitestFrame", done)
	<-drawn
}

// call asks the host for a service. The page goes on handling events meanwhile.
func call[Out any](service string, in any) (Out, error) {
	var reply struct {
		Result Out
		Error  string
	}
	body, err := json.Marshal(in)
	if err != nil {
		return reply.Result, err
	}
	answer := make(chan string, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0].String()
		return nil
	})
	defer done.Release()
	js.Global().Call("uitestCall", service, string(body)).Call("then", done)
	if err := json.Unmarshal([]byte(<-answer), &reply); err != nil {
		return reply.Result, err
	}
	if reply.Error != "" {
		return reply.Result, errors.New(reply.Error)
	}
	return reply.Result, nil
}
