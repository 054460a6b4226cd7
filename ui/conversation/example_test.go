package conversation_test

import (
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/job"
)

func ExamplePermissionSelect() {
	// Return this from a component's Render.
	chip := &conversation.PermissionSelect{
		Presets: preset.List{{Name: "staging"}, {Name: "production", Dangerous: true}},
		Value:   "staging",
		Locale:  locales.Locale{Overrides: locales.Catalog{"en": {"access.name": "Target: {{.Preset}}"}}},
		Submit: func(line string) error {
			fmt.Println("send", line) // "/permission production", once it is confirmed
			return nil
		},
	}
	fmt.Println(strings.Contains(app.HTMLString(chip), `aria-label="Target: Staging"`))
	// Output: true
}

func ExampleChip() {
	chip := conversation.Chip{Submit: func(line string) job.Task {
		return func(done func(error)) { fmt.Println("send", line); done(nil) }
	}}
	chip.Sync(conversation.ChipInputs{Presets: preset.Builtin(), Value: preset.ReadOnly})

	chip.Pick(preset.FullAccess)
	fmt.Println("confirm", chip.Confirming().Label())
	chip.Gate().Acknowledge(true)
	chip.Gate().Confirm()
	// Output:
	// confirm Full access
	// send /permission danger-full-access
}
