//go:build !js

package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

const (
	panelOffline = "This panel is closed while Interlock is not connected*"
	listSessions = `interlock.desktop.invoke({operation: "session/list"}).then(() => "OK", e => e.code)`
)

func (c *console) panelNotice() uitest.Locator { return c.Role("complementary").Role("status") }

func TestAPluginAddedUnderAnOpenTabWorksWithNoReload(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open(uitest.FakeMicrophone())
	c.Eval("window.samePage = true")
	h.args = []string{"--plugins", "testdata/plugins"}
	h.restart()
	c.ready().Role("navigation", c.plugins).ExpectVisible()
	c.grant("rogue", "desktop.control")
	c.grant("rogue", "ui.microphone")
	r := rogue{c.openPanel("rogue"), c}
	r.expect("OK", "call", "session/list")
	r.expect("done", `attempt(() => navigator.mediaDevices.getUserMedia({audio: true}))`)
	c.WaitFor("window.samePage")
}

func TestAPanelOpenedWhileTheHostIsDownOpensWhenItIsBack(t *testing.T) {
	parallel(t)
	h := startHost(t, "--plugins", "testdata/plugins")
	c := h.open()
	c.grant("bystander", "desktop.control")
	h.stop()
	c.chip().ExpectDisabled()
	c.showPanel("bystander")
	c.panelNotice().ExpectText(panelOffline)
	c.ExpectAccessible()
	h.start()
	rogue{c.loadedPanel("bystander"), c}.expect("OK", listSessions)
}

func TestWhatTakesAPanelsPortIsNeverFramed(t *testing.T) {
	parallel(t)
	h := startHost(t, "--plugins", "testdata/plugins")
	c := h.open(uitest.FakeMicrophone())
	c.grant("rogue", "desktop.control")
	c.grant("rogue", "ui.microphone")
	port := c.openPanel("rogue").Eval("location.port").String()
	asked := func() (n int) {
		for _, request := range c.Requests() {
			n += strings.Count(request, ".localhost:"+port)
		}
		return n
	}
	h.stop()
	// An open panel would load that program's code at its next import or reload.
	c.panelNotice().ExpectText(panelOffline)
	c.CSS("iframe").ExpectAbsent()
	before := asked()
	other := serveAt(t, "127.0.0.1:"+port, "")
	c.showPanel("bystander")
	c.showPanel("rogue")

	h.start()
	c.ready().Role("navigation", c.plugins).ExpectAbsent()
	if asked() != before {
		t.Errorf("the other program was asked for a page: %s", c.Requests())
	}
	other.Close()
	h.restart()
	rogue{c.loadedPanel("rogue"), c}.expect("OK", "call", "session/list")
}

func TestAPanelThatThePageMayNotFrameOffersAReload(t *testing.T) {
	parallel(t)
	h := startHost(t, "--plugins", t.TempDir())
	c := h.open()
	c.AllowProblems("*frame-src*")
	// The port that the page's policy has kept for new plugins turns out to be busy.
	port := c.Eval(`fetch("/").then(response => response.headers.get("Content-Security-Policy").match(/localhost:(\d+)/)[1])`).String()
	busy, err := net.Listen("tcp", "127.0.0.1:"+port)
	h.must(err)
	defer func() { _ = busy.Close() }()
	h.must(os.CopyFS(filepath.Join(h.args[1], "bystander"), os.DirFS("testdata/plugins/bystander")))
	h.restart()
	c.showPanel("bystander")
	c.panelNotice().ExpectText("This page was loaded before the panel had its address*")
	c.Eval("window.stale = true")
	c.Button("Reload").Click()
	c.WaitFor("!window.stale")
	c.ready().openPanel("bystander").Role("heading", "Bystander").ExpectVisible()
}

func TestAPanelFollowsTheConsolesLanguageAndTheme(t *testing.T) {
	parallel(t)
	c := startHost(t, "--plugins", "../examples/plugins").open()
	if *browserName == "chromium" {
		// An emulated colour scheme would hold in every frame, whatever its page's is.
		c.Protocol("Emulation.setEmulatedMedia", map[string]any{"features": []string{}})
	}
	tidy := c.openPanel("tidy")
	tidy.Role("heading", "Tidy").ExpectVisible()
	tidy.Eval("window.samePage = true")
	const dark = `matchMedia("(prefers-color-scheme: dark)").matches`
	tidy.WaitFor("!" + dark)

	c.openSettings(c.general)
	choose(c.Page, "Theme: *", "Dark")
	choose(c.Page, "Language: *", "*中文*")
	c.words = chinese
	c.Press("Escape")
	tidy.Role("heading", "整理").ExpectVisible()
	tidy.WaitFor(dark + ` && window.samePage && document.documentElement.lang === "zh-CN"`)
	tidy.Eval(`interlock.onLanguage((language) => { window.told = language })`)
	tidy.WaitFor(`window.told === "zh"`)
	c.openPanel("voice-notes").Button("录音").ExpectVisible()
}
