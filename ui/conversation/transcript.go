package conversation

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Latest asks a Transcript's owner for the newest entries, and those that follow.
const Latest = -1

// pageSize is how far the window moves when the reader reaches its edge.
const pageSize = 40

// Target is a place in a transcript, such as a search has found.
type Target struct {
	Seq int
	// Words are marked in that entry, whatever their case. Spaces separate them.
	Words string
}

// Transcript shows a window onto a session's entries. It follows new ones unless
// the reader has scrolled up, and asks for another window at either edge.
//
// A screen reader is told of each entry once, when it has finished. The entries that
// a Transcript is mounted with are history, of which only open requests are announced.
type Transcript struct {
	app.Compo

	// SessionID remounts the transcript when it changes.
	SessionID string
	// Entries are consecutive. To change one, pass a new pointer in a new slice.
	Entries []*transcript.Entry
	// Total counts the session's entries, in and out of the window.
	Total int
	// Empty is shown while Total is 0.
	Empty app.UI
	// Running says that the agent is at work, so its last reply may yet grow.
	Running bool
	// Waiting lists the open requests, oldest first, for when some are beyond Entries.
	// One that is out of view gets a button that leads to it.
	Waiting []transcript.Waiting
	// Sent counts the reader's messages. A change of it scrolls to the end.
	Sent int
	// Locked disables answering and undoing.
	Locked bool
	Locale locales.Locale
	// OnWindow asks for the entries that start at a Seq, or for Latest. It may be
	// nil if Entries is the whole transcript.
	OnWindow func(from int)
	// OnAnswer answers the request with that RequestID.
	OnAnswer func(requestID int, approve bool)
	// OnAlways approves a request for a host in the whole project. If it is nil, that
	// is not offered.
	OnAlways func(requestID int)
	// OnRejectWithNote rejects a request, and tells the agent what to do instead. If it
	// is nil, no note is offered.
	OnRejectWithNote func(requestID int, note string)
	// Changes is the Source of each turn's ChangeList.
	Changes ChangeSource
	// Prompts shows a prompt's images, and takes back a queued one. It may be nil.
	Prompts PromptSource
	// OnSubmit answers a question. OnAnswer declines one.
	OnSubmit func(requestID int, answers transcript.Answers) error
	// OnRemedy takes a next step that a Notice offers. If it is nil, none is offered.
	OnRemedy func(transcript.Remedy, *transcript.Entry)
	// Target is an entry to go to. Each new pointer is gone to once.
	Target *Target

	effects    dom.Effects
	scrolledUp bool
	scrollTop  float64
	drawn      []*transcript.Entry
	asked      int // the last window asked for
	// sent is Sent as last seen, and sentAt what Total was then.
	sent, sentAt int
	// unseen is an open request that is out of view, and seeking one on its way into it.
	unseen, seeking *transcript.Waiting
}

// CompoID implements app.DismountEnforcer.
func (t *Transcript) CompoID() string { return t.SessionID }

// OnInit implements app.Initializer.
func (t *Transcript) OnInit() { t.asked, t.drawn, t.sent = Latest, t.Entries, t.Sent }

// OnMount implements app.Mounter.
func (t *Transcript) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	// This also fires once at the start, before the first paint.
	t.effects.Add(dom.OnResize(t.log(), func() {
		if !t.scrolledUp {
			t.scrollToEnd()
		}
		t.watchRequests(ctx)
	}))
}

// OnDismount implements app.Dismounter.
func (t *Transcript) OnDismount() { t.effects.Undo() }

// OnUpdate implements app.Updater.
func (t *Transcript) OnUpdate(ctx app.Context) {
	was, sent := t.drawn, t.sent != t.Sent
	t.drawn, t.sent = t.Entries, t.Sent
	adjust := func() {}
	switch {
	case sent:
		t.scrolledUp, t.seeking = false, nil
		t.sentAt = t.Total
		adjust = func() {
			t.ask(Latest)
			t.scrollToEnd()
			ctx.Update()
		}
	case t.seeking != nil:
	case !t.scrolledUp && !slices.Equal(was, t.Entries):
		adjust = t.scrollToEnd
	case len(was) > 0 && was[0].Seq != t.from():
		adjust = t.keepPlace(max(was[0].Seq, t.from()))
	}
	ctx.Defer(func(app.Context) {
		if adjust(); t.seeking != nil {
			t.arrive()
			t.redrawIf(ctx, t.seeking == nil)
		}
		t.watchRequests(ctx)
	})
}

func (t *Transcript) watchRequests(ctx app.Context) { t.redrawIf(ctx, t.findUnseen()) }

func (t *Transcript) redrawIf(ctx app.Context, changed bool) {
	if changed {
		ctx.Update()
	}
}

func (t *Transcript) from() int {
	if len(t.Entries) == 0 {
		return 0
	}
	return t.Entries[0].Seq
}

func (t *Transcript) reachesEnd() bool { return t.from()+len(t.Entries) >= t.Total }

// Render implements app.Composer.
func (t *Transcript) Render() app.UI {
	m := messages.In(t.Locale)
	rows, waiting := make([]app.UI, len(t.Entries)), []app.UI{}
	for i, entry := range t.Entries {
		row := &entryView{Entry: entry, Locale: t.Locale}
		// Only an open request gets a func, which makes go-app redraw its row.
		if open(entry) {
			row.Locked, row.Answers = t.Locked, answers{t.OnAnswer, t.OnAlways, t.OnRejectWithNote, t.OnSubmit}
		} else if queued(entry) || len(entry.Images) > 0 {
			row.Locked, row.Prompts = t.Locked, t.Prompts
		} else if entry.Kind == transcript.Changed {
			row.Locked, row.Source = t.Locked, t.Changes
		}
		// A queued prompt stays below the running turn's results, which are not its own.
		if rows[i] = row; queued(entry) {
			rows[i], waiting = dom.Slot(nil), append(waiting, row)
		}
	}
	return app.Div().Class("il-transcript il-root").Body(
		app.Div().
			Class("il-log").
			Role("log").
			TabIndex(0).
			Aria("label", m.Get("transcript.name")).
			Aria("live", "off"). // the announcer speaks for it
			OnScroll(t.onScroll, app.PassiveEvent()).
			Body(
				dom.When(t.from() > 0, func() app.UI {
					return &primitives.Button{Label: m.Get("transcript.earlier"), Variant: primitives.Quiet, OnClick: dom.Do(t.showEarlier)}
				}),
				dom.When(t.Total == 0, func() app.UI { return dom.Slot(t.Empty) }),
				app.Div().Class("il-entries").Body(rows...),
				dom.When(len(waiting) > 0, func() app.UI { return app.Div().Class("il-entries").Body(waiting...) }),
			),
		app.Div().Class("il-jumps").Body(
			t.showRequestButton(m),
			dom.When(t.scrolledUp, func() app.UI {
				return &primitives.Button{Label: m.Get("transcript.latest"), Icon: icon.ArrowDown.UI(), OnClick: t.onLatest}
			}),
		),
		&announcer{Window: &window{t.Entries, t.Total, t.Running, t.newestWaiting()}, Locale: t.Locale},
	)
}

func (t *Transcript) log() app.Value { return t.JSValue().Get("firstElementChild") }

// row returns an entry's element, or null.
func (t *Transcript) row(seq int) app.Value {
	return t.log().Call("querySelector", `[data-seq="`+strconv.Itoa(seq)+`"]`)
}

// focusLog is for a button that is about to go.
func (t *Transcript) focusLog() { t.log().Call("focus", map[string]any{"preventScroll": true}) }

func (t *Transcript) scrollToEnd() {
	if t.Total == 0 {
		return // Empty is read from its top
	}
	log := t.log()
	log.Set("scrollTop", log.Get("scrollHeight"))
	// An open request is shown from its start, so that no padding in it or after
	// it can leave Approve in sight without the command.
	if request := t.pinned(); request.Truthy() {
		t.scrollTo(request)
	}
	t.scrollTop = log.Get("scrollTop").Float()
}

// scrollTo puts a row at the top. scrollIntoView would move the page too.
func (t *Transcript) scrollTo(row app.Value) {
	t.log().Call("scrollBy", 0, dom.BoxOf(row).Top-dom.BoxOf(t.log()).Top)
	t.scrollTop = t.log().Get("scrollTop").Float()
}

// keepPlace notes where an entry that stays in the window is on screen, and
// returns a function that puts it back there.
func (t *Transcript) keepPlace(seq int) (restore func()) {
	log := t.log()
	top := func() (float64, bool) {
		if entry := t.row(seq); entry.Truthy() {
			return dom.BoxOf(entry).Top, true
		}
		return 0, false
	}
	before, was := top()
	return func() {
		if after, is := top(); was && is {
			log.Call("scrollBy", 0, after-before)
			t.scrollTop = log.Get("scrollTop").Float()
		}
	}
}

func (t *Transcript) onScroll(ctx app.Context, _ app.Event) {
	const atEdge, nearEdge = 8, 200
	log := t.log()
	top := log.Get("scrollTop").Float()
	below := log.Get("scrollHeight").Float() - log.Get("clientHeight").Float() - top
	wasUp, wasAsked, wentUp := t.scrolledUp, t.asked, top < t.scrollTop
	t.scrollTop = top

	switch {
	case t.seeking != nil:
	case below < atEdge && t.reachesEnd():
		t.scrolledUp = false
		t.ask(Latest)
	case wentUp && top < nearEdge && t.from() > 0:
		t.showEarlier()
	case wentUp && !wasUp && t.Total > 0:
		t.scrolledUp = true
		t.ask(t.from()) // so that the window stays put while more arrives
	case wasUp && below < nearEdge && !t.reachesEnd():
		t.ask(t.from() + pageSize)
	}
	if !t.findUnseen() && t.scrolledUp == wasUp && t.asked == wasAsked {
		ctx.PreventUpdate()
	}
}

func (t *Transcript) showEarlier() {
	t.scrolledUp = true
	t.ask(max(t.from()-pageSize, 0))
}

func (t *Transcript) onLatest(app.Context, app.Event) {
	t.scrolledUp, t.seeking = false, nil
	t.ask(Latest)
	t.focusLog()
	t.scrollToEnd()
}

func (t *Transcript) ask(from int) {
	if from != t.asked && t.OnWindow != nil {
		t.asked = from
		t.OnWindow(from)
	}
}
