//go:build js

package consent_test

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/uitest"
)

func TestAPanelHasNoFrameWhileOffline(t *testing.T) {
	offline := true
	page := uitest.MountFunc(t, func() app.UI {
		return &consent.Panel{Plugin: consent.Plugin{ID: "tidy", Panel: "data:text/html,<h1>Tidy</h1>"}, Offline: offline}
	}, styles...)
	page.Role("status").ExpectText("This panel is closed while*")
	page.CSS("iframe").ExpectAbsent()
	page.ExpectAccessible()

	page.Update(func() { offline = false })
	page.Frame("tidy").Role("heading", "Tidy").ExpectVisible()
	page.Role("status").ExpectAbsent()
	page.Update(func() { offline = true })
	page.CSS("iframe").ExpectAbsent()
}

func TestAPanelWhoseProbeIsSilentNamesItsPort(t *testing.T) {
	plugin := consent.Plugin{ID: "tidy", Origin: "http://tidy.localhost:20001", Panel: "data:text/html,<h1>Tidy</h1>", Probe: "data:text/html,"}
	page := uitest.MountFunc(t, func() app.UI { return &consent.Panel{Plugin: plugin} }, styles...)
	page.Role("status").ExpectText("*cannot reach the panel*forward port 20001*")
	page.CSS("iframe").ExpectAbsent()
	page.ExpectAccessible()

	page.Update(func() { plugin.Probe = `data:text/html,<script>parent.postMessage("interlock:reached", "*")</script>` })
	page.Button("Try again").Click()
	page.Frame("tidy").Role("heading", "Tidy").ExpectVisible()
	page.CSS("iframe").ExpectCount(1)
}

func TestEachGrantSaysWhatWebRTCLeavesOpen(t *testing.T) {
	page := uitest.Mount(t, &consent.Grants{Plugins: []consent.Plugin{{ID: "tidy", Permissions: map[string]bool{consent.DesktopControl: false, consent.Microphone: false}}}}, styles...)
	page.CSS(".il-plugin").ExpectText("*desktop.control*Firefox*to any computer*ui.microphone*Firefox*to any computer*")
}
