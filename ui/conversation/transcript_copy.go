package conversation

import (
	"html"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// A transcript's Copy buttons are one Tab stop, that of the last message, and the arrow
// keys move between them. The Transcript handles them all.
const (
	copyButtons = ".il-copy"
	copyKeys    = "ArrowUp ArrowDown"
)

// How long each outcome is shown.
const (
	copiedFor   = 2 * time.Second
	uncopiedFor = 10 * time.Second
)

func copyButton(label string, tabStop bool) app.UI {
	return app.Elem("button").Class("il-copy").Attr("type", "button").TabIndex(dom.Either(tabStop, 0, -1)).
		Title(label).Aria("label", label).Aria("keyshortcuts", copyKeys).Body(icon.Copy.UI(), icon.Check.UI())
}

// copyButtonHTML is copyButton for markup that go-app does not draw. It has no text, so
// that none is selected or found with the code.
func copyButtonHTML(label string) string {
	sign := func(path icon.Icon) string {
		return `<svg class="il-icon" viewBox="0 0 16 16" aria-hidden="true"><path d="` + string(path) + `"/></svg>`
	}
	label = html.EscapeString(label)
	return `<button class="il-copy" type="button" tabindex="-1" title="` + label + `" aria-label="` + label +
		`" aria-keyshortcuts="` + copyKeys + `">` + sign(icon.Copy) + sign(icon.Check) + `</button>`
}

func isMessage(e *transcript.Entry) bool {
	return e.Variant != transcript.Superseded && (e.Kind == transcript.Prompt && e.Text != "" || e.Kind == transcript.Reply)
}

// copying is how the last copy went, while that is shown.
type copying struct {
	count      int
	ok, failed bool
}

func (t *Transcript) copyFrom(ctx app.Context, button app.Value, e *transcript.Entry) {
	text, around := e.Text, button.Get("parentElement")
	if around.Call("matches", ".il-code-block").Bool() {
		text = around.Get("firstElementChild").Get("textContent").String()
	} else if text == "" {
		text = around.Get("innerText").String() // a reply that came as markup alone
	}
	dom.Copy(text, func(ok bool) {
		ctx.Dispatch(func(app.Context) {
			t.copied = copying{t.copied.count + 1, ok, !ok}
			count := t.copied.count
			button.Call("toggleAttribute", "data-copied", ok)
			time.AfterFunc(dom.Either(ok, copiedFor, uncopiedFor), func() {
				button.Call("removeAttribute", "data-copied")
				ctx.Dispatch(func(app.Context) {
					if t.copied.count == count {
						t.copied = copying{count: count}
					}
				})
			})
		})
	})
}

func (t *Transcript) copyOutcome(m locales.Messages) app.UI {
	// A new element for each copy, so that the second is spoken too.
	said := app.Elem(dom.Either(t.copied.count%2 == 0, "div", "span")).Class("il-visually-hidden")
	return app.Div().Class("il-copy-outcome").Aria("live", "polite").Body(
		dom.When(t.copied.ok, func() app.UI { return said.Text(m.Get("copy.done")) }),
		dom.When(t.copied.failed, func() app.UI { return primitives.Problem(m.Get("copy.failed")) }),
	)
}

func (t *Transcript) onCopyKey(e app.Event) {
	step := map[string]int{"ArrowUp": -1, "ArrowDown": 1}[dom.Key(e)]
	if step == 0 || !e.Get("target").Call("matches", copyButtons).Bool() {
		return
	}
	e.PreventDefault()
	buttons := app.Window().Get("Array").Call("from", t.log().Call("querySelectorAll", copyButtons))
	for i := buttons.Call("indexOf", e.Get("target")).Int() + step; i >= 0 && i < buttons.Length(); i += step {
		// One in a closed detail does not take it.
		if buttons.Index(i).Call("focus"); dom.Focused().Equal(buttons.Index(i)) {
			return
		}
	}
}
