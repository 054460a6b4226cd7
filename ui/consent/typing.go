package consent

import (
	"time"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// TypingPause is how long the keys must rest before a Prompt takes the typing to be over.
const TypingPause = time.Second

// typing follows whether the user may be in the middle of a text.
type typing struct {
	// active is assumed from the start, since nobody was listening before it. seen
	// says that there has been a key since.
	active, seen bool
	// heard is written inside the event, so that no key can slip in behind the timer.
	heard     time.Time
	composing bool
}

// watch calls key for each typed key, inside its event, and rested after each pause.
func (t *typing) watch(ctx app.Context, key, rested func()) (undo func()) {
	t.heard = time.Now()
	timer := time.AfterFunc(TypingPause, func() {
		ctx.Dispatch(func(app.Context) {
			if t.active && !t.composing && time.Since(t.heard) >= TypingPause {
				t.active = false
				rested()
			}
		})
	})
	hear := func() {
		t.heard, t.active, t.seen = time.Now(), true, true
		timer.Reset(TypingPause)
		key()
		ctx.Dispatch(func(app.Context) {})
	}
	var effects dom.Effects
	effects.Add(
		func() { timer.Stop() },
		dom.Capture(app.Window(), "keydown", func(e app.Event) {
			if t.types(e) {
				hear()
			}
		}),
		// An input method's candidates can stay open for as long as the user ponders.
		dom.Capture(app.Window(), "compositionupdate", func(app.Event) { t.composing = true; hear() }),
		dom.Capture(app.Window(), "compositionend", func(app.Event) { t.composing = false; hear() }),
	)
	return effects.Undo
}

// types reports whether a key is part of a text. Space and Enter also press buttons,
// so they only carry on with one.
func (t *typing) types(e app.Event) bool {
	key := dom.Key(e)
	switch {
	case inTextField():
		return true
	case key == " " || key == "Enter":
		return t.active && !dom.Focused().Call("matches", "button,input").Bool()
	}
	return utf8.RuneCountInString(key) <= 1 && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() || key == "Backspace"
}

func inTextField() bool { return dom.Focused().Call("matches", ":read-write").Bool() }

// inFrame reports whether the keys go to another page, where they cannot be heard.
func inFrame() bool { return dom.Focused().Call("matches", "iframe").Bool() }
