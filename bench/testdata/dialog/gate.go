// Package dialog is the gate of bench/react/src/gate.jsx, with the same 20 specs
// as bench/vitest/gate.test.jsx. The benchmark edits and tests a copy of it.
package dialog

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
)

// Gate is a button that asks before it calls OnConfirm.
type Gate struct {
	app.Compo
	OnConfirm func()

	gate primitives.Gate
}

// Render implements app.Composer.
func (g *Gate) Render() app.UI {
	return app.Div().Body(
		app.Button().Text("Open").OnClick(func(app.Context, app.Event) { g.gate.Open(g.OnConfirm) }),
		g.gate.Bind(&primitives.RiskConfirmation{
			Title: "Enable Full access?",
			Description: "Full access removes the confirmation steps in this session. Without asking you first, the agent can " +
				"run sensitive operations, change or delete any of your files, and run commands outside the workspace.",
			AcknowledgeLabel: "I understand the risks, and I trust the agent with this computer.",
			ConfirmLabel:     "Enable Full access",
		}),
	)
}
