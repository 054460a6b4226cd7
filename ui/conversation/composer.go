package conversation

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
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
	// Send is called on a goroutine of its own. If it fails, the draft comes back.
	Send   func(text string) error
	OnStop func()
	// Precondition, while set, puts a confirmation before Send.
	Precondition *Precondition

	ctx        app.Context
	showing    string // the session whose draft is in the text area
	drafts     map[string]string
	recall     string // the last message sent in this session
	err        error
	confirming primitives.Picker[confirmed, string]
}

// OnMount implements app.Mounter.
func (c *Composer) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	c.ctx = ctx
}

// OnInit implements app.Initializer.
func (c *Composer) OnInit() {
	c.showing, c.drafts = c.SessionID, map[string]string{}
	c.syncPrecondition()
}

// OnUpdate implements app.Updater.
func (c *Composer) OnUpdate(app.Context) {
	if c.syncPrecondition(); c.SessionID == c.showing {
		return
	}
	// What was typed while there was no session goes to the next one.
	typed := c.draft()
	if c.showing != "" {
		c.drafts[c.showing], typed = typed, ""
	}
	c.showing, c.recall, c.err = c.SessionID, "", nil
	c.setDraft(joinDrafts(c.drafts[c.showing], typed))
	delete(c.drafts, c.showing)
}

// Render implements app.Composer.
func (c *Composer) Render() app.UI {
	t := messages.In(c.Locale)
	// A form whose method is "dialog" never navigates, even before wasm has loaded.
	return app.Elem("form").Class("il-composer il-root").Attr("method", "dialog").OnSubmit(c.onSubmit).Body(
		dom.When(c.err != nil, func() app.UI {
			return primitives.Problem(t.Get("composer.failed", "Cause", t.Error(c.err)))
		}),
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
		c.confirmation(t),
	)
}

func (c *Composer) field() app.Value { return c.JSValue().Call("querySelector", "textarea") }
func (c *Composer) draft() string    { return c.field().Get("value").String() }

func (c *Composer) setDraft(text string) { dom.SetValue(c.field(), text) }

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
	session, send := c.showing, c.Send
	c.recall, c.err = text, nil
	c.setDraft("")
	c.field().Call("focus")
	dom.Background(c.ctx, func() error { return send(text) })(func(err error) {
		switch {
		case err == nil:
		case session == c.showing:
			c.err = err
			c.setDraft(joinDrafts(text, c.draft()))
		default:
			c.drafts[session] = joinDrafts(text, c.drafts[session])
		}
	})
}

// joinDrafts puts a message that was not sent ahead of what was typed since.
func joinDrafts(unsent, typed string) string {
	if unsent == "" || typed == "" {
		return unsent + typed
	}
	return unsent + "\n" + typed
}
