package gatetest

import "github.com/interlock/interlock/ui/uitest"

// Offer brings the choice with that label to the brink: Enter would now pick it,
// and so would a click on what Offer returns. It starts from a new picker, or
// from wherever the last dialog left it. For an [Action], the label is its subject.
type Offer func(page *uitest.Page, label string) uitest.Locator

// Button is the Offer of an action's button, whose name matches a pattern.
func Button(name string) Offer {
	return func(page *uitest.Page, _ string) uitest.Locator { return page.Button(name).Focus() }
}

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
