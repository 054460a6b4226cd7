//go:build js

package gatetest_test

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest/gatetest"
)

type row struct {
	app.Compo
	Name   string
	Delete func(name string) error

	gate  primitives.Gate
	asked string
}

func (r *row) OnUpdate(app.Context) {
	if r.Name != r.asked {
		r.gate.Cancel()
	}
}

func (r *row) ask(app.Context, app.Event) {
	name := r.Name
	r.asked = name
	r.gate.OpenTask(func() error { return r.Delete(name) })
}

func (r *row) Render() app.UI {
	return app.Div().Body(
		&primitives.Button{Label: "Delete " + r.Name, OnClick: r.ask},
		r.gate.Bind(&primitives.RiskConfirmation{
			Title:            "Delete " + r.Name + "?",
			Description:      "Its history is lost for good.",
			AcknowledgeLabel: "I have a backup",
			ConfirmLabel:     "Delete",
		}),
	)
}

func TestDeleteButton(t *testing.T) {
	gatetest.RunAction(t, gatetest.Action{
		Styles: []string{primitives.Styles.CSS},
		Render: func(target *gatetest.Target) app.UI {
			return &row{Name: target.Subject, Delete: target.Submit}
		},
	})
}
