//go:build !js

package e2e

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/ui/uitest"
)

var screenshots = flag.String("screenshots", "", "save each screen of TestEveryScreenIsAccessible in this `folder`")

// Between them these pair each language with each theme and each width.
func TestEveryScreenIsAccessible(t *testing.T) {
	parallel(t)
	for _, look := range []struct {
		words
		dark, phone bool
	}{{english, false, false}, {english, true, true}, {chinese, true, false}, {chinese, false, true}} {
		name := fmt.Sprintf("%s-%s-%s", look.lang[:2], map[bool]string{true: "dark", false: "light"}[look.dark], map[bool]string{true: "phone", false: "desktop"}[look.phone])
		sweep.Run(t, name, look.dark && look.phone, func(t *testing.T) {
			h := startHost(t, "--plugins", "../examples/plugins")
			c := h.openIn(look.words)
			c.SetMedia(uitest.Media{Dark: look.dark})
			c.SetViewport(1120, 700)
			if look.phone {
				c.SetViewport(375, 700)
			}
			tour(c, func(screen string) {
				t.Helper()
				c.WaitFor("document.documentElement.scrollWidth <= innerWidth")
				if *screenshots != "" {
					c.Screenshot(filepath.Join(*screenshots, name+"-"+screen+".png"))
				}
				c.ExpectAccessible()
			}, look.phone)
		})
	}
}

func tour(c *console, look func(screen string), phone bool) {
	look("welcome")
	c.chip().Click()
	look("menu")
	c.Press("Escape")

	for i, line := range []string{"date > note.txt && ls -l", "touch /var/tmp/outside", "! uname -s"} {
		c.send(line)
		c.CSS(`[data-kind=request], [data-kind=output]:not([data-status=running])`).ExpectCount(i + 1)
	}
	c.Button(c.approve).ExpectEnabled()
	look("transcript")
	c.pick("Full access")
	c.gate().Role("radio").Nth(1).Click()
	c.gate().box.Click()
	look("gate")
	c.gate().enable.Click()
	c.expectPreset("Full access")

	c.composer().Type("/")
	look("slash")
	c.Press("Enter")
	c.option("Read Only").ExpectVisible()
	look("popup")
	c.Press("Escape")
	for i, screen := range []string{"rename", "delete"} {
		c.CSS(".main > .header > button:not(.phone-only)").Nth(i + 1).Click()
		look(screen)
		c.Press("Escape")
	}

	c.Press("Control+k")
	c.Type("note")
	c.Role("option").Nth(0).ExpectVisible()
	look("search")
	c.Press("Escape")

	showSidebar := func() {
		if phone {
			c.CSS("#show-sidebar").Click()
		}
	}
	showSidebar()
	look("sidebar")
	c.grant("tidy", "desktop.control")
	for screen, tab := range map[string]string{"general": c.general, "plugins": c.plugins, "audit": c.audit} {
		showSidebar()
		c.openSettings(tab)
		if tab == c.audit {
			c.Role("table").ExpectVisible()
		}
		look(screen)
		c.Press("Escape")
	}

	showSidebar()
	panel := c.openPanel("tidy")
	look("panel")
	panel.Eval(`async () => {
		const { sessions } = await interlock.desktop.invoke({ operation: "session/list" });
		interlock.desktop.invoke({ operation: "session/delete", args: { sessionId: sessions[0].id }, confirm: true }).catch(() => {});
	}`)
	c.Button(c.allowOnce).ExpectEnabled()
	look("consent")
	c.Button(c.deny).Click()
	c.CSS(".panel > .header > button").Click()

	c.host.stop()
	c.chip().ExpectDisabled()
	look("offline")
	c.Eval("localStorage.clear()")
	c.host.start()
	c.CSS(".sign-in").ExpectVisible()
	look("signed-out")
}
