//go:build js

package paused

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

func TestWaitsForAPerson(t *testing.T) {
	page := uitest.Mount(t, app.Input(), "input { position: fixed; inset: 0; width: 100%; height: 100% }")
	page.Pause()
	if typed := page.Role("textbox").Value(); typed != "hello" {
		t.Errorf("the field holds %q", typed)
	}
}
