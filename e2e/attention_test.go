//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/testkit/hosttest"
)

func (c *console) expectTitle(title string) {
	c.host.t.Helper()
	c.WaitFor("title => document.title === title", title)
}

// leave minimises the window, which the test kit otherwise hides from a page.
func (c *console) leave() (comeBack func()) {
	var window struct{ WindowID int }
	c.Protocol("Browser.getWindowForTarget", nil).Decode(&window)
	show := func(state string, hidden bool) {
		c.Protocol("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": !hidden})
		c.Protocol("Browser.setWindowBounds", map[string]any{"windowId": window.WindowID, "bounds": map[string]any{"windowState": state}})
		c.WaitFor("hidden => document.hidden === hidden", hidden)
	}
	show("minimized", true)
	return func() { show("normal", false) }
}

func TestTheUserIsToldWhenTheyAreNeeded(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen")
	c.Protocol("Browser.grantPermissions", map[string]any{"permissions": []string{"notifications"}})
	c.Eval(`() => { window.told = []; window.Notification = new Proxy(Notification, { construct: (real, args) => (told.push(JSON.stringify(args)), new real(...args)) }) }`)
	c.openSettings(c.general)
	c.Button("Turn on notifications").Click()
	c.Button("Turn off notifications").ExpectVisible()
	c.closeSettings()

	c.begin("title Secret plans", "await ask", "question", "await end")
	c.expectTitle("Secret plans · Interlock")
	c.createSession()
	comeBack := c.leave()
	agenttest.WriteFiles(t, h.workspace, map[string]string{"ask": ""})
	c.expectTitle("(1) Untitled · Interlock")
	c.WaitFor(`told.length === 2 && told[1].includes("Session #1 is waiting") && !told[1].includes("Secret")`)
	comeBack()
	c.Role("link", "Secret plans Waiting for your answer #1").ExpectVisible()
	c.Button("1 needs you").Click()

	c.Button("Submit").Click()
	c.Role("alert").ExpectText("“Colour” needs an answer.")
	c.Role("radio", "Blue").Click()
	c.Role("textbox", "Remark").Type("深色")
	c.Role("link", "Untitled #2").Click()
	c.Type("typed at once")
	c.composer().ExpectValue("typed at once")
	c.Role("link", "Secret plans*").Click()
	c.Role("textbox", "Remark").ExpectValue("深色").Press("Enter")
	c.entries("reply").ExpectText(`*"colour":"blue"*深色*`)
	c.entries("request").ExpectText("You answered Which colour should it be? Colour Blue Remark 深色")
	c.expectTitle("Secret plans · Interlock")

	comeBack = c.leave()
	agenttest.WriteFiles(t, h.workspace, map[string]string{"end": ""})
	c.expectTitle("(1) Secret plans · Interlock")
	c.WaitFor(`told.length === 3 && told[2].includes("Session #1 has finished")`)
	comeBack()
	c.expectTitle("Secret plans · Interlock")
}

func TestTheModelIsPickedAndTheContextShown(t *testing.T) {
	parallel(t)
	h, c, script := withScripted(t, "qwen", agenttest.Picks, agenttest.Deletes)
	c.composer().Click()
	c.Button("Model: Small").Click()
	c.Role("menuitemradio", "Large").Click()
	c.Button("Model: Large").ExpectEnabled()
	c.CSS(".il-option").ExpectCount(2)
	c.turn("usage 50000 200000 0.5 USD")

	h.stop()
	h.start()
	c.Reload()
	c.ready().Role("meter", "Context used").ExpectText("25%")
	c.turn("picks")
	c.entries("reply").ExpectText("model large*")
	c.deleteSession()
	if log := strings.Join(script.Log(), "\n"); !strings.Contains(log, "delete") {
		t.Errorf("the agent was not asked to delete its copy:\n%s", log)
	}
}

func TestSearchLeadsToTheEntry(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 130, Entries: 5000}).open()
	c.createSession()
	c.turn("echo 注意：先备份数据库")
	c.Press("Control+k")
	c.Type("echo 1234")
	c.Role("option").ExpectText("echo line 1234 #130 Session 130")
	c.Press("Enter")
	c.CSS(`[data-seq="2468"]`).ExpectFocused().WaitFor("el => el.offsetTop > 0 && el.getBoundingClientRect().top > 0 && el.getBoundingClientRect().top < innerHeight")

	c.Button("Search*").Click()
	c.Type("备份")
	c.Role("option").ExpectCount(3).Nth(1).Click()
	c.Role("heading", "echo 注意*").ExpectVisible()

	c.Press("Control+k")
	c.Type(`"session 7"`)
	c.Role("option", "Session 7 #7*").Click()
	c.Role("link", "Session 7 #7").WaitFor("el => el.contains(document.elementFromPoint(100, el.getBoundingClientRect().top + 10))")
}

func TestASessionIsFoundAsItWasLeft(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 2, Entries: 5000}).open()
	c.Press("Control+k")
	c.Type("echo 1234")
	c.Press("Enter")
	row := c.CSS(`[data-seq="2468"]`).ExpectFocused()
	c.Settle()
	top := row.Box().Center().Y
	c.Role("link", "Session 1 #1").Click()
	row.ExpectAbsent()
	c.Role("link", "Session 2 #2").Click()
	row.WaitFor("(el, top) => { const box = el.getBoundingClientRect(); return Math.abs(box.y + box.height / 2 - top) < 2 }", top)
}

func TestASessionIsExportedWhole(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 1, Entries: 50_000}).open()
	dir := t.TempDir()
	c.Protocol("Page.setDownloadBehavior", map[string]any{"behavior": "allow", "downloadPath": dir})
	c.Button("Export as Markdown").Click()
	var text []byte
	c.Wait("the file", func() bool {
		text, _ = os.ReadFile(filepath.Join(dir, "session-1.md"))
		return len(text) > 0
	})
	if got := string(text); !strings.HasPrefix(got, "# Session 1\n") || strings.Count(got, "## You") != 25_000 || !strings.HasSuffix(got, "line 24999\n```\n\n") {
		t.Errorf("the export has %d bytes, and starts %.200q", len(got), got)
	}
}
