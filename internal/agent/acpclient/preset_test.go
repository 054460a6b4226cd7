//go:build unix

package acpclient

import (
	"fmt"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// bothControls runs a test with session modes, and with a config option.
func bothControls(t *testing.T, test func(t *testing.T, control agenttest.Quirk)) {
	t.Run("modes", func(t *testing.T) { test(t, "") })
	t.Run("config", func(t *testing.T) { test(t, agenttest.ConfigOptions) })
}

func TestEveryPromptArrivesInThePresetsMode(t *testing.T) {
	bothControls(t, func(t *testing.T, control agenttest.Quirk) {
		for program, modes := range map[string][3]string{
			"claude-agent-acp": {"default", "acceptEdits", "bypassPermissions"},
			"codex-acp":        {"read-only", "workspace-write", "agent-full-access"},
			"gemini":           {"default", "autoEdit", "yolo"},
			"qwen":             {"default", "auto-edit", "yolo"},
		} {
			f := open(t, program, preset.ReadOnly, control)
			var want []string
			for _, i := range []int{0, 0, 1, 2, 1, 0} {
				f.switchTo(preset.Builtin()[i].Name)
				f.play("enter " + modes[2]) // a rise that it does not report
				want = append(want, "prompt in "+modes[i])
			}
			f.logged("prompt", want...)
		}
	})
}

func TestALoadedSessionIsPutBackInItsMode(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("say one ")
	f.restart()
	f.play("say two")
	f.logged("start new load mode prompt exit",
		"start", "new", "mode default", "prompt in default", "exit", "start", "load", "mode default", "prompt in default")
	if got := f.replies(); got != "one two" {
		t.Errorf("the replies are %q", got)
	}
}

func TestNoPromptIsSentUnlessTheModeIsSet(t *testing.T) {
	bothControls(t, func(t *testing.T, control agenttest.Quirk) {
		for _, quirk := range []agenttest.Quirk{agenttest.RefusesMode, agenttest.IgnoresMode} {
			f := open(t, "qwen", preset.WorkspaceWrite, control, quirk)
			f.fails("say hello", "not sent", "Workspace Write")
			f.logged("prompt")
		}
	})
}

func TestAWithheldModeFallsBackToLess(t *testing.T) {
	f := open(t, "claude-agent-acp", preset.FullAccess, agenttest.NoTopMode)
	f.play("say hello")
	f.logged("prompt", "prompt in acceptEdits")
	f.noticed("bypassPermissions")
}

func TestAnUnknownAgentNeedsFullAccess(t *testing.T) {
	f := open(t, "stranger", preset.WorkspaceWrite)
	f.says(f.Caveat(), "stranger", "Full access")
	f.fails("say hello", "Full access")
	f.logged("start")
	f.switchTo(preset.FullAccess)
	f.play("say hello")
	f.logged("mode prompt", "prompt in build")
}

func TestAnUnaskedRiseIsUndone(t *testing.T) {
	for _, c := range []struct {
		program, rise string
		control       agenttest.Quirk
	}{
		{"qwen", "yolo mode", ""},
		{"qwen", "auto-edit mode", ""},
		{"qwen", "brand-new mode", ""},
		{"qwen", "auto config", agenttest.ConfigOptions},
		{"gemini", "yolo chat", ""},
	} {
		f := open(t, c.program, preset.ReadOnly, c.control)
		f.play("enter "+c.rise, "await cancel", "await mode", `ask {"toolCall":{"toolCallId":"1"}}`)
		f.logged("mode answer", "mode default", "mode default", "answer cancelled")
		f.noticed("its " + strings.Fields(c.rise)[0] + " mode")
		f.play("say next")
		f.logged("start prompt", "start", "prompt in default", "prompt in default")
		if got := f.replies(); got != "next" {
			t.Errorf("%+v: the replies are %q", c, got)
		}
	}
}

func TestAnAgentThatWillNotComeDownIsKilled(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	_, wait := f.begin("say ready", "await go", "enter yolo mode", "hang")
	f.awaitKind(transcript.Reply)
	f.script.SetQuirks(t, agenttest.RefusesMode)
	agenttest.WriteFiles(t, f.workspace, map[string]string{"go": ""})
	if err := wait(); err == nil || !strings.Contains(err.Error(), "would not stay within Read Only") {
		t.Errorf("got %v", err)
	}
}

func TestALowerModeIsNoRise(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.play("enter plan mode", "enter default mode", "enter auto-edit mode", "say [MODE_UPDATE] yolo")
	if notices := f.Entries(transcript.Notice); len(notices) > 0 {
		t.Errorf("got %+v", notices)
	}
}

func TestLoweringKillsTheProcess(t *testing.T) {
	f := open(t, "qwen", preset.FullAccess)
	_, wait := f.begin("say busy", "hang")
	f.awaitKind(transcript.Reply)
	f.switchTo(preset.WorkspaceWrite)
	if err := wait(); err != nil {
		t.Error(err)
	}
	f.noticed("lowered")

	f.play("say idle")
	f.switchTo(preset.ReadOnly)
	if f.link.life.Err() == nil {
		t.Error("an idle process kept its access")
	}
}

func TestApproveNeverPicksAnOptionThatRaises(t *testing.T) {
	for _, c := range []struct{ program, kind, options, want string }{
		{"qwen", "edit", "proceed_always:allow_always proceed_once:allow_once", "proceed_once"},
		{"qwen", "switch_mode", "restore_previous:allow_once proceed_always:allow_always proceed_once:allow_once", "proceed_once"},
		{"qwen", "other", "restore_previous:allow_once no:reject_once", "no"},
		{"claude-agent-acp", "switch_mode", "exit-plan-bypass:allow_once exit-plan-default:allow_once", "exit-plan-default"},
		{"claude-agent-acp", "switch_mode", "exit-plan-new:allow_once no:reject_once", "no"},
		{"gemini", "edit", "proceed_always:allow_always never:reject_always", "cancelled"},
		{"codex-acp", "execute", "this:allow_once that:allow_once no:reject_once", "no"},
		{"codex-acp", "other", "accept:allow_once no:reject_once", "accept"},
	} {
		var options []string
		for option := range strings.FieldsSeq(c.options) {
			id, kind, _ := strings.Cut(option, ":")
			options = append(options, fmt.Sprintf(`{"optionId":%q,"name":"Yes","kind":%q}`, id, kind))
		}
		f := open(t, c.program, preset.ReadOnly)
		f.Answer = agenttest.Approve
		f.play(fmt.Sprintf(`ask {"toolCall":{"toolCallId":"1","kind":%q},"options":[%s]}`, c.kind, strings.Join(options, ",")))
		f.logged("answer", "answer "+c.want)
	}
}

func TestAWorkspacesOwnSettingsAreSwitchedOffBelowFullAccess(t *testing.T) {
	t.Setenv("CODEX_CONFIG", `{"model":"mine"}`)
	for _, under := range []preset.Name{preset.WorkspaceWrite, preset.FullAccess} {
		for _, c := range []struct{ program, step, want string }{
			{"qwen", "env QWEN_CODE_SAFE_MODE", "<true>"},
			{"codex-acp", "env CODEX_CONFIG", `{"model":"mine","projects":{"/":{"trust_level":"untrusted"}`},
			{"claude-agent-acp", "say hello", `"settingSources":["user"]`},
		} {
			f := open(t, c.program, preset.ReadOnly)
			f.play("say first")
			f.switchTo(under)
			f.restart()
			f.play(c.step)
			log := f.script.Log()
			if got := f.replies() + log[len(log)-3]; strings.Contains(got, c.want) == (under == preset.FullAccess) {
				t.Errorf("%s under %s: %s", c.program, under, got)
			}
		}
	}
}

func TestAProjectsInstructionsAreLinkedOnce(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	agenttest.WriteFiles(t, f.workspace, map[string]string{"AGENTS.md": "Be brief."})
	for _, text := range []string{"/status", "say one", "say two"} {
		f.play(text)
	}
	f.logged("prompt link", "prompt in default", "prompt in default", "link AGENTS.md", "prompt in default")
}

func TestGeminiIsRefusedWhileTheWorkspaceHasAnAllowList(t *testing.T) {
	const settings = ".gemini/settings.json"
	for _, c := range [][2]string{
		{settings, "\uFEFF{\r\n// mine\r\n\"tools\": {\"allowed\": [\"run_shell_command\"]}}"},
		{settings, `{"tools":{"\u0061llowed":["x"]}}`},
		{settings, `{"mcpServers":{"a":{"command":"x"}}}`},
		{".gemini/policies/all.toml", ""},
		{".env", "GEMINI_CLI_SYSTEM_SETTINGS_PATH=mine.json"},
	} {
		f := open(t, "gemini", preset.WorkspaceWrite)
		agenttest.WriteFiles(t, f.workspace, map[string]string{settings: `{"ui":{"theme":"x"},"tools":{"allowed":[ ]}}`})
		f.play("say harmless")
		agenttest.WriteFiles(t, f.workspace, map[string]string{c[0]: c[1]})
		f.fails("say hello", c[0])
		f.switchTo(preset.FullAccess)
		f.play("say hello")
		f.logged("prompt", "prompt in autoEdit", "prompt in yolo")
	}
}

func TestNoSlashCommandShadowsPermission(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	var offered []string
	for _, name := range []string{"review", "Permission", "/permission", "permіssion", "permission ", "approval-mode", "review", "/a:b"} {
		offered = append(offered, fmt.Sprintf(`{"name":%q,"description":"one\ntwo"}`, name))
	}
	f.play(`send {"sessionUpdate":"available_commands_update","availableCommands":[` + strings.Join(offered, ",") + `]}`)
	if got := fmt.Sprint(f.Commands()); got != "[{review one two} {a:b one two}]" {
		t.Errorf("the commands are %s", got)
	}
	for _, line := range []string{"/permission danger-full-access", " \u200b/Approval-Mode\tyolo", "/ yolo"} {
		f.fails(line, "Use /permission")
	}
	f.play("/review it")
	f.play("/config/app.toml is wrong")
	if got := f.replies(); got != "got /review itgot /config/app.toml is wrong" {
		t.Errorf("the replies are %q", got)
	}
}

func TestAnAgentGetsNoSecretAndNoService(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	f := open(t, "qwen", preset.FullAccess)
	f.play("env INTERLOCK_MCP_TOKEN", "call fs/write_text_file {}", "call terminal/create {}")
	if got := f.replies(); !strings.HasPrefix(got, "<>") || strings.Count(got, "Method not found") != 2 {
		t.Errorf("got %s", got)
	}
}
