package conversation

import (
	"cmp"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/duration"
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
	// Duration is what Value was given for, if it ends by itself. For a length of
	// time, Ends is when: time.Now plus what the backend says is left.
	Duration preset.Duration
	Ends     time.Time
	// Revision is optional. Like Value, a change of it revokes a confirmation.
	Revision int
	// Locked disables the chip and revokes a confirmation.
	Locked bool
	Locale locales.Locale
	// Submit sends "/permission <machine name>" and waits for the answer. It is
	// called on a goroutine of its own. A Timed preset may have a duration after it.
	Submit func(line string) error

	chip     Chip
	menuOpen bool
	tick     *time.Timer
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
func (p *PermissionSelect) OnUpdate(ctx app.Context) {
	p.chip.Sync(ChipInputs{Presets: p.Presets, Value: p.Value, Duration: p.Duration, Revision: p.Revision, Locked: p.Locked})
	p.countDown(ctx)
}

// OnDismount implements app.Dismounter.
func (p *PermissionSelect) OnDismount() { p.stopCounting() }

// countDown draws the chip again each time that it has a second less to show.
func (p *PermissionSelect) countDown(ctx app.Context) {
	p.stopCounting()
	if left := time.Until(p.Ends); left > 0 {
		p.tick = time.AfterFunc(left%time.Second+time.Millisecond, func() { ctx.Dispatch(p.countDown) })
	}
}

func (p *PermissionSelect) stopCounting() {
	if p.tick != nil {
		p.tick.Stop()
	}
}

// Render implements app.Composer.
func (p *PermissionSelect) Render() app.UI {
	if p.Value == "" {
		return app.Elem("template")
	}
	t := messages.In(p.Locale)
	// Until a pick, the gate is prepared for the likeliest one.
	gated := cmp.Or(p.chip.Confirming(), preset.FullAccess)
	label := p.Presets.LabelIn(gated, p.Locale.Lang)
	var durations app.UI
	if confirming, _ := p.Presets.Find(gated); confirming.TakesDuration() {
		durations = &duration.Select{Value: p.chip.Duration(), Locale: p.Locale, OnChange: p.chip.SetDuration}
	}
	note, description := timeLeft(t, p.Duration, p.Ends)
	return app.Div().Class("il-chip").Body(
		presetmenu.Fill(&primitives.Menu{
			Name:        t.Get("access.name", "Preset", p.Presets.LabelIn(p.Value, p.Locale.Lang)),
			Note:        note,
			Description: description,
			Disabled:    p.Locked,
			Busy:        p.chip.Busy(),
			OnToggle:    func(open bool) { p.menuOpen = open },
			OnPick:      func(value string) { p.chip.Pick(preset.Name(value)) },
		}, p.Presets, p.Value, p.Locale.Lang),
		primitives.Problem(t.Failure("access.failed", p.chip.Err())),
		p.chip.Gate().Bind(&primitives.RiskConfirmation{
			Prepare:          p.menuOpen,
			Body:             durations,
			Title:            t.Get("access.confirm.title", "Preset", label),
			Description:      t.Get("access.confirm.description", "Preset", label),
			AcknowledgeLabel: t.Get("access.confirm.acknowledge"),
			CancelLabel:      t.Get("access.confirm.cancel"),
			ConfirmLabel:     t.Get("access.confirm.enable", "Preset", label),
			CloseLabel:       t.Get("access.confirm.close"),
		}),
	)
}
