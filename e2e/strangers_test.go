//go:build !js

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

var upgrade = []string{"Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="}

func TestAForeignHostOrOriginGetsNothingOnAnyRoute(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp", "--plugins", "testdata/plugins")
	h.env = []string{"INTERLOCK_MCP_TOKEN=right"}
	h.start()
	panel := h.connect().State.Plugins[0].Origin
	_, _, page := h.request("GET", h.origin, "")
	routes := append(regexp.MustCompile(`/assets/[\w.-]+`).FindAllString(page, -1),
		"/", "/sessions/x", "/worker.js", "/app.webmanifest", "/robots.txt", "/ws", "/mcp", "//ws", "/x/../mcp")
	_, port, _ := strings.Cut(h.addr, ":")

	for _, route := range routes {
		for _, foreign := range [][2]string{
			{"Host", "rebound.example:" + port}, {"Host", "localhost:" + port}, {"Host", "127.0.0.1"}, {"Host", h.addr + ".example"},
			{"Origin", "http://other.example"}, {"Origin", "null"}, {"Origin", panel}, {"Origin", "https://" + h.addr}, {"Origin", h.origin + "0"},
		} {
			for _, method := range []string{"GET", "POST", "OPTIONS"} {
				headers := append([]string{"Origin", h.origin, "Authorization", "Bearer right", foreign[0], foreign[1]}, upgrade...)
				if status, header, _ := h.request(method, h.origin+route, "", headers...); status != http.StatusForbidden || header.Get("Access-Control-Allow-Origin") != "" {
					t.Errorf("%s %s with %v: %d", method, route, foreign, status)
				}
			}
		}
		_, header, _ := h.request("GET", h.origin+route, "")
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "'unsafe-") ||
			header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Cross-Origin-Resource-Policy") != "same-origin" || header.Get("Set-Cookie") != "" {
			t.Errorf("%s: headers = %v", route, header)
		}
	}
	for origin, want := range map[string]int{"": http.StatusForbidden, h.origin: http.StatusSwitchingProtocols} {
		if status, _, _ := h.request("GET", h.origin+"/ws", "", append([]string{"Origin", origin}, upgrade...)...); status != want {
			t.Errorf("a socket from %q: %d", origin, status)
		}
	}
}

func TestAWrongSecretGetsNothing(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp")
	h.env = []string{"INTERLOCK_MCP_TOKEN=right"}
	h.start()
	user, release := h.connect(), h.release()
	_, key := hosttest.SplitLink(h.link)
	raise := wire.Request{Command: &wire.Command{SessionID: user.State.Session.ID, Line: preset.FullAccess.Command()}}
	for i, c := range []struct {
		try    func(*hosttest.Tab) wire.Reply
		want   string
		pushes int
	}{
		{func(tab *hosttest.Tab) wire.Reply { return tab.Do(raise) }, wire.SignedOut, 1},
		{func(tab *hosttest.Tab) wire.Reply { return tab.Do(wire.Request{Hello: &wire.Hello{Release: "old"}}) }, wire.Outdated, 1},
		{func(tab *hosttest.Tab) wire.Reply { tab.Hello(release); return tab.Do(raise) }, wire.SignedOut, 2},
		{func(tab *hosttest.Tab) wire.Reply { return tab.SignIn(release, "", "") }, wire.SignedOut, 2},
		{func(tab *hosttest.Tab) wire.Reply { return tab.SignIn(release, user.Secret[1:], key+"A") }, wire.SignedOut, 2},
		{func(tab *hosttest.Tab) wire.Reply { return tab.SignIn(release, "right", "right") }, wire.SignedOut, 2},
		{func(tab *hosttest.Tab) wire.Reply { return tab.SignIn("old", user.Secret, "") }, wire.Outdated, 2},
	} {
		stranger := hosttest.Dial(t, h.origin)
		code := hosttest.Code(c.try(stranger))
		if _, err := stranger.Try(raise); string(code) != c.want || err == nil || stranger.Pushes != c.pushes || stranger.Host.Workspace != "" {
			t.Errorf("try %d: %s, then %v, after %d pushes", i, code, err, stranger.Pushes)
		}
	}
	for _, secret := range []string{"", "wrong", "righ", key, user.Secret} {
		if status, _ := h.callTool(secret, "session_list", "{}"); status != http.StatusUnauthorized {
			t.Errorf("MCP with %q: %d", secret, status)
		}
	}
	if tab := h.connect(); tab.State.Session.Preset != preset.WorkspaceWrite {
		t.Errorf("preset = %s", tab.State.Session.Preset)
	}
}

func TestNoOtherPageCanFrameTheConsoleOrAPanel(t *testing.T) {
	parallel(t)
	h := startHost(t, "--plugins", "testdata/plugins")
	panel := h.connect().State.Plugins[0].Panel
	framer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><link rel=icon href="data:,"><iframe title=console src=%q></iframe><iframe title=panel src=%q></iframe>`, h.link, panel)
	}))
	defer framer.Close()
	page := newBrowser(t).NewPage()
	page.AllowProblems("*")
	page.Goto(framer.URL)
	for _, title := range []string{"console", "panel"} {
		page.Frame(title).WaitFor(`location.protocol === "chrome-error:"`)
	}
}

func TestNoSecretIsLoggedStoredOrInherited(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp", "--plugins", "testdata/plugins")
	h.start()
	_, key := hosttest.SplitLink(h.link)
	eventually(t, "the bearer secret", func() bool { return strings.Count(h.stdout.String(), "\n") == 3 })
	printed := strings.Fields(h.stdout.String())
	made, browser, logs := printed[len(printed)-1], h.connect().Secret, h.stderr.String()

	h.restart()
	if status, _ := h.callTool(made, "session_list", "{}"); status != http.StatusOK || strings.Contains(h.stdout.String(), "secret") {
		t.Errorf("the secret gave %d, after the host printed %q", status, h.stdout.String())
	}
	h.env = []string{"INTERLOCK_MCP_TOKEN=from-the-environment"}
	h.restart()
	if status, _ := h.callTool(made, "session_list", "{}"); status != http.StatusUnauthorized {
		t.Errorf("the replaced secret gave %d", status)
	}
	tab := h.connect()
	id := tab.State.Session.ID
	hosttest.Expect(t, tab.SetPreset(id, preset.FullAccess), "")
	hosttest.Expect(t, tab.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: id, Text: "env"})), "")
	const output = 2 // after the change of preset, and the prompt
	tab.Until("the environment", func() bool {
		return strings.Contains(tab.Entries[output].Text, "PATH=") && tab.State.Session.Activity == ""
	})
	h.stop()

	places := h.files(h.data)
	for path, file := range places {
		if file[4:10] != "------" {
			t.Errorf("others can read %s: %s", path, file[:10])
		}
	}
	places["the logs"] = logs + h.stderr.String()
	for place, text := range places {
		for _, secret := range []string{key, made, browser, tab.Secret, "from-the-environment"} {
			if strings.Contains(text, secret) {
				t.Errorf("a secret is in %s", place)
			}
		}
	}
}
