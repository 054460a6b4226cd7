package conversation

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// entryView draws one entry of a transcript.
type entryView struct {
	app.Compo

	Entry   *transcript.Entry
	Locked  bool
	Locale  locales.Locale
	Answers answers
	Source  ChangeSource
	Prompts PromptSource
	// OnRemedy is set while a Notice's remedies are on offer.
	OnRemedy func(transcript.Remedy, *transcript.Entry)
	// Open is for its detail, InRun says that it is one of an open run, TabStop that its
	// Copy button is the transcript's Tab stop, and AtWork is for a PlanView.
	Open, InRun, TabStop, AtWork bool

	// firstNote is what a request's note field starts with. After that the DOM owns it.
	firstNote string
}

func (v *entryView) OnInit() { v.firstNote = v.draft() }

func (v *entryView) CompoID() string { return strconv.Itoa(v.Entry.Seq) }

func (v *entryView) Render() app.UI {
	return app.Div().
		Class("il-entry").
		DataSet("seq", v.Entry.Seq).
		DataSet("kind", string(v.Entry.Kind)).
		DataSet("status", string(v.Entry.Status)).
		DataSet("variant", string(v.Entry.Variant)).
		DataSet("in-run", dom.Flag(v.InRun)).
		Body(v.parts(messages.In(v.Locale))...)
}

func (v *entryView) parts(t locales.Messages) []app.UI {
	e := v.Entry
	if e.Variant == transcript.Superseded {
		return nil
	}
	switch e.Kind {
	case transcript.Prompt:
		return append([]app.UI{dom.When(isMessage(e), func() app.UI { return copyButton(t.Get("copy.prompt"), v.TabStop) })}, v.prompt(t)...)
	case transcript.Reply:
		return []app.UI{v.prose(t), copyButton(t.Get("copy.reply"), v.TabStop)}
	case transcript.Thought:
		return []app.UI{disclosure(v.Open, []app.UI{dom.Text(t.Get("transcript.thinking"))}, v.prose(t))}
	case transcript.Output:
		return []app.UI{v.output(t), v.original(t), v.outcome(t)}
	case transcript.Tool:
		title := app.Elem("span").Class("il-entry-title").Body(dom.Text(e.Title))
		return []app.UI{disclosure(v.Open, []app.UI{title, status(t, e.Status)}, v.output(t), v.original(t), diffs(e.Diffs, v.Locale), v.note())}
	case transcript.Changed:
		return []app.UI{v.note(), &ChangeList{Changes: e.Changes, Source: v.Source, Locked: v.Locked, Locale: v.Locale}}
	case transcript.Todo:
		return []app.UI{&PlanView{Steps: e.Steps, AtWork: v.AtWork, Locale: v.Locale}}
	case transcript.Request:
		if e.Variant == transcript.Question {
			return v.question(t)
		}
		return v.request(t)
	}
	sign := icon.Info
	if e.Status == transcript.Failed || e.Status == transcript.Running {
		sign = statusIcons[e.Status]
	}
	return []app.UI{
		sign.UI(),
		app.Div().Class("il-notice").Body(v.note(), code(e.Text), v.remedies(t)),
	}
}

func (v *entryView) remedies(t locales.Messages) app.UI {
	return dom.When(v.OnRemedy != nil, func() app.UI {
		var buttons []app.UI
		for _, remedy := range v.Entry.Remedies {
			if label, known := t.Lookup("remedy." + string(remedy)); known {
				buttons = append(buttons, &primitives.Button{Label: label, Disabled: v.Locked, OnClick: dom.Do(func() {
					if v.OnRemedy != nil {
						v.leaveButtons()
						v.OnRemedy(remedy, v.Entry)
					}
				})})
			}
		}
		return app.Div().Class("il-remedies").Body(buttons...)
	})
}

func (v *entryView) prose(t locales.Messages) app.UI {
	if v.Entry.HTML == "" && len(v.Entry.Pieces) == 0 {
		return app.Div().Class("il-prompt").Attr("dir", "auto").Body(dom.Text(v.Entry.Text))
	}
	return &proseView{Entry: v.Entry, CopyLabel: t.Get("copy.code")}
}

func (v *entryView) output(t locales.Messages) app.UI {
	return dom.When(v.Entry.Text != "", func() app.UI {
		return app.Div().Class("il-code-block").Body(output(v.Entry.Text), copyButton(t.Get("copy.output"), false))
	})
}

func (v *entryView) note() app.UI {
	note := v.Entry.Note.In(v.Locale.Lang)
	return dom.When(note != "", func() app.UI { return app.Div().Class("il-note").Body(dom.Text(note)) })
}

func (v *entryView) original(t locales.Messages) app.UI {
	return dom.When(v.Entry.Original != "", func() app.UI {
		return disclosure(false, []app.UI{dom.Text(t.Get("transcript.original"))}, output(v.Entry.Original))
	})
}

// outcome says how a command went, unless its output already shows that it worked.
func (v *entryView) outcome(t locales.Messages) app.UI {
	e := v.Entry
	return dom.When(e.Status != transcript.Done || e.Text == "" || e.Note != nil, func() app.UI {
		return app.Div().Class("il-outcome").Body(status(t, e.Status), v.note())
	})
}

var statusIcons = map[transcript.Status]icon.Icon{
	transcript.Pending:  icon.Info,
	transcript.Running:  icon.Spinner,
	transcript.Done:     icon.Check,
	transcript.Failed:   icon.Problem,
	transcript.Stopped:  icon.Stop,
	transcript.Approved: icon.Check,
	transcript.Rejected: icon.Cross,
}

func status(t locales.Messages, s transcript.Status) app.UI {
	return dom.When(s != "", func() app.UI { return mark(statusIcons[s], t.Get("status."+string(s))) })
}

func mark(sign icon.Icon, word string) app.UI {
	return app.Elem("span").Class("il-status").Body(sign.UI(), dom.Text(word))
}

func disclosure(open bool, summary []app.UI, body ...app.UI) app.UI {
	return app.Elem("details").Class("il-disclosure").Attr("open", dom.Flag(open)).Body(
		app.Elem("summary").Class("il-summary").Body(append([]app.UI{icon.Chevron.UI()}, summary...)...),
		app.Div().Class("il-disclosed").Body(body...),
	)
}

// output is code that scrolls in a box of its own when it is long.
func output(text string) app.UI {
	const manyLines, manyBytes = 24, 2400
	if len(text) < manyBytes && strings.Count(text, "\n") < manyLines {
		return code(text)
	}
	return app.Div().Class("il-long-output").TabIndex(0).Body(code(text))
}

func code(text string) app.UI {
	return dom.When(text != "", func() app.UI {
		return app.Div().Class("il-code").Attr("translate", "no").Text(text)
	})
}
