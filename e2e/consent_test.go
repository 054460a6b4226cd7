//go:build !js

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestApprovingAnUnconfinedCommandTakesTheWarningAndCanBeReadFirst(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c, tab := r.c, r.c.host.connect()
	hosttest.Expect(t, tab.Do(wire.Request{View: &wire.View{Session: oldest, EntriesFrom: wire.Tail}}), "")
	hosttest.Expect(t, tab.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: oldest, Text: "!echo model-wrote-$((6*7))"})), "")
	tab.Until("the request", func() bool { return len(tab.State.Waiting) > 0 })
	c.SetViewport(390, 800) // where the panel takes the transcript's place

	prompt := r.ask("tool/resolvePermission", args{"requestId": 1, "decision": "approve"}).ExpectText("*a command that runs outside the sandbox*Expires in *")
	prompt.Text("*model-wrote*").ExpectAbsent()
	prompt.Button(c.allowOnce).ExpectDisabled()
	prompt.Role("checkbox").Click()
	c.ExpectAccessible()
	prompt.Button("Read the request").Click()
	prompt.ExpectAbsent()
	c.transcript().Button(c.approve).ExpectVisible()
	c.transcript().ExpectText("*echo model-wrote*")
	c.CSS(".main > .header").WaitFor(`header => header.getBoundingClientRect().top >= document.querySelector(".il-consent-bar").getBoundingClientRect().bottom`)
	c.Press("Escape")
	c.host.expectAudit("plugin:rogue")

	c.Button("Show the prompt").Click()
	prompt.Role("timer").WaitFor(`timer => timer.getBoundingClientRect().bottom <= innerHeight`)
	prompt.Role("checkbox").ExpectUnchecked().Click()
	prompt.Button(c.allowOnce).Click()
	r.expect("OK", "asked")
	c.SetViewport(1280, 800)
	c.transcript().ExpectText("*model-wrote-42*")
}

func TestAPromptKeepsUpWithItsSessionAndGoesWithIt(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c, tab := r.c, r.c.host.connect()
	prompt := r.ask("session/delete", args{"sessionId": oldest}).ExpectText("*Transcript entries 0 *Expires in 0:5*")
	r.expect("OK", "call", "agent/prompt", args{"sessionId": oldest, "text": "echo hello"})
	prompt.ExpectText("*Transcript entries 2 *These facts have changed*")
	prompt.Button(c.allowOnce).Click()
	r.expect("OK", "asked")

	r.ask("session/delete", args{"sessionId": newest})
	hosttest.Expect(t, tab.Do(wire.DeleteSession.Call(wire.SessionArgs{SessionID: newest})), "")
	prompt.ExpectAbsent()
	r.expect("NOT_FOUND", "asked")
	notice := c.Text("Plugin rogue did not run session/delete: what it asked about is gone*").ExpectVisible()
	c.ExpectAccessible()
	c.Button("Dismiss").Click()
	notice.ExpectAbsent()
}

// openCopy is openRogue for plugins that the test may edit, and for any of them.
func openCopy(t *testing.T, plugin string) (r rogue, dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/plugins")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, plugin, "plain.html"), []byte("<title>Plain</title>"), 0o600); err != nil {
		t.Fatal(err)
	}
	c := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", dir).open()
	c.grant(plugin, "desktop.control")
	return rogue{c.openPanel(plugin), c}, filepath.Join(dir, plugin)
}

func TestAPromptGoesWithThePageThatAsked(t *testing.T) {
	parallel(t)
	r, _ := openCopy(t, "bystander")
	r.Eval(`sessionId => { interlock.desktop.invoke({operation: "session/delete", args: {sessionId}, confirm: true}) }`, oldest)
	prompt := r.c.consentPrompt("session/delete").ExpectVisible()
	r.Eval(`() => { setTimeout(() => location.assign("plain.html")) }`)
	prompt.ExpectAbsent()
	r.c.Text("*the page that asked, or its grant, is gone.").ExpectVisible()
}

func TestTypingDoesNotAnswerAPrompt(t *testing.T) {
	r := openRogue(t)
	c := r.c
	c.composer().Type("echo one")
	r.Eval("ask", "session/delete", args{"sessionId": oldest})
	typed := "echo one"
	c.Wait("the prompt to arrive", func() bool {
		c.Type(" a")
		typed += " a"
		return c.Button("Show the prompt").Count() == 1
	})
	c.Type(" b c")
	c.composer().ExpectValue(typed + " b c")
	c.Button(c.deny).ExpectFocused()
	c.Press("Escape")
	r.expect("PERMISSION_DENIED", "asked")
	c.composer().ExpectFocused()

	// The console cannot hear the keys in a panel, so it opens with them going nowhere.
	r.Button("Bait").Click()
	r.ask("session/delete", args{"sessionId": oldest})
	c.Press("Space", "Enter")
	c.Button(c.deny).ExpectFocused()
	if answers := c.sent(`"allow":`); answers != 1 {
		t.Errorf("%d answers were sent", answers)
	}
	c.Press("Enter")
	r.expect("PERMISSION_DENIED", "asked")
}

func TestAChangedPluginIsAskedAboutAgainUnlessItIsBeingEdited(t *testing.T) {
	parallel(t)
	r, dir := openCopy(t, "rogue")
	c := r.c
	edit := func(text string) {
		c.host.must(os.WriteFile(filepath.Join(dir, "more.js"), []byte(text), 0o600))
		r.expect(text, `fetch("more.js").then(response => response.text())`)
	}
	edit("one")
	r.expect("PERMISSION_DENIED", "call", "session/list")
	notice := c.Text("This plugin's files have changed*").ExpectVisible()
	c.host.expectAudit("host", "revoke/rogue/desktop.control dangerous STARTED", "revoke/rogue/desktop.control dangerous OK")

	c.grant("rogue", "desktop.control")
	notice.ExpectAbsent()
	c.openSettings(c.plugins)
	c.settingsDialog().ExpectText("*Without asking you*commands that change or delete files*")
	c.Role("checkbox", "I am editing rogue*").Click()
	c.Role("checkbox", "I am editing rogue*").ExpectChecked()
	c.ExpectAccessible()
	c.Press("Escape")
	edit("two")
	r.expect("OK", "call", "session/list")
}

func TestANativeDialogsFailureIsNotTheUsersDeny(t *testing.T) {
	parallel(t)
	h := newHost(t, "--consent", "native", "--plugins", "testdata/plugins")
	h.env = []string{"PATH=" + h.home + ":" + os.Getenv("PATH")}
	h.start()
	tab := h.connect()
	hosttest.Expect(t, tab.Do(wire.Request{Grant: &wire.Grant{Plugin: "rogue", Permission: "desktop.control", Granted: true}}), "")
	for script, want := range map[string]string{
		"exit 1": "denied", "echo 'X connection broken' >&2; exit 1": "dialog-failed", "exit 255": "dialog-failed", "kill -KILL $$": "dialog-failed",
	} {
		for _, name := range []string{"zenity", "osascript"} {
			h.must(os.WriteFile(filepath.Join(h.home, name), []byte("#!/bin/sh\n"+script), 0o700))
		}
		body := `{"operation":"settings/setDefaultPreset","args":{"preset":"read-only"},"confirm":true}`
		hosttest.Expect(t, tab.Do(wire.Request{Plugin: &wire.PluginCall{Plugin: "rogue", Body: body}}), control.PermissionDenied)
		if got := newestCall(t, tab).Reason; got != want {
			t.Errorf("%s: the reason is %q, want %q", script, got, want)
		}
	}
}
