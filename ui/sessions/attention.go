package sessions

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Need is something that waits for the user.
type Need struct {
	// Session is an id. It is empty for a plugin's prompt, which is of no session.
	Session string
	Number  int
	// Waiting is for an answer. Otherwise a turn has ended unseen.
	Waiting bool
	// Event tells it from the session's earlier needs.
	Event int
	// Watched says that the user was looking when it arose, perhaps in another tab.
	Watched bool
}

// Attention tells the user that they are needed: in the page's title, on the installed
// app's badge, with a button that leads there, and if asked to, in a notification.
// None of these holds anything that an agent wrote.
type Attention struct {
	app.Compo

	// Needs has the most pressing first. Those that it starts with are not notified.
	Needs []Need
	// Stale says that Needs is not known, so that none is shown.
	Stale bool
	// Title is the page's, which it puts a count before.
	Title string
	// Current is the open session, which the button does not lead to.
	Current string
	// Notify is for a user who has turned that on, with a [NotifyRow].
	Notify bool
	Locale locales.Locale
	OnOpen func(session string)

	ctx   app.Context
	badge int
	// told has each need that has been met with, and the way to take back its
	// notification. It is nil until Needs is first known.
	told map[Need]func()
}

// OnMount implements app.Mounter.
func (a *Attention) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	a.ctx, a.badge = ctx, -1
	a.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (a *Attention) OnUpdate(app.Context) {
	count, title := len(a.needs()), a.Title
	if count > 0 {
		title = "(" + strconv.Itoa(count) + ") " + title
	}
	if document := dom.Document(); document.Get("title").String() != title {
		document.Set("title", title)
	}
	if count != a.badge {
		a.badge = count
		setBadge(count)
	}
	if !a.Stale {
		a.notify()
	}
}

// OnDismount implements app.Dismounter.
func (a *Attention) OnDismount() {
	a.Needs, a.Stale = nil, false
	a.OnUpdate(a.ctx)
}

func (a *Attention) needs() []Need { return dom.Either(a.Stale, nil, a.Needs) }

func (a *Attention) notify() {
	for need, takeBack := range a.told {
		if !slices.Contains(a.Needs, need) {
			dom.Call(takeBack)
			delete(a.told, need)
		}
	}
	history := a.told == nil
	if history {
		a.told = map[Need]func(){}
	}
	for _, need := range a.Needs {
		if _, told := a.told[need]; told {
			continue
		}
		if a.told[need] = nil; a.Notify && !history && !need.Watched && !dom.InFront() {
			// Tabs that give the same tag make one notification between them.
			a.told[need], _ = notify(a.words(need), need.Session+" "+strconv.Itoa(need.Event), func() {
				a.ctx.Dispatch(func(app.Context) { a.open(need) })
			})
		}
	}
}

func (a *Attention) words(need Need) string {
	t := messages.In(a.Locale)
	if need.Session == "" {
		return t.Get("attention.prompt")
	}
	return t.Get(dom.Either(need.Waiting, "attention.waiting", "attention.ended"), "Number", strconv.Itoa(need.Number))
}

func (a *Attention) open(need Need) {
	if need.Session != "" && a.OnOpen != nil {
		a.OnOpen(need.Session)
	}
}

// Render implements app.Composer.
func (a *Attention) Render() app.UI {
	elsewhere := slices.DeleteFunc(slices.Clone(a.needs()), func(need Need) bool { return need.Session == "" || need.Session == a.Current })
	return app.Div().Class("il-attention").Body(dom.When(len(elsewhere) > 0, func() app.UI {
		// The one after the open session, so that pressing it again goes round them all.
		after := slices.IndexFunc(a.Needs, func(need Need) bool { return need.Session == a.Current })
		next := elsewhere[max(after, 0)%len(elsewhere)]
		return &primitives.Button{
			Label:   messages.In(a.Locale).Plural("attention.count", len(elsewhere)),
			OnClick: dom.Do(func() { a.open(next) }),
		}
	}))
}
