//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// fullAccessFor types a duration, and passes the gate that shows it.
func (c *console) fullAccessFor(typed, shown string) {
	c.host.t.Helper()
	c.send("/permission danger-full-access " + typed)
	c.gate().Role("radio", shown).ExpectChecked()
	c.gate().pass()
	c.composer().ExpectValue("")
}

func (h *host) expectEnded(facts string) {
	h.t.Helper()
	data, err := os.ReadFile(filepath.Join(h.data, "audit.jsonl"))
	h.must(err)
	want := `"caller":"host","operation":"session/configure","risk":"dangerous","outcome":"OK","session":1,"project":"\w+",` + facts
	if !regexp.MustCompile(want).Match(data) {
		h.t.Errorf("the audit lacks %s:\n%s", want, data)
	}
}

func TestFullAccessRunsOutAndStopsWhatRuns(t *testing.T) {
	h := startHost(t)
	c := h.open()
	c.switchTo("Read Only")
	c.fullAccessFor("1h", "1 hour")
	c.sessionLinks().Role("image", "Full access").ExpectVisible()
	c.begin("echo started; sleep 600")
	c.entriesIn("output", "running").ExpectText("started*")

	c.fullAccessFor("1s", "1 second")
	c.expectPreset("Read Only")
	c.entriesIn("output", "stopped").ExpectText("started*preset was lowered*")
	c.transcript().ExpectText("*You changed how long Full access lasts*its time was up. The session is back in Read Only.*")
	c.sessionLinks().Role("image", "Full access").ExpectAbsent()
	h.stop()
	h.expectEnded(`"duration":"1s","reason":"time-up"`)
}

func TestAMessageQueuedBehindTheOneTurnIsConfined(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.fullAccessFor("turn", "This turn")
	c.CSS(".il-chip").ExpectText("Full access This turn")
	c.begin("touch ../first; until test -e go; do sleep 0.05; done")
	c.send("touch ../second")
	c.entriesIn("prompt", "pending").ExpectVisible()
	h.must(os.WriteFile(filepath.Join(h.workspace, "go"), nil, 0o600))

	c.entriesIn("output", "failed").ExpectVisible()
	h.expectFile("../first", true)
	h.expectFile("../second", false)
	c.expectPreset("Workspace Write")
	h.stop()
	h.expectEnded(`"duration":"turn","reason":"turn-over"`)
}

func TestARestartKeepsTheTimeLeftButNotATurn(t *testing.T) {
	h := startHost(t)
	c := h.open()
	c.Eval(`() => { const now = Date.now; Date.now = () => now() + 864e5 }`)
	c.fullAccessFor("15m", "15 minutes")
	c.CSS(".il-chip").ExpectText("Full access 14:* left")
	c.Eval(`() => { const now = Date.now; Date.now = () => now() - 864e5 }`)
	h.kill()
	c.chip().ExpectDisabled()
	h.start()
	c.ready().CSS(".il-chip").ExpectText("Full access 14:* left")

	c.fullAccessFor("turn", "This turn")
	h.kill()
	h.start()
	c.expectPreset("Workspace Write")
	c.transcript().ExpectText("*Full access ended because the host restarted*")
}

func TestAPluginsPromptShowsTheDuration(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	prompt := r.ask("session/configure", args{"sessionId": newest, "preset": fullAccess, "duration": "９０ MIN\u202e"})
	prompt.ExpectText("*New preset Full access Duration 90 minutes This turns on*")
	prompt.Role("checkbox").Click()
	prompt.Button(r.c.allowOnce).Click()
	r.expect("OK", "asked")
	r.c.CSS(".il-chip").ExpectText("Full access 1:29:* left")
	r.c.transcript().ExpectText("*Plugin rogue changed the preset from Workspace Write to Full access. After 90 minutes*")

	r.ask("session/configure", args{"sessionId": newest, "preset": fullAccess}).ExpectText("*Given for 90 minutes*Duration Until changed*")
}
