package conversation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Composer is the form in which a message is written. Enter sends, and
// Shift+Enter starts a new line. Up on the first line, and Down on the last, walk
// through earlier messages.
//
// The draft belongs to the text area, and is written only when it is sent, given
// back or swapped, so rendering never races the typist.
type Composer struct {
	app.Compo

	// SessionID says whose draft is shown. The others are kept.
	SessionID string
	// Drafts is where. If it is nil, they last as long as the Composer.
	Drafts Drafts
	// Placeholder replaces the usual hint.
	Placeholder string
	// Monospace is for messages that are command lines.
	Monospace bool
	// DropAnywhere takes files that are dropped anywhere on the page. It is read once.
	DropAnywhere bool
	// Toolbar is shown under the draft: the place for a PermissionSelect.
	Toolbar app.UI
	// Locked stops sending, but not writing.
	Locked bool
	// Running shows the Stop button.
	Running bool
	Locale  locales.Locale
	// Send is called on a goroutine of its own. Until it returns, the message is shown as
	// on its way. If it fails, the draft comes back.
	Send func(text string) error
	// SendImages is Send for a message with images, whose text may be empty. With it and
	// Images, they can be pasted, dropped and picked. Without, the user is told so.
	SendImages func(text string, images []transcript.Image) error
	Images     Images
	// History returns the session's messages, newest first. It is called on a goroutine of
	// its own. If it is nil or fails, Up recalls those that this Composer has sent.
	History func() ([]string, error)
	OnStop  func()
	// OnIntent is called whenever the user turns to the draft, by focus, key, paste or drag.
	OnIntent func()
	// Precondition, while set, puts a confirmation before Send.
	Precondition *Precondition

	ctx     app.Context
	showing string // the session whose draft is in the text area
	kept    string // that draft, as it was last read or written
	own     draftMap
	walk    *walk
	// edits are what earlier messages have been changed to, until one is sent.
	edits map[string]string
	// sent holds the latest messages, and sending those that have yet to be answered for.
	sent, sending []*outgoing
	confirming    primitives.Picker[confirmed, string]
	effects       dom.Effects

	// These are by session: why a send failed, why an image was refused, and how many
	// are being added.
	errs     map[string]error
	problems map[string]locales.Text
	adding   map[string]int
	// lastAdded is closed once those have been. awaitsImages has the draft sent then.
	lastAdded    chan struct{}
	awaitsImages bool
}

// outgoing is a message that has been given to Send.
type outgoing struct {
	session, text string
	images        []transcript.Image
}

// OnInit implements app.Initializer.
func (c *Composer) OnInit() {
	c.own, c.errs, c.problems, c.adding = draftMap{}, map[string]error{}, map[string]locales.Text{}, map[string]int{}
	c.syncPrecondition()
}

// OnMount implements app.Mounter.
func (c *Composer) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	c.ctx = ctx
	c.showDraft()
	// What is pasted or dropped can be read only inside its event.
	c.effects.Add(dom.Listen(c.field(), "paste", c.onPaste), dom.Listen(c.field(), "focus", func(app.Event) { dom.Call(c.OnIntent) }))
	for _, event := range []string{"dragover", "dragleave", "drop"} {
		c.effects.Add(dom.Listen(dom.Either[app.Value](c.DropAnywhere, app.Window(), c.JSValue()), event, c.onDrag))
	}
}

// OnDismount implements app.Dismounter.
func (c *Composer) OnDismount() { c.effects.Undo() }

// OnUpdate implements app.Updater.
func (c *Composer) OnUpdate(app.Context) {
	c.syncPrecondition()
	c.showDraft()
}

// Render implements app.Composer.
func (c *Composer) Render() app.UI {
	t := messages.In(c.Locale)
	// A form whose method is "dialog" never navigates, even before wasm has loaded.
	return app.Elem("form").Class("il-composer il-root").Attr("method", "dialog").OnSubmit(c.onSubmit).Body(
		primitives.Problem(t.Failure("composer.failed", c.errs[c.SessionID])),
		primitives.Problem(c.problems[c.SessionID].In(c.Locale.Lang)),
		c.onTheirWay(t),
		c.thumbnails(t),
		app.Elem("textarea").
			Class("il-draft").
			Attr("name", "message").
			Attr("rows", 2).
			Attr("dir", "auto").
			Attr("enterkeyhint", "send").
			Attr("autocomplete", "off").
			Attr("autocapitalize", dom.Either(c.Monospace, "off", "")).
			Attr("spellcheck", dom.Either(c.Monospace, "false", "")).
			DataSet("monospace", dom.Flag(c.Monospace)).
			Aria("label", t.Get("composer.name")).
			Attr("placeholder", cmp.Or(c.Placeholder, t.Get("composer.placeholder"))).
			OnInput(c.onInput).
			OnKeyDown(c.onKeyDown),
		app.Div().Class("il-composer-bar").Body(
			app.Div().Class("il-composer-tools").Body(dom.Slot(c.Toolbar)),
			c.attachButton(t),
			dom.When(c.Running, func() app.UI {
				return &primitives.Button{Label: t.Get("composer.stop"), Icon: icon.Stop.UI(), ClassName: "il-stop", Disabled: c.Locked, OnClick: c.onStop}
			}),
			&primitives.Button{
				Label:    t.Get("composer.send"),
				Icon:     icon.ArrowUp.UI(),
				IconOnly: true,
				Variant:  primitives.Primary,
				Submit:   true,
				Disabled: c.Locked,
			},
		),
		c.imageCount(t),
		c.confirmation(t),
	)
}

func (c *Composer) onTheirWay(t locales.Messages) app.UI {
	var rows []app.UI
	for _, m := range c.sending {
		if m.session == c.SessionID {
			rows = append(rows, app.Div().Class("il-sending").Body(
				mark(icon.Spinner, t.Get(dom.Either(c.Locked, "composer.unknown", "composer.sending"))),
				app.Elem("bdi").Class("il-gist").Text(m.gist(t)),
			))
		}
	}
	return dom.When(rows != nil, func() app.UI { return app.Div().Class("il-outbox").Body(rows...) })
}

func (c *Composer) field() app.Value { return c.JSValue().Call("querySelector", "textarea") }

func (c *Composer) onInput(ctx app.Context, _ app.Event) {
	if !c.walk.away() {
		c.walk = nil // a history that comes now must not replace what was typed
	}
	c.keepDraft()
	c.awaitsImages = false
	if (c.errs[c.SessionID] != nil || c.problems[c.SessionID] != nil) && c.draft() == "" {
		c.errs[c.SessionID], c.problems[c.SessionID] = nil, nil // they were about that draft
	} else {
		ctx.PreventUpdate()
	}
}

func (c *Composer) onKeyDown(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	dom.Call(c.OnIntent)
	switch key := dom.Key(e); {
	case e.Get("defaultPrevented").Bool() || e.Get("shiftKey").Bool():
	case key == "ArrowUp" || key == "ArrowDown":
		if !e.Get("altKey").Bool() && !e.Get("ctrlKey").Bool() && !e.Get("metaKey").Bool() && c.onArrow(key == "ArrowUp") {
			e.PreventDefault()
		}
	case key == "Enter":
		e.PreventDefault()
		if !dom.Repeat(e) {
			c.JSValue().Call("requestSubmit")
		}
	}
}

func (c *Composer) onStop(app.Context, app.Event) {
	c.field().Call("focus") // the button is about to go
	dom.Call(c.OnStop)
}

func (c *Composer) onSubmit(app.Context, app.Event) {
	switch text := c.draft(); {
	case c.Locked:
	case c.adding[c.showing] > 0:
		c.awaitsImages = true
	case len(c.attached(c.showing)) == 0 && strings.TrimSpace(text) == "":
	case len(c.attached(c.showing)) > 0 && !c.takesImages():
		c.errs[c.showing] = messages.Text("image.notTaken").Err()
	case c.Precondition != nil:
		c.confirm(text)
	default:
		c.send(text)
	}
}

func (c *Composer) send(text string) {
	const recalled = 100
	m, send, sendImages := &outgoing{c.showing, text, c.attached(c.showing)}, c.Send, c.SendImages
	c.errs[m.session], c.problems[m.session] = nil, nil
	c.sending, c.sent = append(c.sending, m), append(c.sent[max(len(c.sent)-recalled, 0):], m)
	// A draft that gave way to an earlier message comes back.
	next := ""
	if c.walk.away() {
		next = c.walk.texts[0]
	}
	c.walk, c.edits = nil, nil
	c.setDraft(next)
	if len(m.images) > 0 {
		c.Images.SetAttached(m.session, nil)
		send = func(text string) error { return sendImages(text, m.images) }
	}
	c.field().Call("focus")
	dom.Background(c.ctx, func() error { return send(text) })(func(err error) {
		c.sending = slices.DeleteFunc(c.sending, func(other *outgoing) bool { return other == m })
		if err != nil {
			c.errs[m.session] = err
			c.giveBack(m)
		}
	})
}
