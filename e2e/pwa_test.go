//go:build !js

package e2e

import "testing"

func TestTheConsoleIsInstallable(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	if got := c.Protocol("Page.getInstallabilityErrors", nil).String(); got != `{"installabilityErrors":[]}` {
		t.Errorf("Chromium says: %s", got)
	}
}

func TestTheConsoleOpensWithTheHostDown(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.createSession()
	c.pick("Read Only")
	c.expectPreset("Read Only")
	c.WaitFor(`navigator.serviceWorker.controller?.state === "activated"`)

	h.kill()
	c.Protocol("Network.clearBrowserCache", nil)
	c.Reload()
	c.Text("Interlock is not reachable*").ExpectVisible()
	c.composer().Type("a draft")

	h.start()
	c.expectPreset("Read Only")
	c.composer().ExpectValue("a draft")
}
