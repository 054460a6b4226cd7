package consent

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Prompt asks the user whether a plugin may run one dangerous operation. Render
// it while the question stands. It waits behind any alert that is already open,
// and for a pause in the user's typing.
//
// Deny has the focus, unless a typed key could press it. Every way out but Allow
// once is a refusal.
type Prompt struct {
	app.Compo

	// ID tells one question from the next. Each starts afresh.
	ID int
	// Question may be revised under the same ID, which clears the box and guards
	// Allow once anew.
	Question ask.Prompt
	// Expires, if set, is counted down to. Ending the question is up to its owner.
	Expires time.Time
	Locale  locales.Locale
	// OnAnswer is called once.
	OnAnswer func(Answer)
	// OnRead is for a Question with ReadIn, and opens that session. The prompt then
	// stands aside, unanswered, until the user returns to it.
	OnRead func()

	id       string
	decision decision
	place    place
	fronts   int // how often it has come to the front
	revision int // of the Question that the box is for
	typing   typing
	effects  dom.Effects
}

// place is where a prompt is.
type place int

const (
	inFront place = iota
	behindTyping
	aside
)

// CompoID implements app.DismountEnforcer.
func (p *Prompt) CompoID() string { return strconv.Itoa(p.ID) }

// OnInit implements app.Initializer.
func (p *Prompt) OnInit() {
	p.id, p.revision = dom.NewID(), p.Question.Revision
	p.decision.start(p.Question.Gated(), func(answer Answer) { p.OnAnswer(answer) })
	if app.IsClient && inTextField() {
		p.place = behindTyping
	}
	p.typing.active = p.place == behindTyping || app.IsClient && inFrame()
}

// OnMount implements app.Mounter.
func (p *Prompt) OnMount(ctx app.Context) {
	// The facts take the focus from the buttons, and do nothing with a key.
	p.effects.Add(p.typing.watch(ctx, func() { dom.Focus(p.id + "-facts") }, func() {
		if p.place == behindTyping {
			p.place = inFront
		} else if dom.Focused().Equal(dom.ByID(p.id + "-facts")) {
			dom.Focus(p.id + "-deny")
		}
	}))
}

// OnUpdate implements app.Updater.
func (p *Prompt) OnUpdate(app.Context) {
	if p.revision != p.Question.Revision {
		p.revision = p.Question.Revision
		p.decision.gate.Acknowledge(false)
	}
}

// OnDismount implements app.Dismounter.
func (p *Prompt) OnDismount() { p.effects.Undo() }

// Render implements app.Composer.
func (p *Prompt) Render() app.UI {
	t := messages.In(p.Locale)
	waits := p.place == aside || p.place == behindTyping && p.typing.seen
	return app.Div().Class("il-consent").Body(p.dialog(t), dom.When(waits, func() app.UI {
		return bar(
			t.Get("consent.waiting", "Plugin", p.Question.Plugin, "Operation", p.Question.Operation),
			&countdown{To: p.Expires, Locale: p.Locale},
			&primitives.Button{Label: t.Get("consent.return"), OnClick: dom.Do(func() { p.place = inFront })},
		).DataSet("aside", dom.Flag(p.place == aside))
	}))
}

func (p *Prompt) dialog(t locales.Messages) app.UI {
	d, q := &p.decision, p.Question
	return &primitives.Modal{
		Open:        !d.answered && p.place == inFront,
		Alert:       true,
		Yield:       true,
		Icon:        icon.Warning.UI(),
		ClassName:   "il-risk",
		Title:       t.Get("consent.title", "Plugin", q.Plugin, "Operation", q.Operation),
		Description: q.Description.In(p.Locale.Lang),
		CloseLabel:  t.Get("consent.close"),
		OnClose:     d.deny,
		OnFront:     func() { p.fronts++ },
		Body: app.Div().Class("il-stack").Body(
			p.facts(t),
			dom.When(q.Revision > 0, func() app.UI {
				return app.P().Class("il-consent-note").Role("status").Body(dom.Text(t.Get("consent.revised")))
			}),
			dom.When(q.Gated(), func() app.UI {
				return app.P().Class("il-consent-warning").Body(dom.Text(dom.Either(q.FullAccess, t.Get("consent.fullAccess.warning"), q.Warning.In(p.Locale.Lang))))
			}),
			dom.When(q.ReadIn != "" && p.OnRead != nil, func() app.UI {
				return &primitives.Button{Label: t.Get("consent.read"), OnClick: p.read}
			}),
			dom.When(q.Gated(), func() app.UI {
				label := t.Get(dom.Either(q.FullAccess, "consent.fullAccess.acknowledge", "consent.acknowledge"))
				return &primitives.Acknowledgement{Label: label, Checked: d.gate.Acknowledged(), OnChange: d.gate.Acknowledge}
			}),
			app.P().Class("il-hint").Body(dom.Text(t.Get("consent.once"))),
		),
		Footer: primitives.Actions(
			&countdown{To: p.Expires, Locale: p.Locale},
			&primitives.Button{ID: p.id + "-deny", Label: t.Get("consent.deny"), AutoFocus: !p.typing.active, OnClick: dom.Do(d.deny)},
			&primitives.GuardedButton{
				Key:      strconv.Itoa(p.fronts) + " " + strconv.Itoa(q.Revision),
				Label:    t.Get("consent.allow"),
				Variant:  primitives.Danger,
				Disabled: p.fronts == 0 || !d.canAllow(),
				OnClick:  d.allow,
			},
		),
	}
}

func (p *Prompt) read(app.Context, app.Event) {
	p.place = aside
	p.decision.gate.Acknowledge(false)
	p.OnRead()
}

func (p *Prompt) facts(t locales.Messages) app.UI {
	var parts []app.UI
	add := func(name, value string) {
		parts = append(parts, app.Elem("dt").Class("il-fact-name").Body(dom.Text(name)), app.Elem("dd").Class("il-fact").Body(dom.Text(value)))
	}
	add(t.Get("consent.plugin"), p.Question.Plugin)
	add(t.Get("consent.operation"), p.Question.Operation)
	for _, fact := range p.Question.Facts {
		add(fact.Name.In(p.Locale.Lang), fact.Value.In(p.Locale.Lang))
	}
	return app.Elem("dl").Class("il-facts").ID(p.id+"-facts").TabIndex(-1).Attr("autofocus", dom.Flag(p.typing.active)).Body(parts...)
}
