//go:build !js

package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func newestCall(t *testing.T, tab *hosttest.Tab) audit.Entry {
	t.Helper()
	return hosttest.Result[audit.Page](t, tab.Do(wire.Request{Audit: &audit.Query{Joined: true, Limit: 1}})).Entries[0]
}

func TestTheAuditShowsEachCallAsOneRowOfFacts(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c := r.c
	r.expect("OK", "call", "session/get", args{"sessionId": oldest})
	r.ask("session/delete", args{"sessionId": oldest}).Button(c.deny).Click()
	r.expect("PERMISSION_DENIED", "asked")
	r.ask("session/delete", args{"sessionId": oldest}).Button(c.allowOnce).Click()
	r.expect("OK", "asked")
	for _, label := range []string{"Read Only", "Workspace Write"} {
		c.pick(label)
		c.expectPreset(label)
	}
	r.expect("OK", "call", "session/create", args{})

	c.SetViewport(1280, 720)
	c.openSettings(c.audit)
	rows := c.Role("row").ExpectCount(7)
	for i, want := range []string{
		"Plugin rogue Create a session*Session #4 · Workspace Write · Project workspace write Done",
		"You *Session #3 · Raise Read Only to Workspace Write*Done",
		"You *Session #3 · Lower Workspace Write to Read Only*Done",
		"Plugin rogue Delete a session*Session #1 · *dangerous Done",
		"Plugin rogue Delete a session*Session #1 · *Refused You said no",
		"You Grant desktop.control to rogue.*Done",
	} {
		rows.Nth(i + 1).ExpectText("* " + want)
	}
	c.ExpectAccessible()
	for _, width := range []int{390, 1280} {
		c.SetViewport(width, 720)
		c.Role("region", "Audit log").WaitFor("log => log.scrollWidth <= log.clientWidth")
	}
	c.Role("spinbutton", "Session #").Type("1")
	rows.ExpectCount(3)
	c.Button("Risk: All but reads").Click()
	c.Role("menuitemradio", "All").Click()
	rows.ExpectCount(4)

	zh := c.host.openIn(chinese)
	zh.openSettings(zh.audit)
	zh.Role("row").Nth(5).ExpectText("* 插件 rogue 永久删除会话*会话 #1*危险 已拒绝 你拒绝了")
}

func TestOlderRepeatsNothingWhileCallsArrive(t *testing.T) {
	parallel(t)
	r := openRogue(t)
	c := r.c
	create := func(count int) {
		r.Eval(`async n => { while (n--) await call("session/create", {}) }`, count)
	}
	create(30)
	c.openSettings(c.audit)
	c.Role("row").Nth(25).ExpectText("*Session #9 *")
	create(25)
	c.Button("Older").Click()
	c.Role("row").Nth(1).ExpectText("*Session #8 *")
	c.Button("Refresh").Click()
	c.Role("row").Nth(1).ExpectText("*Session #58 *")
}

func TestAGeneratedMCPSecretIsReplacedAndWrongOnesAreAudited(t *testing.T) {
	parallel(t)
	h := startHost(t, "--mcp")
	c := h.open()
	replace := func() string {
		c.openSettings(c.general)
		c.settingsDialog().CSS("code").ExpectAbsent()
		c.Button("Replace secret").Click()
		c.Role("alertdialog").Role("checkbox").Click()
		c.Role("alertdialog").Button("Replace secret").Click()
		secret := c.settingsDialog().CSS("code").ExpectVisible().InnerText()
		c.Role("alertdialog").ExpectAbsent()
		c.Press("Escape")
		c.settingsDialog().ExpectAbsent()
		return secret
	}
	expect := func(secret string, want int) {
		t.Helper()
		if status, _ := h.callTool(secret, "project_get", "{}"); status != want {
			t.Errorf("status = %d, want %d", status, want)
		}
	}
	old := replace()
	expect(old, http.StatusOK)
	secret := replace()
	for range 20 {
		expect(old, http.StatusUnauthorized)
	}
	h.restart()
	if last := newestCall(t, h.connect()); last.Reason != audit.WrongSecret || last.Count != 19 {
		t.Errorf("the last line is %+v", last)
	}
	expect(secret, http.StatusOK)
	const wrong, right = "mcp/authenticate PERMISSION_DENIED", "project/get read OK"
	h.expectAudit("mcp", right, wrong, wrong, right)
	if !slices.Contains(h.audited("user"), "mcp/replaceSecret dangerous OK") {
		t.Errorf("audit = %v", h.audited("user"))
	}
}

func TestMCPTakesAWholeNumberWrittenAsAFloat(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp")
	h.env = []string{"INTERLOCK_MCP_TOKEN=secret"}
	h.must(hosttest.Seed(h.data, hosttest.Size{Sessions: 1, Entries: 5, Workspace: h.workspace}))
	h.start()
	get := func(count string) string {
		_, text := h.callTool("secret", "session_getTranscript", `{"sessionId":"`+oldest+`","count":`+count+`}`)
		return text
	}
	if got := get("2.0"); got != get("2") || got == get("3") || strings.Contains(got, "isError") {
		t.Error(got)
	}
}
