//go:build !js

package uitest

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/runner"
)

// Main runs a package's tests, then builds its specs for js/wasm and runs them
// in Chromium, and exits. Specs are the tests in files that only js builds.
//
//	func TestMain(m *testing.M) { uitest.Main(m) }
//
// The flags -run, -skip, -list, -v, -json, -count, -short, -failfast, -shuffle
// and -timeout apply to specs too, and -cover counts both kinds of test together.
// So does -tags; other build flags reach the wasm build through GOFLAGS. When no
// spec is selected, nothing is built and no browser starts.
//
// A panic fails the spec that was running, and the rest go on in a new page.
func Main(m *testing.M) {
	code, err := runner.Main(m, func() (driver.Browser, error) { return launch() }, services)
	if err != nil {
		fmt.Fprintln(os.Stderr, "uitest:", err)
		code = 1
	}
	os.Exit(code)
}

// services is the host's end of remote.
func services(tab driver.Tab) map[string]runner.Service {
	return map[string]runner.Service{
		"query":      takes(tab.Query),
		"protocol":   takes(tab.Protocol),
		"save":       takes(save),
		"input":      does(tab.Input),
		"emulate":    does(tab.Emulate),
		"tree":       gives(tab.Tree),
		"screenshot": gives(tab.Screenshot),
		"usage":      gives(tab.Usage),
		"log":        gives(tab.Log),
		"axe":        gives(axeSource),
	}
}

func takes[In, Out any](f func(In) (Out, error)) runner.Service {
	return func(body []byte) (any, error) {
		var in In
		if err := json.Unmarshal(body, &in); err != nil {
			return nil, err
		}
		return f(in)
	}
}

func does[In any](f func(In) error) runner.Service {
	return takes(func(in In) (struct{}, error) { return struct{}{}, f(in) })
}

func gives[Out any](f func() (Out, error)) runner.Service {
	return func([]byte) (any, error) { return f() }
}
