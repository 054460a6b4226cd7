package conversation

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// OptionSelect shows and switches an agent's model, or its effort. A pick that the
// agent has yet to take is said to be so.
type OptionSelect struct {
	app.Compo

	// SessionID remounts it, with no state, when it changes.
	SessionID string
	Option    transcript.Option
	Locked    bool
	Locale    locales.Locale
	// Select is given a Choice's Value. It is called on a goroutine of its own.
	Select func(value string) error

	ctx       app.Context
	selecting job.Job
}

// CompoID implements app.DismountEnforcer.
func (s *OptionSelect) CompoID() string { return s.SessionID + string(s.Option.Kind) }

// OnMount implements app.Mounter.
func (s *OptionSelect) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.ctx = ctx
}

func (s *OptionSelect) value() string { return cmp.Or(s.Option.Next, s.Option.Value) }

// Render implements app.Composer.
func (s *OptionSelect) Render() app.UI {
	t, o := messages.In(s.Locale), s.Option
	items := []primitives.MenuItem{{Kind: primitives.Heading, Label: t.Get("option." + string(o.Kind))}}
	for _, choice := range o.Choices {
		items = append(items, primitives.MenuItem{Value: choice.Value, Label: cmp.Or(choice.Label, choice.Value), Detail: choice.Description})
	}
	label := cmp.Or(labelOf(o.Choices, s.value()), items[0].Label)
	if o.Next != "" {
		label = t.Get("option.next", "Value", label)
	}
	return app.Div().Class("il-option").Body(
		&primitives.Menu{
			Label:    label,
			Name:     t.Get("option.name", "Option", items[0].Label, "Value", label),
			Variant:  primitives.Quiet,
			Items:    items,
			Value:    s.value(),
			Disabled: s.Locked,
			Busy:     s.selecting.Busy(),
			OnPick:   s.pick,
		},
		primitives.Problem(t.Failure("option.failed", s.selecting.Err())),
	)
}

func (s *OptionSelect) pick(value string) {
	if send := s.Select; value != s.value() {
		s.selecting.Run(dom.Background(s.ctx, func() error { return send(value) }), nil)
	}
}
