package conversation

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/internal/presetmenu"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// PermissionSelect is the chip that shows and switches a session's preset. A
// gated preset is submitted only from its acknowledged confirmation.
//
// The chip shows Value and nothing else, so it never names a preset that is not
// yet in force.
type PermissionSelect struct {
	app.Compo

	// SessionID remounts the chip, with no state, when it changes.
	SessionID string
	Presets   preset.List
	// Value is the preset in force. Without one there is no chip.
	Value preset.Name
	// Revision is optional. Like Value, a change of it revokes a confirmation.
	Revision int
	// Locked disables the chip and revokes a confirmation.
	Locked bool
	Locale locales.Locale
	// Submit sends "/permission <machine name>" and waits for the answer. It is
	// called on a goroutine of its own.
	Submit func(line string) error

	chip     Chip
	menuOpen bool
}

// CompoID implements app.DismountEnforcer.
func (p *PermissionSelect) CompoID() string { return p.SessionID }

// OnMount implements app.Mounter.
func (p *PermissionSelect) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	p.chip.Submit = func(line string) job.Task {
		submit := p.Submit
		return dom.Background(ctx, func() error { return submit(line) })
	}
	p.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (p *PermissionSelect) OnUpdate(app.Context) {
	p.chip.Sync(ChipInputs{Presets: p.Presets, Value: p.Value, Revision: p.Revision, Locked: p.Locked})
}

// Render implements app.Composer.
func (p *PermissionSelect) Render() app.UI {
	if p.Value == "" {
		return app.Elem("template")
	}
	t := messages.In(p.Locale)
	label := cmp.Or(p.chip.Confirming(), preset.FullAccess).Label()
	return app.Div().Class("il-chip").Body(
		presetmenu.Fill(&primitives.Menu{
			Name:     t.Get("access.name", "Preset", p.Presets.Label(p.Value)),
			Disabled: p.Locked,
			Busy:     p.chip.Busy(),
			OnToggle: func(open bool) { p.menuOpen = open },
			OnPick:   func(value string) { p.chip.Pick(preset.Name(value)) },
		}, p.Presets, p.Value, p.Locale.Lang),
		dom.When(p.chip.Err() != nil, func() app.UI {
			return primitives.Problem(t.Get("access.failed", "Cause", t.Error(p.chip.Err())))
		}),
		p.chip.Gate().Bind(&primitives.RiskConfirmation{
			Prepare:          p.menuOpen,
			Title:            t.Get("access.confirm.title", "Preset", label),
			Description:      t.Get("access.confirm.description", "Preset", label),
			AcknowledgeLabel: t.Get("access.confirm.acknowledge"),
			CancelLabel:      t.Get("access.confirm.cancel"),
			ConfirmLabel:     t.Get("access.confirm.enable", "Preset", label),
			CloseLabel:       t.Get("access.confirm.close"),
		}),
	)
}
