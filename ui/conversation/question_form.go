package conversation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// QuestionForm asks an agent's question. What is filled in belongs to the page's
// own fields, so it outlasts any render and any refusal.
type QuestionForm struct {
	app.Compo

	Text   string
	Fields []transcript.Field
	Locked bool
	Locale locales.Locale
	// Submit is called on a goroutine of its own, with the fields that were filled in.
	// It judges them: its error is shown under the form.
	Submit func(transcript.Answers) error
	// OnDecline gives the form a second button, if set.
	OnDecline func()
	// Draft, unless nil, is what it is mounted with, in place of the fields' Values.
	// OnChange is optional, and is given each later state.
	Draft    transcript.Answers
	OnChange func(transcript.Answers)

	first   transcript.Answers
	id      string
	sending job.Job
}

// OnInit implements app.Initializer.
func (q *QuestionForm) OnInit() { q.id, q.first = dom.NewID(), q.Draft }

// Render implements app.Composer.
func (q *QuestionForm) Render() app.UI {
	t := messages.In(q.Locale)
	parts := []app.UI{words("il-prompt", q.Text)}
	for i, f := range q.Fields {
		if q.first != nil {
			f.Values = q.first[f.Name]
		}
		parts = append(parts, q.field(t, q.fieldID(i), f))
	}
	return app.Elem("form").Class("il-question il-root").Attr("method", "dialog").Attr("novalidate", "true").
		OnSubmit(q.onSubmit).OnInput(q.onInput).
		Body(append(parts,
			primitives.Problem(t.Error(q.sending.Err())),
			primitives.Actions(
				dom.When(q.OnDecline != nil, func() app.UI {
					return &primitives.Button{Label: t.Get("question.decline"), Disabled: q.Locked, OnClick: dom.Do(q.OnDecline)}
				}),
				&primitives.Button{
					Label: t.Get("question.submit"), Variant: primitives.Primary, Submit: true, Disabled: q.Locked || q.Submit == nil, Busy: q.sending.Busy(),
				},
			),
		)...)
}

func (q *QuestionForm) fieldID(i int) string { return q.id + "-" + strconv.Itoa(i) }

func words(class, text string) app.UI {
	return dom.When(text != "", func() app.UI { return app.Div().Class(class).Attr("dir", "auto").Text(text) })
}

func choicesOf(t locales.Messages, f transcript.Field) []transcript.Choice {
	if f.Type == transcript.Boolean {
		return []transcript.Choice{{Value: "true", Label: t.Get("question.yes")}, {Value: "false", Label: t.Get("question.no")}}
	}
	return f.Choices
}

func (q *QuestionForm) field(t locales.Messages, id string, f transcript.Field) app.UI {
	title := cmp.Or(f.Title, f.Name)
	if f.Required {
		title = t.Get("question.required", "Field", title)
	}
	var controls []app.UI
	box := func() app.HTMLElem {
		return app.Elem("input").Class("il-checkbox").Attr("type", dom.Either(f.Type == transcript.ManyOf, "checkbox", "radio")).Attr("name", id)
	}
	for i, choice := range choicesOf(t, f) {
		controls = append(controls, app.Elem("label").Class("il-radio").Body(
			box().DataSet("choice", i).Attr("checked", strconv.FormatBool(slices.Contains(f.Values, choice.Value))),
			app.Div().Class("il-item-text").Body(words("il-item-label", cmp.Or(choice.Label, choice.Value)), words("il-item-detail", choice.Description)),
		))
	}
	text := app.Elem("input").Class("il-input").Attr("autocomplete", "off").Attr("dir", "auto").Attr("type", dom.Either(f.Format == "date", "date", "text"))
	switch {
	case controls == nil:
		controls = []app.UI{text.Aria("labelledby", id+"-title").Aria("required", dom.Flag(f.Required)).
			Attr("inputmode", inputModes[f.Format]).Attr("value", append(slices.Clip(f.Values), "")[0])}
	case f.Open:
		own := strings.Join(slices.DeleteFunc(slices.Clone(f.Values), func(value string) bool {
			return slices.ContainsFunc(f.Choices, func(c transcript.Choice) bool { return c.Value == value })
		}), " ")
		controls = append(controls, app.Div().Class("il-radio il-other").Body(
			box().Aria("label", t.Get("question.other")).Attr("checked", strconv.FormatBool(own != "")),
			text.Attr("value", own).Aria("label", t.Get("question.own")).Attr("placeholder", t.Get("question.own")),
		))
	}
	return app.Elem("fieldset").Class("il-question-field").ID(id).Aria("describedby", id+"-about").Body(
		app.Elem("legend").Class("il-item-label").ID(id+"-title").Attr("dir", "auto").Text(title),
		app.Div().Class("il-question-about").ID(id+"-about").Attr("dir", "auto").Text(f.Description),
		app.Div().Class("il-question-choices").Body(controls...),
	)
}

var inputModes = map[string]string{"email": "email", "uri": "url"}

// onInput ticks the box beside an answer of the user's own as it is written.
func (q *QuestionForm) onInput(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	if text := e.Get("target"); text.Call("matches", ".il-other > .il-input").Bool() {
		text.Get("previousElementSibling").Set("checked", text.Get("value").String() != "")
	}
	if q.OnChange != nil {
		q.OnChange(q.answers())
	}
}

func (q *QuestionForm) onSubmit(ctx app.Context, _ app.Event) {
	if q.Locked || q.Submit == nil || q.sending.Busy() {
		return
	}
	// The form is about to go, and a request may take its place under the pointer.
	dom.FinishGesture()
	if log := q.JSValue().Call("closest", ".il-log"); log.Truthy() {
		log.Call("focus", map[string]any{"preventScroll": true})
	}
	submit, answers := q.Submit, q.answers()
	q.sending.Run(dom.Background(ctx, func() error { return submit(answers) }), func(err error) {
		if err != nil {
			q.JSValue().Call("querySelector", "input, [type=submit]").Call("focus")
		}
	})
}

func (q *QuestionForm) answers() transcript.Answers {
	answers := transcript.Answers{}
	for i, f := range q.Fields {
		choices := choicesOf(messages.In(q.Locale), f)
		filled := dom.ByID(q.fieldID(i)).Call("querySelectorAll", "[data-choice]:checked, :checked + .il-input, .il-question-choices > .il-input")
		for j := range filled.Length() {
			input := filled.Index(j)
			if at, err := strconv.Atoi(input.Get("dataset").Get("choice").String()); err == nil {
				answers[f.Name] = append(answers[f.Name], choices[at].Value)
			} else if text := input.Get("value").String(); text != "" {
				answers[f.Name] = append(answers[f.Name], text)
			}
		}
	}
	return answers
}
