//go:build !js

package launch_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/catalog"
	"github.com/interlock/interlock/internal/server/mcp"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// reviewed is a second opinion on each operation's risk. A new operation fails
// these tests until someone has thought about it and added it here.
var reviewed = map[string]control.Risk{
	"project/get": control.Read, "session/list": control.Read, "session/get": control.Read, "session/getTranscript": control.Read,
	"agent/getStatus": control.Read, "workspace/list": control.Read, "workspace/read": control.Read,

	"session/create": control.Write, "session/rename": control.Write, "agent/prompt": control.Write, "agent/stop": control.Write,

	"session/delete": control.Dangerous, "session/configure": control.Dangerous,
	"settings/setDefaultPreset": control.Dangerous, "tool/resolvePermission": control.Dangerous,
}

// prepare puts a plugin's words wherever they can go, has the agent wait on a
// request, and returns good arguments for an operation.
func (r *rig) prepare(op control.Operation) args {
	r.t.Helper()
	hosttest.Expect(r.t, r.Do(wire.RenameSession.Call(wire.RenameArgs{SessionID: r.session, Title: "FREE TEXT"})), "")
	hosttest.Expect(r.t, r.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: r.session, Text: "!echo FREE TEXT"})), "")
	r.Until("a request", func() bool { return r.State.Session.Activity == wire.Waiting })
	values := args{
		"sessionId": r.session, "title": "more FREE TEXT", "text": "echo FREE TEXT", "path": "README.md",
		"preset": preset.ReadOnly, "requestId": 1, "decision": "reject",
	}
	good := args{}
	for _, p := range op.Params {
		if p.Required {
			good[p.Name] = values[p.Name]
		}
	}
	return good
}

func with(arguments args, name string, value any) args {
	arguments = maps.Clone(arguments)
	arguments[name] = value
	return arguments
}

// world is what any change would show in.
func (r *rig) world() string {
	r.Do(wire.Request{Cancel: -1}) // its reply comes after every earlier change
	return fmt.Sprint(r.State.Default, r.List, r.Window.Total)
}

func forEachOperation(t *testing.T, test func(*testing.T, *rig, control.Operation, args)) {
	catalog := catalog.Public()
	if len(catalog) != len(reviewed) {
		t.Errorf("%d operations, of which %d are reviewed", len(catalog), len(reviewed))
	}
	for _, op := range catalog {
		t.Run(op.ID, func(t *testing.T) {
			if op.Risk != reviewed[op.ID] || op.Description["zh"] == op.Description["en"] {
				t.Fatalf("risk %q, reviewed as %q; description %v", op.Risk, reviewed[op.ID], op.Description)
			}
			r := start(t, small)
			test(t, r, op, r.prepare(op))
		})
	}
}

func TestNoOperationLetsAPluginSkipTheGateway(t *testing.T) {
	forEachOperation(t, func(t *testing.T, r *rig, op control.Operation, good args) {
		before := r.world()
		outcomes := []string{"PERMISSION_DENIED", "INVALID_PARAMS"}
		hosttest.Expect(t, r.Do(pluginCall(op.ID, good, true)), control.PermissionDenied)
		r.grant(true)
		hosttest.Expect(t, r.Do(pluginCall(op.ID, with(good, "extra", 1), true)), control.InvalidParams)
		if op.Risk == control.Dangerous {
			outcomes = append(outcomes, "CONFIRMATION_REQUIRED", "PERMISSION_DENIED", "STARTED")
			hosttest.Expect(t, r.Do(pluginCall(op.ID, good, false)), control.ConfirmationRequired)
			call := r.Send(pluginCall(op.ID, good, true))
			if shown := r.prompt().Prompt; strings.Contains(fmt.Sprint(shown), "FREE TEXT") || shown.Operation != op.ID || shown.Plugin != "p" || len(shown.Facts) == 0 {
				t.Errorf("prompt = %+v", shown)
			}
			r.answer(false)
			hosttest.Expect(t, r.Reply(call), control.PermissionDenied)
		}
		if after := r.world(); after != before {
			t.Errorf("refused calls changed\n%s\nto\n%s", before, after)
		}

		call := r.Send(pluginCall(op.ID, good, op.Risk == control.Dangerous))
		if op.Risk == control.Dangerous {
			r.answer(true)
		}
		hosttest.Expect(t, r.Reply(call), "")
		if op.Risk != control.Read {
			r.Until("the change", func() bool { return fmt.Sprint(r.State.Default, r.List, r.Window.Total) != before })
		} else if r.world() != before {
			t.Error("a read changed something")
		}
		r.expectAudit("plugin:p", op, append(outcomes, "OK"))
	})
}

func (r *rig) expectAudit(caller string, op control.Operation, outcomes []string) {
	r.t.Helper()
	prefix := op.ID + " " + string(op.Risk) + " "
	if got, want := r.audited(caller), prefix+strings.Join(outcomes, "\n"+prefix)+"\n"; got != want {
		r.t.Errorf("audit:\n%swant:\n%s", got, want)
	}
}

func TestNoOperationLetsMCPSkipTheGateway(t *testing.T) {
	forEachOperation(t, func(t *testing.T, r *rig, op control.Operation, good args) {
		client, before := r.mcp(), r.world()
		refusals := map[string]args{"INVALID_PARAMS": with(good, "extra", 1), "CONFIRMATION_REQUIRED": good}
		outcomes := []string{"INVALID_PARAMS"}
		if op.Risk == control.Dangerous {
			outcomes = append(outcomes, "CONFIRMATION_REQUIRED")
		}
		for _, code := range outcomes {
			if text, isError := r.tool(client, op.ID, refusals[code]); !isError || !strings.HasPrefix(text, code) || r.world() != before {
				t.Errorf("got %q, want %s and no change", text, code)
			}
		}
		if op.Risk == control.Dangerous {
			good, outcomes = with(good, "confirm", true), append(outcomes, "STARTED")
		}
		if text, isError := r.tool(client, op.ID, good); isError {
			t.Error(text)
		}
		r.expectAudit("mcp", op, append(outcomes, "OK"))
	})
}

func TestEachOperationIsAToolWithHints(t *testing.T) {
	r := start(t, small)
	client := r.mcp()
	listed, err := client.ListTools(t.Context(), nil)
	must(t, err)
	tools := map[string]*sdk.ToolAnnotations{}
	for _, tool := range listed.Tools {
		tools[tool.Name] = tool.Annotations
	}
	for id, risk := range reviewed {
		if hints := tools[mcp.ToolName(id)]; hints == nil || hints.ReadOnlyHint != (risk == control.Read) ||
			risk != control.Write && *hints.DestructiveHint != (risk == control.Dangerous) {
			t.Errorf("%s: hints = %+v", id, hints)
		}
	}
	if _, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: "no_such"}); err == nil || r.audited("mcp") != "unknown  NOT_FOUND\n" {
		t.Errorf("an unknown tool: %v; audit %q", err, r.audited("mcp"))
	}
}

func TestRiskFollowsTheEffect(t *testing.T) {
	r := start(t, small)
	client := r.mcp()
	r.grant(true)
	hosttest.Expect(t, r.SetPreset(r.session, preset.FullAccess), "")
	hosttest.Expect(t, r.Do(wire.SetDefaultPreset.Call(wire.DefaultArgs{Preset: preset.FullAccess})), "")

	message := args{"sessionId": r.session, "text": "true"}
	hosttest.Expect(t, r.Do(pluginCall("agent/prompt", message, true)), control.PermissionDenied)
	hosttest.Expect(t, r.Do(pluginCall("session/create", nil, false)), control.ConfirmationRequired)
	call := r.Send(pluginCall("session/create", args{"title": "FREE TEXT"}, true))
	if shown := r.prompt().Prompt; !shown.FullAccess || !strings.Contains(fmt.Sprint(shown.Facts), "length 9") {
		t.Errorf("prompt = %+v", shown)
	}
	r.Send(wire.Request{Answer: &wire.Answer{Prompt: r.prompt().ID, Allow: true}})
	hosttest.Expect(t, r.Reply(call), control.PermissionDenied)

	for operation, arguments := range map[string]args{"agent/prompt": message, "session/create": {}} {
		if text, _ := r.tool(client, operation, arguments); !strings.HasPrefix(text, "CONFIRMATION_REQUIRED") {
			t.Errorf("%s unconfirmed: %s", operation, text)
		}
		if text, isError := r.tool(client, operation, with(arguments, "confirm", true)); isError {
			t.Errorf("%s confirmed: %s", operation, text)
		}
	}
}

func TestCommandsInPrompts(t *testing.T) {
	r := start(t, small)
	r.grant(true)
	for _, text := range []string{
		"/permission danger-full-access", "/permission", "  /PERMISSION\tFull access", "\ufeff/permission\u3000x", "/per\u200bmission x", "／ｐｅｒｍｉｓｓｉｏｎ x",
	} {
		hosttest.Expect(t, r.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: r.session, Text: text})), control.InvalidParams)
	}
	for _, text := range []string{"/bin/ls", "!ls", "\n !ls", "\u200b/yolo", "\u00a0！ls", "$extensions uninstall --all", "\u200b＄ extensions"} {
		hosttest.Expect(t, r.Do(pluginCall("agent/prompt", args{"sessionId": r.session, "text": text}, true)), control.InvalidParams)
	}
	for _, line := range []string{"/permission Full access", "/permission  read-only", "/Permission read-only", "/permission", "/other"} {
		hosttest.Expect(t, r.Do(wire.Request{Command: &wire.Command{SessionID: r.session, Line: line}}), control.InvalidParams)
	}
	if r.Window.Total != 0 || r.State.Session.Revision != 1 {
		t.Errorf("something got through: %v, %+v", r.Entries, r.State.Session)
	}
	for _, text := range []string{"/bin/ls", "/permissions/run", "!ls", "echo /permission"} {
		hosttest.Expect(t, r.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: r.session, Text: text})), "")
	}
}
