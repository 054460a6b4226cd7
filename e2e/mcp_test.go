//go:build !js

package e2e

import (
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
)

func TestMCPIsOffUnlessAskedFor(t *testing.T) {
	parallel(t)
	h := newHost(t)
	h.env = []string{"INTERLOCK_MCP_TOKEN=secret"}
	h.start()
	if status, _ := h.callTool("secret", "session_list", "{}"); status != http.StatusNotFound {
		t.Errorf("status = %d", status)
	}
}

func TestMCPFromTheTypeScriptSDK(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp", "--consent", "none")
	h.env = []string{"INTERLOCK_MCP_TOKEN=secret"}
	h.start()
	client := exec.CommandContext(t.Context(), "node", "testdata/mcp-client.mjs", h.origin+"/mcp")
	client.Env = append(environment(t, h.home), h.env...)
	got, err := client.CombinedOutput()
	const want = `destructive: true required: sessionId
session_create OK
从 Node
agent_prompt OK
session_get OK
session_getTranscript OK
agent_getStatus OK
project_get OK
session_list OK
workspace_list OK
session_delete CONFIRMATION_REQUIRED
session_delete CONFIRMATION_REQUIRED
session_delete OK
session_get NOT_FOUND
`
	if err != nil || string(got) != want {
		t.Errorf("the client, which needs npm ci, ended with %v:\n%s", err, got)
	}
}

func TestMCPRefusesAndAuditsWhatItCannotTake(t *testing.T) {
	parallel(t)
	h := newHost(t, "--mcp")
	h.env = []string{"INTERLOCK_MCP_TOKEN=secret"}
	h.start()
	padded := func(size int) string { return `{"title":"` + strings.Repeat("x", size) + `"}` }
	for _, arguments := range []string{`{"title":"a","title":"b"}`, `[]`, padded(control.MaxRequestBytes), padded(2 * control.MaxRequestBytes)} {
		// Asking first lets the host refuse a body without its being sent.
		if _, text := h.callTool("secret", "session_create", arguments, "Expect", "100-continue"); !strings.Contains(text, "INVALID_PARAMS") {
			t.Errorf("%.40s: %s", arguments, text)
		}
	}
	refused := "session/create write INVALID_PARAMS"
	h.expectAudit("mcp", refused, refused, refused, "unknown INVALID_PARAMS")
}
