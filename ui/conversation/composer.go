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
// Shift+Enter starts a new line. Up, in an empty draft, recalls the last message.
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
	// Toolbar is shown under the draft: the place for a PermissionSelect.
	Toolbar app.UI
	// Locked stops sending, but not writing.
	Locked bool
	// Running shows the Stop button.
	Running bool
	Locale  locales.Locale
	// Send is called on a goroutine of its own. Until it returns, the message is shown as
	// on its way. If it fails, the draft comes back.
	Send   func(text string) error
	OnStop func()
	// Precondition, while set, puts a confirmation before Send.
	Precondition *Precondition

	ctx        app.Context
	showing    string // the session whose draft is in the text area
	kept       string // that draft, as it was last read or written
	own        draftMap
	recall     string // the last message sent in this session
	sending    []*outgoing
	errs       map[string]error // by session
	confirming primitives.Picker[confirmed, string]
}

// outgoing is a message that Send has yet to answer for.
type outgoing struct{ session, text string }

// OnInit implements app.Initializer.
func (c *Composer) OnInit() {
	c.own, c.errs = draftMap{}, map[string]error{}
	c.syncPrecondition()
}

// OnMount implements app.Mounter.
func (c *Composer) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	c.ctx = ctx
	c.showDraft()
}

// OnUpdate implements app.Updater.
func (c *Composer) OnUpdate(app.Context) {
	c.syncPrecondition()
	c.showDraft()
}

// Render implements app.Composer.
func (c *Composer) Render() app.UI {
	t := composerMessages.In(c.Locale)
	// A form whose method is "dialog" never navigates, even before wasm has loaded.
	return app.Elem("form").Class("il-composer il-root").Attr("method", "dialog").OnSubmit(c.onSubmit).Body(
		primitives.Problem(t.Failure("composer.failed", c.errs[c.SessionID])),
		c.onTheirWay(t),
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
			dom.When(c.Running, func() app.UI {
				return &primitives.Button{Label: t.Get("composer.stop"), Icon: icon.Stop.UI(), Disabled: c.Locked, OnClick: c.onStop}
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
		c.confirmation(messages.In(c.Locale)),
	)
}

func (c *Composer) onTheirWay(t locales.Messages) app.UI {
	var rows []app.UI
	for _, m := range c.sending {
		if m.session == c.SessionID {
			rows = append(rows, app.Div().Class("il-sending").Body(
				mark(icon.Spinner, t.Get(dom.Either(c.Locked, "composer.unknown", "composer.sending"))),
				app.Elem("bdi").Class("il-gist").Text(gist(&transcript.Entry{Text: m.text})),
			))
		}
	}
	return dom.When(rows != nil, func() app.UI { return app.Div().Class("il-outbox").Body(rows...) })
}

func (c *Composer) field() app.Value { return c.JSValue().Call("querySelector", "textarea") }

func (c *Composer) onInput(ctx app.Context, _ app.Event) {
	c.keepDraft()
	if c.errs[c.SessionID] != nil && c.draft() == "" {
		c.errs[c.SessionID] = nil // it was about that draft
	} else {
		ctx.PreventUpdate()
	}
}

func (c *Composer) onKeyDown(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	switch key := dom.Key(e); {
	case e.Get("defaultPrevented").Bool() || e.Get("shiftKey").Bool():
	case key == "ArrowUp" && c.draft() == "":
		e.PreventDefault()
		c.setDraft(c.recall)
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
	case c.Locked || strings.TrimSpace(text) == "":
	case c.Precondition != nil:
		c.confirm(text)
	default:
		c.send(text)
	}
}

func (c *Composer) send(text string) {
	m, send := &outgoing{c.showing, text}, c.Send
	c.recall, c.errs[m.session], c.sending = text, nil, append(c.sending, m)
	c.setDraft("")
	c.field().Call("focus")
	dom.Background(c.ctx, func() error { return send(text) })(func(err error) {
		c.sending = slices.DeleteFunc(c.sending, func(other *outgoing) bool { return other == m })
		if err != nil {
			c.errs[m.session] = err
			c.giveBack(m.session, text)
		}
	})
}
