package console

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/sessions"
)

// console is the root component. Its methods are spread over this package's
// files by the part of the page that they draw.
type console struct {
	app.Compo

	ctx    app.Context
	early  chan struct{} // hears of changes until the first render
	socket socket
	link   link
	key    string // from a sign-in link, until the host has seen it
	model
	screen

	handoff handoff
	drafts  drafts
	memory  conversation.Memory
	// standIns holds the shell's markup for the regions that the first frame leaves as they are.
	standIns map[string]string
	// streamed counts the pushes that only changed entries.
	streamed int
}

// screen is all that a handler may change directly. Anything else that is drawn
// must be changed through update, or its region would not be drawn again.
type screen struct {
	// updates counts the calls of update.
	updates int
	view    wire.View
	locale  locales.Locale
	// strayDraft is one whose session is not known.
	strayDraft string
	// sent counts this tab's messages.
	sent int

	// project is where New session starts one, once the user has added a folder.
	project       string
	addingProject bool
	// starting is set until a new session opens. What is typed meanwhile is for that.
	starting bool

	// notify is the preference for system notifications.
	notify bool
	// target is the entry that a search has led to, in the open session.
	target               *conversation.Target
	searching, exporting bool
	settingsOpen         bool
	editing              edit
	panel                string // the id of the plugin whose panel is open
	problem              error  // from an action with no place of its own to show one
}

// New returns the console, to be run in the browser over the page from [Shell].
func New() app.Composer {
	c := &console{}
	if app.IsClient {
		c.socket = socket{onOpen: c.hello, onPush: c.onPush, onClose: c.onClose}
		c.socket.start()
		c.view = wire.View{ListCount: sessions.Rows(), EntriesFrom: wire.Tail, Watching: dom.InFront()}
		c.readAddress()
		shellLang := dom.Document().Get("documentElement").Get("lang").String()
		c.applyPreferences()
		c.migrateDraft()
		c.awaitHost()
		c.handoff = takeHandoff()
		if shellLang == c.locale.Lang {
			c.keepShell()
		}
	}
	return c
}

// awaitHost leaves the shell on show until there is something to add to it, so
// that starting takes one render. A host that is slow to answer is not waited for.
func (c *console) awaitHost() {
	const patience = 250 * time.Millisecond
	c.early = make(chan struct{}, 1)
	timeout := time.After(patience)
	for c.link == connecting || c.link == online && c.state.For != c.view.Session {
		select {
		case <-c.early:
		case <-timeout:
			return
		}
	}
}

// OnMount adds listeners that last as long as the page.
func (c *console) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	c.ctx, c.early = ctx, nil
	if c.handoff.restore(); c.standIns != nil {
		c.dropShell()
	}
	on := func(event string, handle func()) {
		dom.Listen(app.Window(), event, func(app.Event) { c.update(handle) })
	}
	on("popstate", c.onAddressChange)
	on("languagechange", c.applyPreferences)
	on("storage", c.onStorage)
	dom.Listen(app.Window(), "keydown", c.onKeyDown)
	dom.OnFront(c.watch)
	c.watch()
	dom.Listen(app.Window(), "pagehide", func(app.Event) { c.saveOutbox() })
}

// update changes state from outside one of go-app's handlers.
func (c *console) update(change func()) {
	c.dispatch(func() {
		c.updates++
		change()
	})
}

func (c *console) dispatch(change func()) {
	if c.early == nil {
		c.ctx.Dispatch(func(app.Context) { change() })
		return
	}
	change()
	select {
	case c.early <- struct{}{}:
	default:
	}
}

// run does work in the background, and then either shows its error or calls then.
func (c *console) run(work func() error, then func()) {
	c.problem = nil
	dom.Background(c.ctx, work)(func(err error) {
		if c.problem = err; err == nil {
			dom.Call(then)
		}
	})
}

func (c *console) locked() bool { return c.link != online }

func (c *console) Render() app.UI {
	t := messages.In(c.locale)
	return app.Div().Class("console").Body(
		c.region("sidebar", c.sidebar),
		app.Div().Class("column").Body(
			app.Div().Class("stage").Body(c.main(), c.pluginPanel(t)),
			c.settings(t),
			c.editDialog(),
			c.searchDialog(),
			c.consentPrompt(),
		),
	)
}
