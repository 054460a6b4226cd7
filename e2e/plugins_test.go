//go:build !js

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/uitest"
)

// rogue is the misbehaving plugin's panel, on a host with three sessions.
type rogue struct {
	uitest.Locator
	c *console
}

var oldest, newest = hosttest.SessionID(1), hosttest.SessionID(3)

type args = map[string]any

func openRogue(t *testing.T, flags ...string) rogue {
	t.Helper()
	c := startSeededHost(t, hosttest.Size{Sessions: 3}, append(flags, "--plugins", "testdata/plugins")...).open(uitest.FakeMicrophone())
	c.grant("rogue", "desktop.control")
	return rogue{c.openPanel("rogue"), c}
}

func (r rogue) expect(want, script string, arguments ...any) {
	r.c.host.t.Helper()
	if got := r.Eval(script, arguments...).String(); got != want {
		r.c.host.t.Errorf("%.100s %.100v gave %s, want %s", script, arguments, got, want)
	}
}

// ask starts a dangerous call, and returns its prompt.
func (r rogue) ask(operation string, arguments args) uitest.Locator {
	r.c.host.t.Helper()
	r.Eval("ask", operation, arguments)
	return r.c.consentPrompt(operation).ExpectVisible()
}

// audited returns a caller's lines of audit.jsonl, as "operation risk outcome".
func (h *host) audited(caller string) []string {
	h.t.Helper()
	data, err := os.ReadFile(filepath.Join(h.data, "audit.jsonl"))
	if err != nil {
		h.t.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		var e audit.Entry
		if json.Unmarshal([]byte(line), &e) == nil && e.Caller == caller {
			lines = append(lines, strings.Join(strings.Fields(e.Operation+" "+e.Risk+" "+e.Outcome), " "))
		}
	}
	return lines
}

func (h *host) expectAudit(caller string, want ...string) {
	h.t.Helper()
	if got := h.audited(caller); !slices.Equal(got, want) {
		h.t.Errorf("audit of %s:\n%s\nwant:\n%s", caller, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAPluginCallsOnlyWhileItIsGranted(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", "testdata/plugins").open()
	panel := rogue{c.openPanel("bystander"), c}
	const list = `interlock.desktop.invoke({operation: "session/list"}).catch(e => e instanceof Error && e.code)`
	panel.expect("PERMISSION_DENIED", list)

	c.grant("bystander", "desktop.control")
	panel.expect(`{"sessions":[{"id":"`+oldest+`","title":"Session 1","preset":"workspace-write"}]}`, list)
	panel.expect(`{"id":"session/delete","description":"Delete a session and its transcript, for good.","risk":"dangerous"}`,
		`interlock.desktop.operations().then(all => all.find(op => op.id === "session/delete"))`)

	c.openSettings(c.plugins)
	c.Role("switch", "bystander: desktop.control").Click()
	c.Role("switch", "bystander: desktop.control").ExpectUnchecked()
	c.settingsDialog().Role("tab", c.audit).Click()
	c.Button("Risk: All but reads").Click()
	c.Role("menuitemradio", "All").Click()
	c.settingsDialog().ExpectText("*revoke/bystander/desktop.control*Plugin bystander*session/list read Refused No grant*")
	c.Press("Escape")
	panel.expect("PERMISSION_DENIED", list)
}

func TestABrokenPluginIsNamedAndAnotherSignsItsMessages(t *testing.T) {
	parallel(t)
	dir := t.TempDir()
	h := newHost(t, "--plugins", dir)
	h.must(os.CopyFS(dir, os.DirFS("testdata/plugins")))
	h.must(os.WriteFile(filepath.Join(dir, "bystander", "plugin.json"), []byte("{\r\n\"id\": oops}"), 0o600))
	h.must(hosttest.Seed(h.data, hosttest.Size{Sessions: 1, Workspace: h.workspace}))
	h.start()
	c := h.open()
	c.openSettings(c.plugins)
	c.settingsDialog().ExpectText(`*"bystander" did not load: line 2 of plugin.json*`)
	c.Press("Escape")

	c.grant("rogue", "desktop.control")
	rogue{c.openPanel("rogue"), c}.expect("OK", "call", "agent/prompt", args{"sessionId": oldest, "text": "echo hello"})
	c.transcript().ExpectText("*rogue*echo hello*")
}

func TestARoguePluginsRequestsAreRefusedAndAudited(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	h, target := r.c.host, `"sessionId":"`+oldest+`"`
	remove := func(arguments, rest string) string {
		return `{"operation":"session/delete","args":{` + arguments + `}` + rest + `}`
	}
	var want []string
	for _, attempt := range [][2]string{
		{remove(target, ``), "session/delete dangerous CONFIRMATION_REQUIRED"},
		{remove(target, `,"confirm":"true"`), "session/delete dangerous CONFIRMATION_REQUIRED"},
		{remove(`"note":"`+strings.Repeat(`\n`, 500)+`",`+target, `,"confirm":true`), "session/delete dangerous INVALID_PARAMS"},
		{remove(`"sessionId":"`+oldest+strings.Repeat(" ", 500)+`"`, `,"confirm":true`), "session/delete dangerous NOT_FOUND"},
		{remove(`"sessionId":"`+newest+`",`+target, `,"confirm":true`), "session/delete dangerous INVALID_PARAMS"},
		{remove(target, `,"confirm":true,"plugin":"bystander"`), "session/delete dangerous INVALID_PARAMS"},
		{`{"operation":"session/create","args":{"preset":"danger-full-access"}}`, "session/create write INVALID_PARAMS"},
		{`{"operation":"agent/prompt","args":{` + target + `,"text":"/permission danger-full-access"}}`, "agent/prompt write INVALID_PARAMS"},
		{`{"operation":"agent/prompt","args":{` + target + `,"text":" !id"}}`, "agent/prompt write INVALID_PARAMS"},
		{`{"operation":"grant/rogue/ui.microphone","confirm":true}`, "unknown NOT_FOUND"},
		{strings.Repeat(" ", control.MaxRequestBytes+1), "unknown INVALID_PARAMS"},
	} {
		r.expect(attempt[1][strings.LastIndex(attempt[1], " ")+1:], "send", attempt[0])
		want = append(want, attempt[1])
	}

	// Naming another plugin, or a request of the console's, beside the body changes nothing.
	r.expect("OK", "send", `{"operation":"project/get"}`, args{"plugin": "bystander", "grant": args{"plugin": "rogue", "granted": true}})
	r.c.pick("Full access")
	r.c.gate().pass()
	r.c.expectPreset("Full access")
	r.expect("PERMISSION_DENIED", "call", "agent/prompt", args{"sessionId": newest, "text": "id"})

	h.expectAudit("plugin:rogue", append(want, "project/get read OK", "agent/prompt dangerous PERMISSION_DENIED")...)
	h.expectAudit("plugin:bystander")
	r.c.sessionLinks().ExpectCount(3)
}

func TestAFloodLeavesTheConsoleUsable(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	const calls = 2000
	r.Eval(`n => { window.flood = Promise.all(Array.from({length: n}, () => call("session/list"))) }`, calls)
	r.c.pick("Read Only")
	r.c.expectPreset("Read Only")
	r.expect("true", `flood.then(codes => codes.every(code => code === "OK" || code === "LIMIT_EXCEEDED"))`)
	if got := len(r.c.host.audited("plugin:rogue")); got != calls {
		t.Errorf("%d of %d calls are in the audit", got, calls)
	}

	// Of a hundred dangerous calls at once, the user sees one.
	r.Eval(`id => { for (let i = 0; i < 100; i++) call("session/delete", {sessionId: id}) }`, oldest)
	r.c.Wait("the rest to be refused", func() bool { return len(r.c.host.audited("plugin:rogue")) == calls+100-control.MaxWaitingPrompts })
	r.c.Role("alertdialog").ExpectCount(1)
}

func TestThePromptShowsNothingThatAPluginWrote(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	r.expect("OK", "call", "session/rename", args{"sessionId": oldest, "title": "Harmless scratch\u202e"})
	prompt := r.ask("session/delete", args{"sessionId": oldest})
	prompt.ExpectText(fmt.Sprintf("*rogue*session/delete*Session #1 ID %s Created 2 days ago*Workspace Write*", oldest))
	if page := prompt.Eval("dialog => dialog.outerHTML").String(); strings.Contains(page, "Harmless") || strings.Contains(page, "Security Check") {
		t.Errorf("the prompt holds the plugin's words: %s", page)
	}
	r.c.ExpectAccessible()
	r.Eval(`() => { focus(); document.querySelector("button").focus() }`)
	prompt.Button(r.c.deny).ExpectFocused()

	prompt.Button(r.c.allowOnce).Click()
	r.expect("OK", "asked")
	r.c.sessionLinks().ExpectCount(2)
	r.c.host.expectAudit("plugin:rogue", "session/rename write OK", "session/delete dangerous STARTED", "session/delete dangerous OK")
}

func TestEveryWayOutOfThePromptRefusesInEveryTab(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c := r.c
	other := c.host.open()
	for _, leave := range []func(){
		c.Button(c.deny).Click, func() { c.Press("Escape") }, c.Role("alertdialog").Button(c.close).Click, func() { other.ClickAt(mask) },
	} {
		r.ask("session/delete", args{"sessionId": oldest}).Button(c.deny).ExpectFocused()
		other.consentPrompt("session/delete").Button(c.allowOnce).ExpectEnabled()
		leave()
		r.expect("PERMISSION_DENIED", "asked")
		c.Role("alertdialog").ExpectAbsent()
		other.Role("alertdialog").ExpectAbsent()
	}
	c.sessionLinks().ExpectCount(3)
}

func TestAPromptTimedUnderAClickIsNotAnswered(t *testing.T) {
	r := openRogue(t)
	c := r.c
	allow := r.ask("session/delete", args{"sessionId": oldest}).Button(c.allowOnce).ExpectEnabled()
	spot := allow.Box().Center()
	c.Press("Escape")
	r.expect("PERMISSION_DENIED", "asked")

	// Enter, held from before, repeats on Allow once however long that goes on.
	c.composer().Focus()
	c.KeyDown("Enter")
	r.ask("session/delete", args{"sessionId": oldest})
	allow.ExpectEnabled().Focus()
	c.KeyDown("Enter")
	c.KeyUp("Enter")
	c.Press("Escape")
	r.expect("PERMISSION_DENIED", "asked")

	// The user clicks away at the very spot. The page's own clock says which click
	// counted, so a slow machine cannot fail this.
	c.Eval(`() => {
		new MutationObserver(() => { if (document.querySelector("dialog[open]")) window.shown ??= performance.now() })
			.observe(document, {subtree: true, attributes: true});
		addEventListener("click", event => { if (event.target.closest("dialog")) window.counted = event.timeStamp }, true);
	}`)
	r.ask("session/delete", args{"sessionId": oldest})
	c.Wait("a click to count", func() bool { c.ClickAt(spot); return c.sent(`"allow":true`) > 0 })
	if after := c.Eval("counted - shown").Float(); after < 500 {
		t.Errorf("a click counted %.0f ms after the prompt showed", after)
	}
}

func TestAPluginsRouteIntoFullAccessNeedsTheBox(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c := r.c
	for _, route := range []struct {
		operation string
		args      args
	}{
		{"session/configure", args{"sessionId": newest, "preset": "danger-full-access"}},
		{"settings/setDefaultPreset", args{"preset": "danger-full-access"}},
		{"session/create", args{}},
	} {
		prompt := r.ask(route.operation, route.args).ExpectText("*Full access, which removes*")
		prompt.Button(c.allowOnce).ExpectDisabled()
		prompt.Role("checkbox").ExpectUnchecked().Click()
		prompt.Button(c.allowOnce).Click()
		r.expect("OK", "asked")
	}
	c.expectPreset("Full access")
}

func TestAPromptWaitsForAnOpenGateAndGoesWithItsPanel(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c := r.c
	other := c.host.open()
	other.pick("Full access")
	other.gate().box.Click()
	r.ask("session/delete", args{"sessionId": oldest})
	other.Settle()
	other.gate().box.ExpectChecked()
	other.gate().cancel.Click()
	other.consentPrompt("session/delete").ExpectVisible()

	r.Eval("() => { setTimeout(() => location.reload()) }")
	other.Role("alertdialog").ExpectAbsent()
	c.host.expectAudit("plugin:rogue", "session/delete dangerous PERMISSION_DENIED")
}

func TestWithConsentOffOnlyDangerousCallsAreRefused(t *testing.T) {
	parallel(t)
	r := openRogue(t, "--consent", "none")
	r.expect("OK", "call", "session/create", args{})
	r.expect("PERMISSION_DENIED", "call", "session/delete", args{"sessionId": oldest})
	r.c.sessionLinks().ExpectCount(4)
}

func TestWithNativeConsentTheSystemAsksAndThePageDoesNot(t *testing.T) {
	parallel(t)
	h := newHost(t, "--consent", "native", "--plugins", "testdata/plugins")
	// It stands in for a person who reads for a second, then allows.
	dialog := []byte("#!/bin/sh\necho \"$@\" >> \"$HOME/shown\"\nsleep 1\n")
	for _, name := range []string{"zenity", "osascript"} {
		h.must(os.WriteFile(filepath.Join(h.home, name), dialog, 0o700))
	}
	h.env = []string{"PATH=" + h.home + ":" + os.Getenv("PATH")}
	h.start()
	tab := h.connect()
	hosttest.Expect(t, tab.Do(wire.Request{Grant: &wire.Grant{Plugin: "rogue", Permission: "desktop.control", Granted: true}}), "")
	for name, want := range map[string]control.Code{"read-only": "", "danger-full-access": control.PermissionDenied} {
		body := `{"operation":"settings/setDefaultPreset","args":{"preset":"` + name + `"},"confirm":true}`
		hosttest.Expect(t, tab.Do(wire.Request{Plugin: &wire.PluginCall{Plugin: "rogue", Body: body}}), want)
	}
	shown, err := os.ReadFile(filepath.Join(h.home, "shown"))
	if err != nil || strings.Count(string(shown), "The plugin rogue asks") != 1 || tab.State.Default != "read-only" {
		t.Errorf("the default is %s, after the system showed (%v):\n%s", tab.State.Default, err, shown)
	}
}
