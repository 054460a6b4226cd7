package conversation

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// PlanView shows an agent's plan, and how far it has come.
type PlanView struct {
	app.Compo

	Steps []transcript.Step
	// AtWork says that the agent is still following it. Otherwise a step that is
	// Running is shown as begun, and no longer as under way.
	AtWork bool
	Locale locales.Locale
}

// Render implements app.Composer.
func (v *PlanView) Render() app.UI {
	t := messages.In(v.Locale)
	steps := make([]app.UI, len(v.Steps))
	for i, step := range v.Steps {
		sign, state := icon.Circle, t.Get("plan.pending")
		switch {
		case step.Status == transcript.Done:
			sign, state = icon.Check, t.Get("status.done")
		case step.Status == transcript.Running && v.AtWork:
			sign, state = icon.Spinner, t.Get("plan.running")
		case step.Status == transcript.Running:
			sign, state = icon.More, t.Get("plan.begun")
		}
		steps[i] = app.Elem("li").Class("il-step").DataSet("step", string(step.Status)).Body(
			app.Elem("span").Class("il-step-sign").Role("img").Aria("label", state).Title(state).Body(sign.UI()),
			app.Elem("span").Attr("dir", "auto").Body(dom.Text(step.Text)),
		)
	}
	return app.Div().Class("il-plan il-root").Role("group").Aria("label", t.Get("plan.title")).Body(
		app.Div().Class("il-plan-head").Body(
			app.Elem("span").Class("il-entry-title").Body(dom.Text(t.Get("plan.title"))),
			app.Elem("span").Class("il-status").Body(dom.Text(planProgress(t, v.Steps))),
			app.Elem("progress").Class("il-plan-progress").Aria("hidden", "true").Attr("max", max(len(steps), 1)).Attr("value", strconv.Itoa(stepsDone(v.Steps))),
		),
		app.Elem("ol").Class("il-steps").Body(steps...),
	)
}

func stepsDone(steps []transcript.Step) (done int) {
	for _, step := range steps {
		if step.Status == transcript.Done {
			done++
		}
	}
	return done
}

func planProgress(t locales.Messages, steps []transcript.Step) string {
	return t.Get("plan.progress", "Done", strconv.Itoa(stepsDone(steps)), "Total", strconv.Itoa(len(steps)))
}
