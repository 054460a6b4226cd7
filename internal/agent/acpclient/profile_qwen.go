//go:build !js

package acpclient

import (
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
)

var qwen = profile{
	name: "qwen", title: "Qwen Code", program: "qwen", acpFlag: "--acp", args: []string{"--approval-mode", "default"},
	pkg: "@qwen-code/qwen-code", node: "22", oldest: "0.24.4", login: "qwen",

	modes:   modes{asking: "default", full: "yolo", fallback: "auto-edit", plans: true},
	once:    []acp.PermissionOptionId{"proceed_once"},
	raising: []acp.PermissionOptionId{"restore_previous", "proceed_always"},
	identify: func(t tool) identity {
		var name string
		if _ = t.meta.Get("toolName", &name); name == "agent" {
			return builtIn
		}
		return identifyByName(name, t.kind)
	},
	changes:  wholeFiles(func(before, text string) string { return keepMark(before, keepEndings(before, text)) }),
	rawLinks: true,

	variables: []string{"QWEN_*", "OPENAI_*", "DASHSCOPE_*", "BAILIAN_*"},
	switches: []string{
		"QWEN_SANDBOX=false", "QWEN_USAGE_STATISTICS_ENABLED=false", "QWEN_CODE_DISABLE_PRECONNECT=1",
		"BASH_ENV=" + hideKeysPath, "QWEN_CODE_MCP_TOOL_IDLE_TIMEOUT_MS=" + patienceMS,
	},
	hosts: []string{
		"dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com", "coding.dashscope.aliyuncs.com", "coding-intl.dashscope.aliyuncs.com",
		"token-plan.cn-beijing.maas.aliyuncs.com", "portal.qwen.ai", "chat.qwen.ai",
	},
	telemetry: []string{"*.rum.aliyuncs.com"},
	moves: []home.Move{
		{Variable: "QWEN_RUNTIME_DIR", Name: ".qwen/projects", Under: "projects"},
		{Variable: "QWEN_HOME", Name: ".qwen"},
	},
	settings: under(".qwen", "QWEN.md", "output-language.md", "agents", "commands", "skills", "rules", "hooks", "output-styles",
		"extensions", "mcp-oauth-tokens.json"),
	logins:  []string{".qwen/oauth_creds.json"},
	furnish: furnishQwen,
	archive: home.Archive{
		Folder: ".qwen/projects", Project: home.ByPath, Pattern: "chats/ID.jsonl", Beside: []string{"chats/ID.*", "subagents/ID"},
		Elsewhere: under(".qwen", "plans", "todos"),
	},
}

func furnishQwen(f *furnishing) {
	settings := furnishGeminiFamily(f, ".qwen")
	f.noteVariables(settings.Objects("env"))
	f.noteURLs(settings.Strings("modelProviders.*.*.baseUrl", "security.auth.baseUrl")...)
	f.pass(settings.Strings("modelProviders.*.*.envKey")...)
	f.pass(referenced(settings.Strings("modelProviders", "security.auth", "model", "env"))...)
	// Another maker's key goes in only if Qwen is set to use it.
	chosen := slices.Concat(settings.Strings("security.auth.selectedType"), f.args)
	for kind, other := range map[string]profile{"anthropic": claude, "gemini": gemini} {
		if slices.Contains(chosen, kind) {
			f.pass(other.variables...)
			f.noteHosts(other.hosts...)
		}
	}
	for _, tools := range settings.Objects("tools") {
		delete(tools, "executionSandbox")
	}
	// Its model would otherwise have to search for the way out.
	settings.Set("tools.visible", append(settings.Strings("tools.visible"), "mcp__"+outsideServer+"__"+outsideTool))
	f.write(".qwen/settings.json", settings)
}
