//go:build !js

package launch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/server/mcp"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyTheUserChoosesFoldersAgentsAndHostsOrUndoes(t *testing.T) {
	r := start(t, small)
	r.grant(true)
	client, before := r.mcp(), r.world()
	listed := string(r.Do(wire.Request{Plugin: &wire.PluginCall{Plugin: "p", List: true}}).Result)
	for operation, arguments := range map[string]args{
		string(wire.AddProject):     {"path": t.TempDir()},
		string(wire.RemoveProject):  {"path": r.Host.Workspace},
		string(wire.StartSession):   {"path": r.Host.Workspace},
		string(wire.SetAgent):       {"sessionId": r.session, "agent": r.State.Session.Agent.ID},
		string(wire.ConfirmAgent):   {"sessionId": r.session, "agent": r.State.Session.Agent.ID},
		string(wire.AllowInProject): {"sessionId": r.session, "requestId": 1},
		string(wire.RejectWithNote): {"sessionId": r.session, "requestId": 1, "note": "no"},
		string(wire.ListChanges):    {"sessionId": r.session, "changes": "1", "file": 0},
		string(wire.GetDiff):        {"sessionId": r.session, "changes": "1", "file": 0},
		string(wire.PlanUndo):       {"sessionId": r.session, "changes": "1"},
		string(wire.Undo):           {"sessionId": r.session, "changes": "1"},
		string(wire.ListHosts):      {},
		string(wire.RemoveHost):     {"path": r.Host.Workspace, "address": "a.example:443"},
	} {
		hosttest.Expect(t, r.Do(pluginCall(operation, arguments, true)), control.NotFound)
		_, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: mcp.ToolName(operation), Arguments: with(arguments, "confirm", true)})
		if err == nil || strings.Contains(listed, operation) {
			t.Errorf("%s is on offer", operation)
		}
	}
	for _, name := range []string{"path", "workspace", "agent"} {
		hosttest.Expect(t, r.Do(pluginCall("session/create", args{name: t.TempDir()}, false)), control.InvalidParams)
	}
	if r.world() != before {
		t.Error("something changed")
	}
}

func TestWorkspaceOperationsFollowTheSession(t *testing.T) {
	r := start(t, small)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "README.md"), []byte("the shop"), 0o600))
	dir = hosttest.Result[wire.AddedProject](t, r.Do(wire.AddProject.Call(wire.ProjectArgs{Path: dir}))).Path
	id := hosttest.Result[wire.Summary](t, r.Do(wire.StartSession.Call(wire.ProjectArgs{Path: dir}))).ID
	client := r.mcp()
	for _, c := range []struct {
		operation string
		arguments args
		want      string
	}{
		{"workspace/read", args{"path": "README.md", "sessionId": id}, "the shop"},
		{"workspace/read", args{"path": "README.md"}, "Sample workspace"},
		{"workspace/read", args{"path": "README.md", "sessionId": "gone"}, "NOT_FOUND"},
		{"workspace/list", args{"sessionId": id}, `"entries":[{"name":"README.md","type":"file"}]`},
		{"workspace/list", args{}, "planets.csv"},
		{"session/get", args{"sessionId": id}, filepath.Base(dir) + `","agent":"sh"`},
		{"session/getTranscript", args{"sessionId": id}, `{"entries":[]}`},
		{"project/get", args{}, `workspace","agent":"sh"`},
	} {
		if text, _ := r.tool(client, c.operation, c.arguments); !strings.Contains(text, c.want) {
			t.Errorf("%s %v: %s, want %s", c.operation, c.arguments, text, c.want)
		}
	}
	if got := r.audited("user"); got != "project/add dangerous STARTED\nproject/add dangerous OK\n" {
		t.Errorf("audit = %q", got)
	}
}
