//go:build js

package uitest_test

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

func TestTheChosenEngineRenders(t *testing.T) {
	loop := "pkg/app.RunWhenOnBrowser("
	if os.Getenv("UITEST_ENGINE") == "live" {
		loop = "web/live.Run("
	}
	var stack string
	uitest.MountFunc(t, func() app.UI {
		stack = string(debug.Stack())
		return app.Div()
	})
	if !strings.Contains(stack, loop) {
		t.Errorf("want %s…) in the stack of a render:\n%s", loop, stack)
	}
}
