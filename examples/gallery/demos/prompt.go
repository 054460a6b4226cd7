package demos

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/primitives"
)

// Prompt asks about a plugin's dangerous call. A route into Full access, or out
// of the sandbox, also takes a warning and the box.
type Prompt struct {
	app.Compo
	Locale locales.Locale

	asked           int
	question        *ask.Prompt
	expires         time.Time
	outcome, notice string
}

// Render implements app.Composer.
func (d *Prompt) Render() app.UI {
	t := messages.In(d.Locale)
	button := func(question ask.Prompt) app.UI {
		return &primitives.Button{Label: question.Operation, OnClick: func(ctx app.Context, _ app.Event) { d.ask(ctx, question) }}
	}
	return column(
		row(
			button(ask.Prompt{Operation: "session/delete"}),
			button(ask.Prompt{Operation: "session/configure", FullAccess: true}),
			button(ask.Prompt{Operation: "tool/resolvePermission", Warning: messages.Text("prompt.outside"), ReadIn: "3"}),
		),
		result(t.Get(d.outcome)),
		consent.Notice(t.Get(d.notice), d.Locale, func() { d.notice = "" }),
		app.If(d.question != nil, func() app.UI {
			return &consent.Prompt{
				ID: d.asked, Question: *d.question, Expires: d.expires, Locale: d.Locale,
				OnAnswer: d.answer, OnRead: func() { d.outcome = "prompt.request" },
			}
		}),
	)
}

func (d *Prompt) ask(ctx app.Context, question ask.Prompt) {
	question.Plugin, question.Description = "tidy", messages.Text("operation."+question.Operation)
	question.Facts = []ask.Fact{{Name: messages.Text("prompt.session"), Value: locales.Plain("#3")}}
	d.asked++
	d.question, d.expires, d.outcome, d.notice = &question, time.Now().Add(time.Minute), "", ""
	time.AfterFunc(time.Minute, func() {
		ctx.Dispatch(func(app.Context) {
			if d.question == &question {
				d.question, d.outcome, d.notice = nil, "", "prompt.expired"
			}
		})
	})
}

func (d *Prompt) answer(answer consent.Answer) {
	d.question, d.outcome = nil, "prompt.denied"
	if answer.Allow {
		d.outcome = "prompt.allowed"
	}
}
