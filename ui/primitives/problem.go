package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// Problem shows an error message, and has screen readers announce it. For an
// empty message it shows nothing.
func Problem(message string) app.UI {
	return dom.When(message != "", func() app.UI {
		return app.P().Class("il-problem").Role("alert").Body(icon.Problem.UI(), dom.Text(message))
	})
}
