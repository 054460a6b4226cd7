package uitest

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

//go:embed page.js
var pageJS string

// helper returns a function of page.js, as an expression.
func helper(name string) string { return "(() => {" + pageJS + "; return " + name + "})()" }

// Value is the result of a script, as JSON. Reading it as the wrong type stops the test.
type Value struct {
	page *Page
	json json.RawMessage
}

// Decode stores the value in what target points to, as json.Unmarshal does.
func (v Value) Decode(target any) {
	v.page.t.Helper()
	v.page.must("read "+string(v.json), json.Unmarshal(v.json, target))
}

// String returns a string as it is, and any other value as JSON.
func (v Value) String() string {
	text := string(v.json)
	_ = json.Unmarshal(v.json, &text)
	return text
}

// Bool returns a boolean.
func (v Value) Bool() (b bool) {
	v.page.t.Helper()
	v.present().Decode(&b)
	return b
}

// present keeps a misspelt property from reading as false or 0.
func (v Value) present() Value {
	v.page.t.Helper()
	if string(v.json) == "null" {
		v.page.t.Fatal("the script gave undefined, null or NaN")
	}
	return v
}

// Float returns a number.
func (v Value) Float() (f float64) {
	v.page.t.Helper()
	v.present().Decode(&f)
	return f
}

// Int returns a number, without its fraction.
func (v Value) Int() int {
	v.page.t.Helper()
	return int(v.Float())
}

// Eval evaluates a JavaScript expression and awaits it. If it is a function, it
// is called with args, after the element if Eval is called on a [Locator]:
//
//	page.Eval("document.title").String()
//	list.Eval("(el, top) => { el.scrollTop = top }", 400)
func (s scope) Eval(script string, args ...any) Value {
	s.page.t.Helper()
	if len(s.path) > 0 {
		Locator{s}.expect("to exist", func(element) error { return nil })
	}
	result, err := s.evaluate(script, "value", args)
	s.page.must("evaluate "+script, err)
	return Value{s.page, result}
}

// WaitFor waits until a script, as for Eval, gives a truthy value.
func (s scope) WaitFor(script string, args ...any) {
	s.page.t.Helper()
	s.page.poll(script, func() error {
		result, err := s.evaluate(script, "!!value", args)
		if err == nil && string(result) != "true" {
			return errors.New("it stayed false")
		}
		return err
	})
}

func (s scope) evaluate(script, result string, args []any) (json.RawMessage, error) {
	s.page.t.Helper()
	return s.page.tab.Query(driver.Query{Path: s.path, Script: fmt.Sprintf(`async (...$found) => {
		if ($found.length !== 1) throw new Error($found.length + " elements match");
		const $script = (%s
		), $args = [...$found.filter(node => node !== document), ...%s];
		return (value => %s)(await (typeof $script === "function" ? $script(...$args) : $script));
	}`, script, s.page.encode(append([]any{}, args...)), result)})
}

func (p *Page) encode(value any) json.RawMessage {
	p.t.Helper()
	encoded, err := json.Marshal(value)
	p.must("encode a script's arguments", err)
	return encoded
}
