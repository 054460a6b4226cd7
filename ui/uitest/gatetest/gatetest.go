package gatetest

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

// Picker says how to draw a picker and how to use it. Render and Offer are required.
type Picker struct {
	// Render draws the picker from the backend's state, as its owner would.
	Render func(*Backend) app.UI
	Styles []string
	Offer  Offer

	// Presets are the choices: two or more that are safe, and one that is gated.
	// They are preset.Builtin by default.
	Presets preset.List
	// Global says that the picker sets something that belongs to no session.
	Global bool
	// Timed says that its gate offers durations, as radios with duration.Select's
	// English names. The backend's gated presets are then Timed.
	Timed bool
	// Cancel, Close and Confirm are patterns for the names of the dialog's
	// buttons. They are "Cancel", "Close" and "Enable *" by default.
	Cancel, Close, Confirm string
}

// Offer brings the choice with that label to the brink: Enter would now pick it,
// and so would a click on what Offer returns. It starts from a new picker, or
// from wherever the last dialog left it.
type Offer func(page *uitest.Page, label string) uitest.Locator

// Menu is the Offer of a menu button, whose name matches a pattern.
func Menu(button string) Offer {
	return func(page *uitest.Page, label string) uitest.Locator {
		page.Button(button).Click()
		return page.Role("menuitemradio", label+"*").Focus()
	}
}

// Popup is the Offer of a searchable list, which a command such as "/permission"
// opens from the page's one text field.
func Popup(command string) Offer {
	return func(page *uitest.Page, label string) uitest.Locator {
		if page.Role("combobox").Count() == 0 {
			page.Role("textbox").Fill(command)
			page.Press("Enter")
		}
		option := page.Role("option", label+"*")
		page.Role("combobox").Fill(label)
		return option.ExpectAttr("aria-selected", "true")
	}
}

// Typed is the Offer of a command that takes the label as its argument, in the
// page's one text field. Submit names that form's button.
func Typed(command, submit string) Offer {
	return func(page *uitest.Page, label string) uitest.Locator {
		page.Role("textbox").Fill(command + " " + label)
		return page.Button(submit)
	}
}

// Run checks each clause of the contract in a subtest, with a new picker.
func Run(t *testing.T, picker Picker) {
	t.Helper()
	for _, clause := range clausesFor(picker) {
		t.Run(clause.name, func(t *testing.T) { clause.check(start(t, picker)) })
	}
}
