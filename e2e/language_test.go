//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/ui/uitest"
)

func TestTheLanguageFollowsTheBrowser(t *testing.T) {
	parallel(t)
	for list, want := range map[string]words{"zh-Hans-CN": chinese, "zh-TW": chinese, "fr,zh": chinese, "fr": english} {
		sweep.Run(t, list, list == "fr,zh", func(t *testing.T) {
			h := startHost(t)
			c := h.tab(newBrowser(t, uitest.Languages(strings.Split(list, ",")...)), want)
			c.Goto(h.link)
			c.ready().CSS("html").ExpectAttr("lang", want.lang[:2])
		})
	}
}

func TestTheLanguageChangesLiveEvenInAnOpenGate(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	c.send("/permission full access")
	c.gate().box.Click()

	other := c.newTab()
	other.openSettings(other.general)
	other.Button("Language: Automatic").Click()
	other.menuItem("简体中文").Click()
	other.Role("dialog", chinese.settings).ExpectVisible()
	other.Close()

	c.words = chinese
	c.CSS("html").ExpectAttr("lang", "zh")
	c.gate().box.ExpectChecked()
	c.gate().enable.Click()
	c.expectPreset("Full access")
	c.Reload()
	c.expectPreset("Full access")
}
