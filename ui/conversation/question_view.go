package conversation

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// question is a form while it waits, and then a record of what was answered.
func (v *entryView) question(t locales.Messages) []app.UI {
	e := v.Entry
	head := app.Div().Class("il-question-head").Body(
		icon.Question.UI(),
		dom.Text(t.Get("question."+string(e.Status))),
	)
	if e.Status != transcript.Pending {
		return []app.UI{head, app.Div().Class("il-answered").Body(words("il-prompt", e.Text), answered(t, e))}
	}
	form := &QuestionForm{Text: e.Text, Fields: e.Fields, Locked: v.Locked, Locale: v.Locale}
	if kept := v.Answers.unsent; kept != nil {
		form.Draft, form.OnChange = kept.answers, func(answers transcript.Answers) { kept.answers = answers }
	}
	if v.Answers.answer != nil {
		form.OnDecline = func() { v.answer(false) }
	}
	if submit := v.Answers.submit; submit != nil {
		form.Submit = func(answers transcript.Answers) error { return submit(e.RequestID, answers) }
	}
	return []app.UI{head, form}
}

func answered(t locales.Messages, e *transcript.Entry) app.UI {
	var rows []app.UI
	for _, f := range e.Fields {
		labels := make([]string, len(f.Values))
		for i, value := range f.Values {
			labels[i] = labelOf(choicesOf(t, f), value)
		}
		if len(labels) > 0 && e.Status == transcript.Approved {
			rows = append(rows,
				app.Elem("dt").Class("il-item-detail").Attr("dir", "auto").Text(cmp.Or(f.Description, f.Title, f.Name)),
				app.Elem("dd").Class("il-answer").Attr("dir", "auto").Text(strings.Join(labels, "\n")),
			)
		}
	}
	return dom.When(rows != nil, func() app.UI { return app.Elem("dl").Class("il-answers").Body(rows...) })
}

func labelOf(choices []transcript.Choice, value string) string {
	for _, choice := range choices {
		if choice.Value == value {
			return cmp.Or(choice.Label, value)
		}
	}
	return value
}
