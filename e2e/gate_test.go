//go:build !js

package e2e

import (
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
)

const fullAccess = "danger-full-access"

// route is one way into Full access.
type route struct {
	name string
	// ask goes from the session's page to the open gate.
	ask func(*console)
	// back goes from a gate that has closed to the session's page.
	back func(*console)
	// expect checks what the route sets.
	expect func(c *console, label string)
}

var routes = []route{
	{
		name:   "chip",
		ask:    func(c *console) { c.pick("Full access") },
		back:   func(c *console) { c.chip().ExpectFocused() },
		expect: (*console).expectPreset,
	},
	{
		name: "popup",
		ask: func(c *console) {
			c.send("/permission")
			c.popupFilter().ExpectFocused().Type("full")
			c.Role("option").ExpectCount(1).Click()
		},
		back: func(c *console) {
			c.WaitFor("document.activeElement.matches('textarea, [role=combobox]')")
			c.Press("Escape")
			c.composer().ExpectFocused()
		},
		expect: (*console).expectPreset,
	},
	{
		name:   "typed",
		ask:    func(c *console) { c.send(" /Permission  FULL  access ") },
		back:   func(c *console) { c.composer().ExpectFocused() },
		expect: (*console).expectPreset,
	},
	{
		name: "Settings",
		ask: func(c *console) {
			c.openSettings(c.general)
			c.defaultButton().Click()
			c.menuItem("Full access").Click()
		},
		back: (*console).closeSettings,
		expect: func(c *console, label string) {
			c.openSettings(c.general)
			c.expectDefault(label)
			c.closeSettings()
			c.expectPreset("Workspace Write") // an existing session keeps its own
		},
	},
}

func (c *console) closeSettings() {
	c.host.t.Helper()
	c.settingsDialog().ExpectVisible()
	c.Press("Escape")
	c.Button(c.settings).ExpectFocused()
}

func (c *console) expectSent(text string, want int) {
	c.host.t.Helper()
	if got := c.sent(text); got != want {
		c.host.t.Fatalf("%s was sent %d times, want %d", text, got, want)
	}
}

func TestGateEveryRouteAndEveryWayOut(t *testing.T) {
	parallel(t)
	for _, language := range []words{english, chinese} {
		for _, r := range routes {
			sweep.Run(t, language.lang+"/"+r.name, language == chinese && r.name == "popup", func(t *testing.T) {
				h := startHost(t)
				c := h.openIn(language)
				g := c.gate()
				for _, leave := range []func(){g.cancel.Click, func() { c.Press("Escape") }, g.close.Click, func() { c.ClickAt(mask) }} {
					r.ask(c)
					g.enable.ExpectDisabled()
					g.box.ExpectUnchecked().Click()
					g.enable.ExpectEnabled()
					leave()
					g.ExpectAbsent()
					r.back(c)
				}
				r.expect(c, "Workspace Write")
				c.expectSent(fullAccess, 0)

				r.ask(c)
				g.box.Click()
				g.enable.DoubleClick()
				g.ExpectAbsent()
				r.back(c)
				r.expect(c, "Full access")

				h.restart()
				c.ready()
				c.expectSent(fullAccess, 1)
				c.Reload()
				r.expect(c.ready(), "Full access")
			})
		}
	}
}

func TestGateIsNotAnsweredByTheGestureThatOpenedIt(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	g := c.gate()
	expectUnanswered := func() {
		t.Helper()
		g.box.ExpectUnchecked()
		c.Press("Escape")
		c.CSS("dialog").ExpectAbsent()
	}
	for _, clicks := range []func(){c.menuItem("Full access").DoubleClick, c.menuItem("Full access").TripleClick} {
		c.chip().Click()
		clicks()
		expectUnanswered()
	}
	for _, key := range []string{"Enter", "Space"} {
		c.chip().Press("ArrowUp")
		c.Hold(key, 8)
		expectUnanswered()
	}
	c.composer().Fill("/permission " + fullAccess)
	c.Hold("Enter", 8)
	expectUnanswered()

	c.send("/permission")
	c.popupFilter().Type("full")
	c.Hold("Enter", 8)
	warning := g.Role("paragraph").Box().Center()
	c.MouseDown(warning)
	c.MouseUp(mask)
	expectUnanswered()
	c.expectSent(fullAccess, 0)
}

func TestGateIsRevokedWhenItsSubjectChanges(t *testing.T) {
	parallel(t)
	for _, r := range routes[:3] {
		sweep.Run(t, r.name, r.name == "chip", func(t *testing.T) {
			h := startHost(t)
			c := h.open()
			c.createSession()
			other := h.open()
			for _, change := range []func(){
				func() { other.pick("Read Only"); other.expectPreset("Read Only") },
				func() { h.restart(); other.ready() },
				func() { other.deleteSession() },
			} {
				r.ask(c.ready())
				c.gate().box.Click()
				change()
				c.CSS("dialog").ExpectAbsent()
			}
			c.Text("This session does not exist").ExpectVisible()
			c.expectSent(fullAccess, 0)
		})
	}
}

func TestGateInSettingsIsRevokedByAnotherTabOrALostHost(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c, other := h.open(), h.open()
	routes[3].ask(c)
	c.gate().box.Click()
	other.openSettings(other.general)
	other.defaultButton().Click()
	other.menuItem("Read Only").Click()
	c.expectDefault("Read Only")

	c.defaultButton().Click()
	c.menuItem("Full access").Click()
	c.gate().box.Click()
	h.kill()
	c.defaultButton().ExpectDisabled()
	h.start()
	c.expectDefault("Read Only")
	c.expectSent(fullAccess, 0)
}

func TestGateLeavesNothingBehindOnBack(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	for _, r := range routes {
		c.createSession()
		r.ask(c)
		c.gate().box.Click()
		c.Back()
		c.CSS("dialog").ExpectAbsent()
		c.WaitFor("getComputedStyle(document.documentElement).overflowY === 'visible'")
		c.expectPreset("Workspace Write")
	}
	c.expectSent(fullAccess, 0)
}

func TestGateDefaultGovernsLaterSessionsOnly(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	routes[3].ask(c)
	c.gate().pass()
	c.expectDefault("Full access")
	c.closeSettings()
	c.createSession()
	c.expectPreset("Full access")
	c.sessionLinks().Nth(1).Click()
	c.expectPreset("Workspace Write")
}

func TestGateTypedCommandsThatAreNotRun(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	for line, problem := range map[string]string{
		"/permission full":    "“full” is not one of the choices: Read Only (read-only), Workspace Write (workspace-write), Full access (danger-full-access).",
		"/permissions read":   "/permissions is not a command*",
		"/permission yes\nno": "“yes no” is not one of the choices*",
	} {
		c.send(line)
		c.Role("alert").ExpectText(problem)
		c.composer().ExpectValue(line)
	}
	c.expectSent("permission", 0)

	c.send("/permission READ ONLY")
	c.expectPreset("Read Only")
	c.composer().ExpectValue("").ExpectFocused()
	c.expectSent("/permission read-only", 1)
}
