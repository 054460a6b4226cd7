package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Plan steps through a plan.
type Plan struct {
	app.Compo
	Locale locales.Locale

	done int
}

// Render implements app.Composer.
func (d *Plan) Render() app.UI {
	t := messages.In(d.Locale)
	steps := []transcript.Step{{Text: t.Get("plan.read")}, {Text: t.Get("plan.fix")}, {Text: t.Get("plan.test")}}
	for i := range steps {
		steps[i].Status = dom.Either(i < d.done, transcript.Done, dom.Either(i == d.done, transcript.Running, transcript.Pending))
	}
	return app.Div().Class("il-stack").Body(
		&conversation.PlanView{Steps: steps, AtWork: true, Locale: d.Locale},
		primitives.Actions(&primitives.Button{Label: t.Get("plan.next"), OnClick: dom.Do(func() { d.done = (d.done + 1) % (len(steps) + 1) })}),
	)
}
