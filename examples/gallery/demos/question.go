package demos

import (
	"fmt"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// Question is an agent's question, whose first field must be answered.
type Question struct {
	app.Compo
	Locale locales.Locale

	ctx    app.Context
	answer string
}

// OnMount implements app.Mounter.
func (d *Question) OnMount(ctx app.Context) { d.ctx = ctx }

// Render implements app.Composer.
func (d *Question) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		&conversation.QuestionForm{
			Text: t.Get("asked.text"),
			Fields: []transcript.Field{
				{Name: "store", Title: t.Get("asked.store"), Type: transcript.OneOf, Required: true, Open: true, Choices: []transcript.Choice{
					{Value: "sqlite", Label: "SQLite", Description: t.Get("asked.file")},
					{Value: "postgres", Label: "PostgreSQL", Description: t.Get("asked.server")},
				}},
				{Name: "days", Title: t.Get("asked.days"), Type: transcript.Integer, Values: []string{"30"}},
			},
			Locale:    d.Locale,
			Submit:    d.submit,
			OnDecline: func() { d.answer = t.Get("asked.declined") },
		},
		result(d.answer),
	)
}

func (d *Question) submit(answers transcript.Answers) error {
	if roundTrip(); answers["store"] == nil {
		return messages.Text("asked.missing").Err()
	}
	d.ctx.Dispatch(func(app.Context) { d.answer = fmt.Sprint(answers) })
	return nil
}
