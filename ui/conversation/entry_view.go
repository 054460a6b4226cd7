package conversation

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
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

	draft string // of a note to reject with
}

func (v *entryView) CompoID() string { return strconv.Itoa(v.Entry.Seq) }

func (v *entryView) Render() app.UI {
	return app.Div().
		Class("il-entry").
		DataSet("seq", v.Entry.Seq).
		DataSet("kind", string(v.Entry.Kind)).
		DataSet("status", string(v.Entry.Status)).
		DataSet("variant", string(v.Entry.Variant)).
		Body(v.parts(messages.In(v.Locale))...)
}

func (v *entryView) parts(t locales.Messages) []app.UI {
	e := v.Entry
	if e.Variant == transcript.Superseded {
		return nil
	}
	switch e.Kind {
	case transcript.Prompt:
		return v.prompt(t)
	case transcript.Reply:
		return []app.UI{v.prose()}
	case transcript.Thought:
		return []app.UI{disclosure(false, []app.UI{dom.Text(t.Get("transcript.thinking"))}, v.prose())}
	case transcript.Output:
		return []app.UI{output(e.Text), v.original(t), v.outcome(t)}
	case transcript.Tool:
		title := app.Elem("span").Class("il-entry-title").Body(dom.Text(e.Title))
		// Until an edit has been made, the request for it shows the diff.
		edited := len(e.Diffs) > 0 && e.Status == transcript.Done
		return []app.UI{disclosure(edited, []app.UI{title, status(t, e.Status)}, output(e.Text), v.original(t), diffs(e.Diffs, v.Locale), v.note())}
	case transcript.Changed:
		return []app.UI{v.note(), &ChangeList{Changes: e.Changes, Source: v.Source, Locked: v.Locked, Locale: v.Locale}}
	case transcript.Request:
		return v.request(t)
	}
	sign := icon.Info
	if e.Status == transcript.Failed || e.Status == transcript.Running {
		sign = statusIcons[e.Status]
	}
	return []app.UI{
		sign.UI(),
		app.Div().Class("il-notice").Body(v.note(), code(e.Text)),
	}
}

func (v *entryView) prose() app.UI {
	if v.Entry.HTML == "" {
		return app.Div().Class("il-prompt").Attr("dir", "auto").Body(dom.Text(v.Entry.Text))
	}
	return app.Raw(`<div class="il-prose" dir="auto">` + v.Entry.HTML + `</div>`)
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
