//go:build !js

package webdriver

import (
	"fmt"
	"strings"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// Tree lists the elements of the common roles, since WebDriver has no way to walk
// the accessibility tree.
func Tree[H any](dom driver.DOM[H], names func(document H, nodes []H) ([]string, error)) (string, error) {
	document, err := dom.Document()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for role := range strings.FieldsSeq("alertdialog dialog alert status heading link button checkbox switch tab textbox combobox option menuitemradio") {
		nodes, err := dom.ByRole(document, role, "*")
		if err != nil {
			return "", err
		}
		found, err := names(document, nodes)
		if err != nil {
			return "", err
		}
		for _, name := range found {
			fmt.Fprintf(&text, "%s %.200q\n", role, driver.Squeeze(name))
		}
	}
	return text.String(), nil
}
