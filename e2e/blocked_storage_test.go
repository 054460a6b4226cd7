//go:build !js

package e2e

import (
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/ui/uitest"
)

// unusableStorage holds scripts that run ahead of each page.
var unusableStorage = map[string]string{
	"blocked": `const refuse = { get() { throw new DOMException("Access is denied.", "SecurityError") } };
		Object.defineProperties(window, { localStorage: refuse, sessionStorage: refuse, caches: refuse });
		Object.defineProperty(navigator, "serviceWorker", refuse);`,
	"absent": `Object.defineProperties(window, { localStorage: { value: null, configurable: true }, sessionStorage: { value: null, configurable: true } })`,
	"full":   `if (location.protocol === "http:") { ` + fillStorage + ` }`,
}

// fillStorage uses up the browser's real quota.
const fillStorage = `for (const storage of [localStorage, sessionStorage])
	for (let size = 1 << 23; size; size >>= 1)
		try { storage.setItem("filler", (storage.getItem("filler") ?? "") + "x".repeat(size)) } catch {}`

func beforeEachPage(page *uitest.Page, script string) {
	page.Protocol("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": "{" + script + "}"})
}

func TestTheGalleryWorksWithoutStorage(t *testing.T) {
	parallel(t)
	for name, script := range unusableStorage {
		sweep.Run(t, name, name == "absent", func(t *testing.T) {
			page := openGallery(t, "")
			beforeEachPage(page, script)
			page.Reload()
			choose(page, "Theme: *", "Dark")
			choose(page, "Direction: *", "Right to left")
			page.CSS("html").ExpectAttr("dir", "rtl").ExpectAttr("data-theme", "dark")
			page.Reload()
			page.Button("Direction: Left to right").ExpectVisible()
		})
	}
}

func TestTheConsoleWorksWithoutStorageAndSaysWhatItCannotKeep(t *testing.T) {
	parallel(t)
	for name, script := range unusableStorage {
		sweep.Run(t, name, name == "blocked", func(t *testing.T) {
			h := startHost(t)
			c := h.tab(newBrowser(t), english)
			beforeEachPage(c.Page, script)
			c.Goto(h.link)
			c.ready().CSS(".banner").ExpectText("*you stay signed in only until you reload or close this tab.")
			c.ExpectAccessible()
			c.openSettings(c.general)
			choose(c.Page, "Theme: *", "Dark")
			c.CSS("html").ExpectAttr("data-theme", "dark")
			c.Text("End every sign-in but this tab's*").ExpectVisible()
			c.closeSettings()

			// A restart voids the link, so only the secret in memory can sign in again.
			h.kill()
			c.Text("Interlock is not reachable*").ExpectVisible()
			h.start()
			c.ready().pick("Read Only")
			c.expectPreset("Read Only")

			c.composer().Type("a draft")
			c.Eval("document.documentElement.dataset.release = 'older'")
			h.restart()
			c.CSS(".banner").ExpectText("A new version*copy your draft first*You will need the sign-in link*")
			c.Button("Reload").Click()
			c.Role("heading", "This browser is signed out").ExpectVisible()
			c.Goto(h.link)
			c.expectPreset("Read Only")
		})
	}
}

func TestStorageThatFillsUpLaterLosesOnlyWhatIsNew(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	c.composer().Type("old")
	c.Reload()
	c.ready().composer().ExpectValue("old")
	c.Eval("() => { " + fillStorage + " }")
	c.composer().Fill("a longer draft")
	c.Reload()
	c.ready().composer().ExpectValue("")
	c.CSS(".banner > *").ExpectCount(0)
}
