package command_test

import (
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/job"
)

// A gated picker with no dialog code: "/deploy production" asks first, whether
// it is typed or picked.
func ExamplePalette() {
	deploy := command.Command{
		Name: "deploy",
		Load: func() ([]command.SelectOption, error) {
			return []command.SelectOption{
				{Value: "staging", Label: "Staging"},
				{Value: "production", Label: "Production", Confirmation: &command.Confirmation{
					Title:            locales.Plain("Deploy to production?"),
					Description:      locales.Plain("Customers see it at once."),
					AcknowledgeLabel: locales.Plain("I have tested this build"),
					ConfirmLabel:     locales.Plain("Deploy"),
				}},
			}, nil
		},
		Select: func(option command.SelectOption) error {
			fmt.Println("deploying to", option.Value)
			return nil
		},
	}
	// Return this from a component's Render.
	palette := &command.Palette{
		Commands: []command.Command{deploy},
		Form:     app.Form().Body(app.Input().Aria("label", "Message")),
	}
	fmt.Println(strings.Contains(app.HTMLString(palette), "<form>"))
	// Output: true
}

func ExamplePopup() {
	popup := command.Popup{
		Load: func(done func([]command.SelectOption, error)) {
			done([]command.SelectOption{{Value: "staging"}, {Value: "production", Confirmation: &command.Confirmation{}}}, nil)
		},
		Submit: func(option command.SelectOption) job.Task {
			return func(done func(error)) { fmt.Println("deployed to", option.Value); done(nil) }
		},
	}
	popup.Open("", command.PopupInputs{})

	popup.Search("prod")
	popup.PickHighlighted()
	fmt.Println("confirm", popup.Confirming().Value)
	popup.Gate().Acknowledge(true)
	popup.Gate().Confirm()
	fmt.Println("open:", popup.List().Open)
	// Output:
	// confirm production
	// deployed to production
	// open: false
}
