//go:build !js

package acpclient

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
)

var claude = profile{
	name: "claude", title: "Claude", program: "claude-agent-acp",
	pkg: "@agentclientprotocol/claude-agent-acp", node: "22", oldest: "0.117.1", login: "claude",

	modes: modes{asking: "default", full: "bypassPermissions", fallback: "acceptEdits", plans: true},
	// Otherwise a model does the approving in its plan mode.
	askingMeta: acp.Meta{"claudeCode": json.RawMessage(`{"options":{"settings":{"useAutoModeDuringPlan":false}}}`)},
	once:       []acp.PermissionOptionId{"allow-once", "exit-plan-default"},
	raising:    []acp.PermissionOptionId{"exit-plan-bypass", "exit-plan-auto", "exit-plan-accept-edits"},
	identify:   func(t tool) identity { return identifyByName(claudeTool(t), t.kind) },
	changes:    changesOfClaude,

	variables: []string{"ANTHROPIC_*", "CLAUDE_*", "DISABLE_*", "MAX_*_TOKENS", "MCP_TIMEOUT", "BASH_*_MS", "API_TIMEOUT_MS"},
	switches: []string{
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL=1",
		"ENABLE_CLAUDEAI_MCP_SERVERS=false",
		"CLAUDE_CODE_SUBPROCESS_ENV_SCRUB=0", // it would start Claude's own sandbox
		"CLAUDE_ENV_FILE=" + hideKeysPath,
		"MCP_TOOL_TIMEOUT=" + patienceMS, "CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT=0",
	},
	hosts:     []string{"api.anthropic.com", "platform.claude.com"},
	telemetry: []string{"http-intake.logs.us5.datadoghq.com"},
	moves: []home.Move{
		{Variable: "CLAUDE_SECURESTORAGE_CONFIG_DIR", Name: ".claude/.credentials.json", Under: ".credentials.json"},
		{Variable: "CLAUDE_CONFIG_DIR", Name: ".claude"},
		{Variable: "CLAUDE_CONFIG_DIR", Name: ".claude.json", Under: ".claude.json"},
	},
	settings: under(".claude", "CLAUDE.md", "rules", "skills", "commands", "agents", "output-styles", "hooks", "plugins/cache", "plugins/marketplaces"),
	logins:   []string{".claude/.credentials.json"},
	furnish:  furnishClaude,
	archive: home.Archive{
		Folder: ".claude/projects", Project: home.ByPath, Pattern: "ID.jsonl",
		Beside: []string{"ID"}, Elsewhere: under(".claude", "file-history", "tasks", "session-env"),
	},
}

func claudeTool(t tool) string {
	var meta struct{ ToolName string }
	_ = t.meta.Get("claudeCode", &meta)
	return meta.ToolName
}

// changesOfClaude reads the input. Until the call has run, its diff has no old text
// for a write, and only one of the places for an edit.
func changesOfClaude(t tool) []change {
	var input struct {
		Path    string `json:"file_path"`
		Content *string
		Old     *string `json:"old_string"`
		New     string  `json:"new_string"`
		All     bool    `json:"replace_all"`
	}
	var meta struct{ ToolResponse json.RawMessage }
	_ = t.meta.Get("claudeCode", &meta)
	switch {
	case !edits(t.kind), meta.ToolResponse != nil && t.diffs != nil, json.Unmarshal(t.input, &input) != nil:
	case input.Old != nil:
		return []change{substitute(input.Path, substitution{fragment: fragment{*input.Old, input.New}, all: input.All, takesNewline: true})}
	case input.Content != nil:
		return []change{write(input.Path, *input.Content)}
	}
	return changesByProtocol(t)
}

func furnishClaude(f *furnishing) {
	f.show(f.getenv("CLAUDE_CODE_EXECUTABLE"))
	settings := f.read(".claude/settings.json")
	f.noteVariables(settings.Objects("env"))
	settings.Set("sandbox.enabled", false)
	f.write(".claude/settings.json", settings)
	for _, name := range under(".claude/plugins", "installed_plugins.json", "known_marketplaces.json") {
		if list := f.read(name); len(list) > 0 {
			f.write(name, list)
		}
	}

	// This file mixes settings with the history of every project.
	state := f.read(".claude.json")
	maps.DeleteFunc(state, func(key string, _ any) bool {
		return !slices.Contains([]string{"mcpServers", "projects", "oauthAccount", "primaryApiKey", "customApiKeyResponses"}, key)
	})
	f.keepThisProject(state.Objects("projects"))
	f.noteServers(state.Objects("mcpServers.*"), state.Objects("projects.*.mcpServers.*"))
	f.write(".claude.json", state)

	if f.getenv("CLAUDE_CODE_USE_BEDROCK") != "" {
		f.pass("AWS_*")
	}
}
