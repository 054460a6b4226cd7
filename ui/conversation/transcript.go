package conversation

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Latest asks a Transcript's owner for the newest entries, and those that follow.
const Latest = -1

// Transcript shows a window onto a session's entries. It follows new ones unless
// the reader has scrolled up, and asks for another window at either edge. A run of
// finished tool calls folds to one line, and it asks for earlier entries to fill the room.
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
	// Memory lets a session be found as it was left. Give the same one for every session.
	Memory *Memory

	kept *remembered
	// returning is a remembered place that is on its way into view.
	returning  *place
	effects    dom.Effects
	scrolledUp bool
	scrollTop  float64
	drawn      []*transcript.Entry
	asked      int // the last window asked for
	// sent is Sent as last seen, and sentAt what Total was then.
	sent, sentAt int
	// unseen is an open request that is out of view, and seeking one on its way into it.
	unseen, seeking *transcript.Waiting
	// aimed is the Target that is sought, and unmark takes the marks off the last.
	aimed  *Target
	unmark dom.Effects

	folding   folding
	copied    copying
	selecting bool
	// filling says that earlier entries are being fetched for a window that ended at
	// filledTo, and full that no more should be.
	filling, full bool
	filledTo      int
}

// CompoID implements app.DismountEnforcer.
func (t *Transcript) CompoID() string { return t.SessionID }

// OnInit implements app.Initializer.
func (t *Transcript) OnInit() {
	t.asked, t.drawn, t.sent = Latest, t.Entries, t.Sent
	t.folding = folding{unfolded: map[int]bool{}, disclosed: map[int]bool{}}
	t.recall()
	t.aim()
	t.refold()
}

// OnMount implements app.Mounter.
func (t *Transcript) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	t.effects.Add(
		// This also fires once at the start, before the first paint.
		dom.OnResize(t.log(), func() {
			if !t.scrolledUp {
				t.scrollToEnd()
			}
			t.settle(ctx)
		}),
		dom.Listen(t.log(), "click", func(e app.Event) { t.onClick(ctx, e) }),
		dom.Listen(t.log(), "keydown", t.onCopyKey),
		dom.Listen(dom.Document(), "selectionchange", func(app.Event) { t.onSelection(ctx) }),
		t.unmark.Undo,
	)
	if t.aimed != nil {
		t.fetchTarget(ctx)
	}
}

// OnDismount implements app.Dismounter.
func (t *Transcript) OnDismount() {
	t.remember()
	t.effects.Undo()
}

// OnUpdate implements app.Updater.
func (t *Transcript) OnUpdate(ctx app.Context) {
	changed, sent, runs := !slices.Equal(t.drawn, t.Entries), t.sent != t.Sent, t.folding.runs
	moved := len(t.drawn) > 0 && t.drawn[0].Seq != t.from()
	if sent {
		t.resume()
	}
	if changed {
		t.refold()
	}
	reselect := t.keepSelectedOutput()
	t.drawn, t.sent = t.Entries, t.Sent
	adjust := func() {}
	switch {
	case sent:
		t.sentAt = t.Total
		adjust = func() {
			t.ask(Latest)
			t.scrollToEnd()
			ctx.Update()
		}
	case t.aim():
		adjust = func() { t.fetchTarget(ctx) }
	case t.seeking != nil, t.returning != nil:
	case !t.scrolledUp && t.selecting:
		adjust = func() { t.redrawIf(ctx, t.stay()) }
	case !t.scrolledUp && changed:
		adjust = t.scrollToEnd
	case moved || !slices.Equal(runs, t.folding.runs):
		adjust = t.keepPlace()
	}
	ctx.Defer(func(app.Context) {
		// A new reply fills its element as it mounts, which is queued before this.
		ctx.Dispatch(func(ctx app.Context) {
			ctx.PreventUpdate()
			reselect()
			adjust()
			t.settle(ctx)
		})
	})
}

// keepSelectedOutput is for a selection in output that grows, whose text go-app replaces.
func (t *Transcript) keepSelectedOutput() (restore func()) {
	for _, was := range t.drawn {
		if i := was.Seq - t.from(); was.Status != transcript.Running || i < 0 || i >= len(t.Entries) || t.Entries[i] == was {
			continue
		}
		if row := t.row(was.Seq); row.Truthy() {
			if block := row.Call("querySelector", ".il-code-block"); block.Truthy() && dom.Selected(block) {
				return dom.KeepSelection(block)
			}
		}
	}
	return func() {}
}

// settle does what has to wait until the entries are laid out.
func (t *Transcript) settle(ctx app.Context) {
	if t.seeking != nil {
		t.arrive()
		t.redrawIf(ctx, t.seeking == nil)
	}
	asked := t.asked
	if t.returning != nil {
		t.comeBack()
	} else {
		t.fill()
	}
	t.redrawIf(ctx, t.findUnseen() || t.asked != asked)
}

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
	rows, waiting := t.rows(m)
	return app.Div().Class("il-transcript il-root").Body(
		app.Div().
			Class("il-log").
			Role("log").
			TabIndex(0).
			Aria("label", m.Get("transcript.name")).
			Aria("live", "off"). // the announcer speaks for it
			OnScroll(t.onScroll).
			Body(
				dom.When(t.from() > 0, func() app.UI {
					return &primitives.Button{Label: m.Get("transcript.earlier"), Variant: primitives.Quiet, OnClick: dom.Do(t.showEarlier)}
				}),
				dom.When(t.Total == 0, func() app.UI { return dom.Slot(t.Empty) }),
				app.Div().Class("il-entries").Body(rows...),
				dom.When(len(waiting) > 0, func() app.UI { return app.Div().Class("il-entries").Body(waiting...) }),
				// A window that folds may leave nothing to scroll.
				dom.When(t.scrolledUp && !t.reachesEnd() && len(t.folding.runs) > 0, func() app.UI {
					return &primitives.Button{Label: m.Get("transcript.later"), Variant: primitives.Quiet, OnClick: dom.Do(t.showLater)}
				}),
			),
		app.Div().Class("il-jumps").DataSet("request", dom.Flag(t.unseen != nil)).Body(
			t.showRequestButton(m),
			dom.When(t.scrolledUp, func() app.UI {
				return &primitives.Button{Label: m.Get("transcript.latest"), Icon: icon.ArrowDown.UI(), OnClick: t.onLatest}
			}),
		),
		t.copyOutcome(m),
		&announcer{Window: &window{t.Entries, t.Total, t.Running, t.newestWaiting()}, Locale: t.Locale},
	)
}

func (t *Transcript) log() app.Value { return t.JSValue().Get("firstElementChild") }

// focusLog is for a button that is about to go.
func (t *Transcript) focusLog() { t.log().Call("focus", map[string]any{"preventScroll": true}) }
