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
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// answers are the ways in which a request can be answered.
type answers struct {
	answer func(requestID int, approve bool)
	always func(requestID int)
	note   func(requestID int, note string)
	submit func(requestID int, answers transcript.Answers) error
	*unsent
}

// request shows all of what would run, with nothing folded away or invisible. Once
// answered it folds to one line.
func (v *entryView) request(t locales.Messages) []app.UI {
	e := v.Entry
	name := app.Elem("span").Class("il-entry-title").Body(dom.Text(t.Get("request.title", "Number", strconv.Itoa(e.RequestID))))
	body := []app.UI{
		v.note(),
		dom.When(e.Title != "", func() app.UI { return app.Div().Class("il-prompt").Body(dom.Text(reveal(e.Title))) }),
		code(reveal(e.Text)),
		diffs(e.Diffs, v.Locale),
		dom.When(hidesAnything(e), func() app.UI {
			return app.P().Class("il-problem").Body(icon.Problem.UI(), dom.Text(t.Get("request.hidden")))
		}),
	}
	if e.Status != transcript.Pending {
		line := app.Elem("span").Class("il-gist").Attr("translate", "no").Text(cmp.Or(gist(e), e.Note.In(v.Locale.Lang)))
		outside := dom.When(e.Outside, func() app.UI { return mark(icon.Warning, t.Get("request.outside")) })
		return []app.UI{disclosure(v.Open, []app.UI{name, line, outside, status(t, e.Status)}, body...)}
	}
	return slices.Concat(
		[]app.UI{app.Div().Class("il-request-head").Body(name, status(t, e.Status))},
		body,
		[]app.UI{v.noteField(t), dom.When(v.Answers.answer != nil, func() app.UI { return v.buttons(t) })},
	)
}

func hidesAnything(e *transcript.Entry) bool {
	return strings.ContainsFunc(e.Title+e.Text, hidden) || slices.ContainsFunc(e.Diffs, func(d transcript.Diff) bool {
		paths := d.Path + d.From + d.Target
		return revealLine(paths) != paths || strings.ContainsFunc(markLineEnds(d.Hunks), hidden)
	})
}

// gist is the start of what a request was about.
func gist(e *transcript.Entry) string {
	const enough = 120
	text := cmp.Or(e.Title, e.Text)
	if text == "" && len(e.Diffs) > 0 {
		text = e.Diffs[0].Path
	}
	line, _, more := strings.Cut(strings.TrimSpace(text), "\n")
	if len(line) > enough {
		line, more = strings.ToValidUTF8(line[:enough], ""), true
	}
	return reveal(line) + dom.Either(more, " …", "")
}

func (v *entryView) noteField(t locales.Messages) app.UI {
	return dom.When(v.Answers.answer != nil && v.Answers.note != nil && v.Entry.Variant != transcript.Standing, func() app.UI {
		return app.Div().Class("il-request-note").Body(
			app.Elem("input").Class("il-input").Attr("value", v.firstNote).Attr("type", "text").Attr("autocomplete", "off").Attr("dir", "auto").
				Aria("label", t.Get("request.note.name")).Attr("placeholder", t.Get("request.note.placeholder")).OnInput(v.onNoteInput).OnKeyDown(v.onNoteKey),
			app.Div().Class("il-file-note").Role("status").Body(dom.Text(dom.Either(v.draft() != "", t.Get("request.note.hint"), ""))),
		)
	})
}

// draft is the note to reject with.
func (v *entryView) draft() string {
	if v.Answers.unsent == nil {
		return ""
	}
	return strings.TrimSpace(v.Answers.written)
}

func (v *entryView) onNoteInput(ctx app.Context, _ app.Event) {
	was := v.draft()
	if v.Answers.written = ctx.JSSrc().Get("value").String(); (was == "") == (v.draft() == "") {
		ctx.PreventUpdate()
	}
}

func (v *entryView) onNoteKey(ctx app.Context, e app.Event) {
	if dom.Key(e) == "Enter" && v.draft() != "" && !v.Locked {
		e.PreventDefault()
		v.reject()
	} else {
		ctx.PreventUpdate()
	}
}

func (v *entryView) buttons(t locales.Messages) app.UI {
	// Approving would lose the note.
	unready := v.Locked || v.draft() != ""
	return primitives.Actions(
		&primitives.Button{Label: t.Get("request.reject"), Disabled: v.Locked, OnClick: dom.Do(v.reject)},
		dom.When(v.Entry.Variant == transcript.ForHost && v.Answers.always != nil, func() app.UI {
			return &primitives.GuardedButton{Label: t.Get("request.always"), Disabled: unready, OnClick: v.always}
		}),
		&primitives.GuardedButton{Label: t.Get("request.approve"), Variant: primitives.Primary, Disabled: unready, OnClick: func() { v.answer(true) }},
	)
}

func (v *entryView) reject() {
	if v.draft() == "" || v.Answers.note == nil {
		v.answer(false)
		return
	}
	v.leaveButtons()
	v.Answers.note(v.Entry.RequestID, v.draft())
}

func (v *entryView) answer(approve bool) {
	if v.Answers.answer != nil {
		v.leaveButtons()
		v.Answers.answer(v.Entry.RequestID, approve)
	}
}

func (v *entryView) always() {
	if v.Answers.always != nil {
		v.leaveButtons()
		v.Answers.always(v.Entry.RequestID)
	}
}

func (v *entryView) leaveButtons() {
	// The buttons are about to go, and the next request may take their place.
	v.JSValue().Call("closest", ".il-log").Call("focus", map[string]any{"preventScroll": true})
	dom.FinishGesture()
}
