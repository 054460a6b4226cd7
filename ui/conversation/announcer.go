package conversation

import (
	"slices"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
)

const (
	// gather lets things that end together be said together, and after the focus has
	// moved, which would cut them off.
	gather = 250 * time.Millisecond
	// linger leaves a slow screen reader time to fetch an announcement.
	linger = 10 * time.Second
	// maxItems bounds one announcement, apart from the requests that wait.
	maxItems = 5
)

// announcer is a Transcript's live region. The log cannot be its own: a reader
// speaks each change to a live region, and all of it again when a dialog closes.
type announcer struct {
	app.Compo

	Window *window
	Locale locales.Locale

	ctx     app.Context
	effects dom.Effects
	news    news
	items   []item
	skipped int
	beyond  bool // a request waits outside the window
	due     *time.Timer
}

func (a *announcer) Render() app.UI {
	return app.Div().Class("il-announcer il-visually-hidden").Aria("live", "polite")
}

func (a *announcer) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	a.ctx = ctx
	// A dialog takes the focus as it opens. What is left here would be read when it closes.
	a.effects.Add(dom.Capture(dom.Document(), "focusin", func(app.Event) {
		if a.JSValue().Get("firstChild").Truthy() && a.behindDialog() {
			a.JSValue().Call("replaceChildren")
		}
	}))
	a.OnUpdate(ctx)
}

func (a *announcer) OnDismount() {
	a.effects.Undo()
	if a.due != nil {
		a.due.Stop()
	}
}

func (a *announcer) OnUpdate(app.Context) {
	if a.ctx.Context == nil {
		return // OnMount is yet to come
	}
	items, beyond := a.news.read(*a.Window)
	a.beyond = (a.beyond || beyond) && a.Window.waiting > 0
	for _, it := range items {
		a.add(it)
	}
	if a.due == nil && (len(a.items) > 0 || a.beyond) {
		a.schedule(false)
	}
}

// add keeps only the latest about an entry, and only the latest entries.
func (a *announcer) add(it item) {
	if i := slices.IndexFunc(a.items, func(old item) bool { return old.entry.Seq == it.entry.Seq }); i >= 0 {
		a.items[i].entry = it.entry
		return
	}
	a.items = append(a.items, it)
	if i := slices.IndexFunc(a.items, func(old item) bool { return !open(old.entry) }); i >= 0 && i < len(a.items)-maxItems {
		a.items = slices.Delete(a.items, i, i+1)
		a.skipped++
	}
}

// schedule waits out any dialog, behind which nothing is heard, and then one more turn
// for the region to be back in the accessibility tree.
func (a *announcer) schedule(held bool) {
	a.due = time.AfterFunc(gather, func() {
		a.ctx.Dispatch(func(ctx app.Context) {
			ctx.PreventUpdate()
			if behind := a.behindDialog(); behind || held {
				a.schedule(behind)
			} else {
				a.speak()
			}
		})
	})
}

func (a *announcer) behindDialog() bool {
	const modal = "dialog:modal"
	front := dom.Document().Call("querySelector", modal+":focus-within")
	if !front.Truthy() {
		front = dom.Document().Call("querySelector", modal)
	}
	return front.Truthy() && !front.Call("contains", a.JSValue()).Bool()
}

func (a *announcer) speak() {
	t := messages.In(a.Locale)
	var parts []string
	if a.skipped > 0 {
		parts = append(parts, t.Get("announce.skipped", "Count", strconv.Itoa(a.skipped)))
	}
	for _, it := range a.items {
		parts = append(parts, it.announcement(a.Locale))
	}
	if a.beyond {
		parts = append(parts, t.Get("announce.waiting"))
	}
	a.items, a.skipped, a.beyond, a.due = nil, 0, false, nil

	if text := sentences(t, parts...); text != "" {
		line := dom.Document().Call("createElement", "div")
		line.Set("textContent", text)
		a.JSValue().Call("append", line)
		time.AfterFunc(linger, func() { line.Call("remove") })
	}
}
