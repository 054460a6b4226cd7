package permission

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/duration"
)

// Session is the backend of one session's /permission command. Its functions
// are called on goroutines of their own.
type Session struct {
	// Load returns the presets on offer, and the one in force.
	Load func() (presets preset.List, current preset.Name, err error)
	// Submit sends "/permission <machine name>" and waits for the answer. A Timed
	// preset may have a duration after it.
	Submit func(line string) error
	// Duration is what the preset in force was given for, if it ends by itself.
	// Picking that preset again then opens the gate.
	Duration preset.Duration
}

// Command returns /permission, for a command.Palette. It takes the locale for
// its overrides; the command carries its wording in every language.
func Command(session Session, locale locales.Locale) command.Command {
	t := popupMessages.In(locale)
	return command.Command{
		Name:        "permission",
		Description: t.Text("permission.command"),
		Load: func() ([]command.SelectOption, error) {
			presets, current, err := session.Load()
			if err != nil {
				return nil, err
			}
			return options(locale, presets, current, session.Duration), nil
		},
		// The line is made from the option, so nothing typed reaches the backend.
		Select: func(option command.SelectOption) error {
			return session.Submit(preset.Name(option.Value).CommandFor(preset.Duration(option.Parameter)))
		},
	}
}

func options(locale locales.Locale, presets preset.List, current preset.Name, given preset.Duration) []command.SelectOption {
	t := popupMessages.In(locale)
	timed := slices.ContainsFunc(presets, preset.Preset.TakesDuration)
	options := make([]command.SelectOption, len(presets))
	for i, p := range presets {
		label := presets.LabelIn(p.Name, locale.Lang)
		options[i] = command.SelectOption{Value: string(p.Name), Label: label, Detail: p.Description, Current: p.Name == current, Repeatable: given != preset.UntilChanged}
		if timed { // even one that takes no duration can then say so
			options[i].ParseParameter = func(typed string) (string, error) {
				d, err := p.ParseDuration(typed)
				return string(d), err
			}
		}
		if p.Gated() {
			options[i].Confirmation = &command.Confirmation{
				Title:            t.Text("permission.confirm.title", "Preset", label),
				Description:      t.Text("permission.confirm.description", "Preset", label),
				AcknowledgeLabel: t.Text("permission.confirm.acknowledge"),
				CancelLabel:      t.Text("permission.confirm.cancel"),
				ConfirmLabel:     t.Text("permission.confirm.enable", "Preset", label),
			}
		}
		if p.TakesDuration() {
			options[i].Confirmation.Body = selectDuration
		}
	}
	return options
}

func selectDuration(value string, change func(string), locale locales.Locale) app.UI {
	return &duration.Select{Value: preset.Duration(value), Locale: locale, OnChange: func(d preset.Duration) { change(string(d)) }}
}
