package consent

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// Prompt asks the user whether a plugin may run one dangerous operation. Render
// it while the question stands; it waits behind any alert that is already open.
//
// Deny has the focus, and every way out but Allow once is a refusal.
type Prompt struct {
	app.Compo

	// ID tells one question from the next. Each starts afresh.
	ID       int
	Question ask.Prompt
	Locale   locales.Locale
	// OnAnswer is called once.
	OnAnswer func(Answer)

	decision decision
	fronts   int // how often it has come to the front
}

// CompoID implements app.DismountEnforcer.
func (p *Prompt) CompoID() string { return strconv.Itoa(p.ID) }

// OnInit implements app.Initializer.
func (p *Prompt) OnInit() {
	p.decision.start(p.Question.FullAccess, func(answer Answer) { p.OnAnswer(answer) })
}

// Render implements app.Composer.
func (p *Prompt) Render() app.UI {
	t, d := messages.In(p.Locale), &p.decision
	return &primitives.Modal{
		Open:        !d.answered,
		Alert:       true,
		Yield:       true,
		Icon:        icon.Warning.UI(),
		ClassName:   "il-risk",
		Title:       t.Get("consent.title", "Plugin", p.Question.Plugin, "Operation", p.Question.Operation),
		Description: p.Question.Description.In(p.Locale.Lang),
		CloseLabel:  t.Get("consent.close"),
		OnClose:     d.deny,
		OnFront:     func() { p.fronts++ },
		Body: app.Div().Class("il-stack").Body(
			p.facts(t),
			dom.When(p.Question.FullAccess, func() app.UI {
				return app.Div().Class("il-stack").Body(
					app.P().Class("il-consent-warning").Body(dom.Text(t.Get("consent.fullAccess.warning"))),
					&primitives.Acknowledgement{Label: t.Get("consent.fullAccess.acknowledge"), Checked: d.gate.Acknowledged(), OnChange: d.gate.Acknowledge},
				)
			}),
			app.P().Class("il-hint").Body(dom.Text(t.Get("consent.once"))),
		),
		Footer: primitives.Actions(
			&primitives.Button{Label: t.Get("consent.deny"), AutoFocus: true, OnClick: dom.Do(d.deny)},
			&primitives.GuardedButton{
				Key:      strconv.Itoa(p.fronts),
				Label:    t.Get("consent.allow"),
				Variant:  primitives.Danger,
				Disabled: p.fronts == 0 || !d.canAllow(),
				OnClick:  d.allow,
			},
		),
	}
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
	return app.Elem("dl").Class("il-facts").Body(parts...)
}
