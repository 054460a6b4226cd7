package permission

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/internal/presetmenu"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// ErrConflict is what Save returns when the stored revision has moved on.
var ErrConflict = errors.New("the default was changed elsewhere")

// SettingsRow shows and sets the preset for sessions created later. It shows
// only what the backend has stored.
type SettingsRow struct {
	app.Compo

	Presets preset.List
	// Stored revokes a confirmation when it changes.
	Stored Default
	// Err is why Stored could not be loaded.
	Err error
	// Locked disables the row and revokes a confirmation.
	Locked bool
	Locale locales.Locale
	// Save stores a Value, if the Revision that it was based on still stands.
	// It is called on a goroutine of its own.
	Save func(Default) error

	row Row
}

// OnMount implements app.Mounter.
func (s *SettingsRow) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.row.Save = func(write Default) job.Task {
		save := s.Save
		return dom.Background(ctx, func() error { return save(write) })
	}
	s.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (s *SettingsRow) OnUpdate(app.Context) {
	s.row.Sync(RowInputs{Presets: s.Presets, Stored: s.Stored, Locked: s.Locked})
}

// Render implements app.Composer.
func (s *SettingsRow) Render() app.UI {
	t := settingsMessages.In(s.Locale)
	label := s.Presets.LabelIn(s.row.Confirming(), s.Locale.Lang)
	return app.Div().Class("il-default il-root").Body(
		primitives.Field(t.Get("default.title"), t.Get("default.description"), s.menu(t)),
		primitives.Problem(s.problem(t)),
		s.row.Gate().Bind(&primitives.RiskConfirmation{
			Title:            t.Get("default.confirm.title", "Preset", label),
			Description:      t.Get("default.confirm.description", "Preset", label),
			AcknowledgeLabel: t.Get("default.confirm.acknowledge"),
			CancelLabel:      t.Get("default.confirm.cancel"),
			ConfirmLabel:     t.Get("default.confirm.enable", "Preset", label),
			CloseLabel:       t.Get("default.confirm.close"),
		}),
	)
}

func (s *SettingsRow) menu(t locales.Messages) app.UI {
	menu := &primitives.Menu{
		Disabled: s.Locked,
		Busy:     s.row.Busy(),
		OnPick:   func(value string) { s.row.Pick(preset.Name(value)) },
	}
	switch {
	case s.Stored.Value != "":
		presetmenu.Fill(menu, s.Presets, s.Stored.Value, s.Locale.Lang)
	case s.Err != nil:
		menu.Label, menu.Icon = t.Get("default.unavailable"), icon.Problem.UI()
	default:
		menu.Label, menu.Busy = t.Get("default.loading"), true
	}
	menu.Name = t.Get("default.name", "Preset", menu.Label)
	return menu
}

func (s *SettingsRow) problem(t locales.Messages) string {
	switch {
	case s.Err != nil:
		return t.Get("default.loadFailed", "Cause", t.Error(s.Err))
	case errors.Is(s.row.Err(), ErrConflict):
		return t.Get("default.conflict")
	}
	return t.Failure("default.saveFailed", s.row.Err())
}
