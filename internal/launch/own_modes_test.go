//go:build unix

package launch_test

import (
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestWithNoSandboxNobodyPromptsBeforeTheUserConfirms(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // it has no bwrap
	t.Setenv("HOME", t.TempDir())
	script := agenttest.NewScripted(t, "qwen")
	r := startChanged(t, func(_ *store.Settings, s *store.Session) {
		s.Agent.Env, s.Agent.Args = []string{script.Variable}, []string{script.Path}
	})
	r.grant(true)
	if r.State.Enforcement != wire.OwnModes || !r.State.Unconfirmed {
		t.Fatalf("state = %+v", r.State)
	}

	message := args{"sessionId": r.session, "text": "say hello"}
	hosttest.Expect(t, r.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: r.session, Text: "say hello"})), control.PermissionDenied)
	hosttest.Expect(t, r.Do(pluginCall("agent/prompt", message, true)), control.PermissionDenied)
	if text, _ := r.tool(r.mcp(), "agent/prompt", with(message, "confirm", true)); !strings.HasPrefix(text, "PERMISSION_DENIED") || len(script.Log()) > 0 {
		t.Errorf("MCP got %q; the agent's log is %q", text, script.Log())
	}

	hosttest.Expect(t, r.Do(wire.ConfirmAgent.Call(wire.AgentArgs{SessionID: r.session, Agent: r.State.Session.Agent.ID})), "")
	if got := r.audited("user"); r.State.Unconfirmed || !strings.HasSuffix(got, "project/confirmAgent dangerous STARTED\nproject/confirmAgent dangerous OK\n") {
		t.Errorf("unconfirmed: %t; audit:\n%s", r.State.Unconfirmed, got)
	}
	hosttest.Expect(t, r.Do(pluginCall("agent/prompt", message, false)), "")
	r.Until("the reply", func() bool { return strings.Contains(r.Entries[1].Text, "hello") })
}
