//go:build linux

package acpclient

import (
	"fmt"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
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
			"claude-agent-acp": {"default", "default", "bypassPermissions"},
			"codex-acp":        {"permission-profile:no-sandbox", "permission-profile:no-sandbox", "agent-full-access"},
			"gemini":           {"default", "default", "yolo"},
			"qwen":             {"default", "default", "yolo"},
			"opencode":         {"build", "build", "build"},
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

func TestWithNoSandboxAKnownAgentAsksAboutEverything(t *testing.T) {
	f := unconfined(t, "codex-acp", preset.WorkspaceWrite)
	if f.Enforcement() != agent.OwnModes {
		t.Errorf("the enforcement is %v", f.Enforcement())
	}
	f.says(f.Caveat(), "bubblewrap")
	f.play(`ask {"toolCall":{"toolCallId":"1","kind":"execute"}}`, `ask {"toolCall":{"toolCallId":"2","kind":"edit"}}`)
	f.cards(2)
	f.logged("prompt answer", "prompt in read-only", "answer cancel", "answer cancel")
	if got := unconfined(t, "opencode", preset.ReadOnly).output("env OPENCODE_PERMISSION"); !strings.Contains(got, `"*":"ask"`) {
		t.Errorf("OpenCode got %s", got)
	}
}

func TestOnlyASandboxLetsAProtectedFolderOverlap(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	in := (&workspace.Set{Protected: []string{f.workspace + "/plugins"}}).At(f.workspace)
	if err := f.Check(in); err != nil || f.Enforcement() != agent.Sandboxed || f.Caveat() != nil {
		t.Errorf("with a sandbox: %v, %v, %v", err, f.Enforcement(), f.Caveat())
	}
	f.confinement = noSandbox
	f.says(locales.TextOf(f.Check(in)), "overlaps")
}

func TestWithNoSandboxAnUnknownAgentNeedsFullAccess(t *testing.T) {
	f := unconfined(t, "stranger", preset.WorkspaceWrite)
	f.says(f.Caveat(), "stranger", "Full access", "bubblewrap")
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
	f.script.SetQuirks(agenttest.RefusesMode)
	agenttest.WriteFiles(t, f.workspace, map[string]string{"go": ""})
	if err := wait(); err == nil || !strings.Contains(err.Error(), "would not stay within Read Only") {
		t.Errorf("got %v", err)
	}
}

func TestALowerModeIsNoRise(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.play("enter plan mode", "enter default mode", "say [MODE_UPDATE] yolo")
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
		{"codex-acp", "other", "allow_permissions_turn:allow_once reject_permissions:reject_once", "reject_permissions"},
		{"codex-acp", "switch_mode", "implement_plan:allow_once revise_plan:reject_once", "implement_plan"},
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

func TestNoSlashCommandShadowsPermission(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	var offered []string
	for _, name := range []string{"review", "Permission", "/permission", "permіssion", "permission ", "approval-mode", "review", "/a:b"} {
		offered = append(offered, fmt.Sprintf(`{"name":%q,"description":"one\ntwo"}`, name))
	}
	f.play(`send {"sessionUpdate":"available_commands_update","availableCommands":[` + strings.Join(offered, ",") + `]}`)
	if got := fmt.Sprint(f.Commands()); got != "[{review one two} {a:b one two} {plan Plan before making changes, or stop planning}]" {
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

func TestACommandThatWidensAccessIsNotSent(t *testing.T) {
	for program, lines := range map[string][]string{
		"claude-agent-acp": {"/plugin install x", "/plugins", "/marketplace add x", "/remote-control", "／ｐｌｕｇｉｎ x", "/plu\u200bgin"},
		"gemini":           {"/extensions install x", "$extensions uninstall --all", "$  extensions", "＄extensions"},
		"qwen":             {"/extensions", "/update", "/hooks", "/auth"},
		"codex-acp":        {"/logout", "$skill-installer x", "/$skill-installer"},
	} {
		f := open(t, program, preset.WorkspaceWrite)
		for _, line := range lines {
			f.fails(line, "was not sent")
		}
		f.logged("start")
	}
	open(t, "qwen", preset.ReadOnly).play("$dir is empty")
}

func TestAnAgentGetsNoSecretAndNoService(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	f := open(t, "qwen", preset.FullAccess)
	f.play("env INTERLOCK_MCP_TOKEN", "call fs/write_text_file {}", "call terminal/create {}")
	if got := f.replies(); !strings.HasPrefix(got, "<>") || strings.Count(got, "Method not found") != 2 {
		t.Errorf("got %s", got)
	}
}
