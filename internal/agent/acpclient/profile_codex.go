//go:build !js

package acpclient

import (
	"encoding/json"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/internal/sandbox"
)

// codexPermissions names the one way to have Codex ask about MCP tools with its own
// sandbox off. That cannot run inside the host's.
const codexPermissions = "no-sandbox"

var codex = profile{
	name: "codex", title: "Codex", program: "codex-acp",
	pkg: "@agentclientprotocol/codex-acp", node: "20", oldest: "2.14.1", login: "codex login",
	dollarCommands: true,

	modes:    modes{asking: "read-only", confined: "permission-profile:" + codexPermissions, full: "agent-full-access", fallback: "workspace-write"},
	once:     []acp.PermissionOptionId{"allow_once", "implement_plan"},
	raising:  []acp.PermissionOptionId{"allow_permissions_turn", "allow_permissions_turn_strict_auto_review"},
	identify: identifyCodex,
	changes:  changesOfCodex,
	saysPlan: true,
	// Its session/delete only moves a conversation to an archive.
	erase: []string{"cli", "delete", "--force"},

	variables: []string{"CODEX_*", "OPENAI_*", "MODEL_PROVIDER", "DEFAULT_AUTH_REQUEST"},
	hosts:     []string{"api.openai.com", "chatgpt.com", "auth.openai.com"},
	telemetry: []string{"ab.chatgpt.com", "*.ingest.us.sentry.io"},
	moves:     []home.Move{{Variable: "CODEX_HOME", Name: ".codex"}, {Variable: "CODEX_SQLITE_HOME", Name: ".codex/state"}},
	settings:  append(under(".codex", "AGENTS.md", "AGENTS.override.md", "hooks.json", "rules", "skills", "prompts", "agents"), ".agents/skills"),
	logins:    under(".codex", "auth.json", ".credentials.json"),
	furnish:   furnishCodex,
	archive: home.Archive{
		Folder: ".codex/sessions", Pattern: "2[0-9][0-9][0-9]/[01][0-9]/[0-3][0-9]/rollout-*-ID.jsonl",
		// Outside, it would not load a conversation that names permissions which are not
		// there. The two names have one length, so that nothing moves under its index.
		Outward: strings.NewReplacer(`"active_permission_profile":{"id":"`+codexPermissions, `"active_permission_profile":{"id":":read-only`),
	},
}

func identifyCodex(t tool) identity {
	var input struct{ Server, Tool string }
	_ = json.Unmarshal(t.input, &input) // a command's has neither
	switch {
	case input.Server == outsideServer && input.Tool == outsideTool:
		return wayOut
	case input.Server != "", t.requestMeta["is_mcp_tool_approval"] != nil, strings.HasPrefix(string(t.id), "elicitation-"):
		return foreign
	}
	return identifyByKind(t.kind)
}

// changesOfCodex reads a diff for each hunk. A move shows only in the locations,
// where its source comes just before its destination and has no diff.
func changesOfCodex(t tool) (changes []change) {
	described, previous := map[string]bool{}, map[string]string{}
	for _, diff := range t.diffs {
		described[diff.Path] = true
	}
	for i := 1; i < len(t.paths); i++ {
		previous[t.paths[i]] = t.paths[i-1]
	}
	for _, diff := range t.diffs {
		var kind string
		_ = diff.Meta.Get("kind", &kind)
		f := fragmentOf(diff)
		c := change{op: editing, path: diff.Path, fragments: []fragment{f}}
		switch last := len(changes) - 1; {
		case kind == "delete":
			c.op = deleting
		case kind == "add", diff.OldText == nil:
			c.op, c.rewrite = writing, exactly(f.new)
		case last >= 0 && changes[last].op == editing && changes[last].path == c.path:
			changes[last].fragments = append(changes[last].fragments, f)
			continue
		case !described[previous[c.path]]:
			// It also sends no diff for a change that it finds too large.
			c.from, c.guessed = previous[c.path], f != fragment{}
		}
		changes = append(changes, c)
	}
	for i, c := range changes {
		if c.op == editing {
			changes[i].rewrite = inOrder(c.fragments)
		}
	}
	return changes
}

func furnishCodex(f *furnishing) {
	f.noteDotEnv(".codex/.env")
	f.show(f.getenv("CODEX_PATH"))
	config := f.read(".codex/config.toml")
	f.noteURLs(config.Strings("model_providers.*.base_url", "openai_base_url", "chatgpt_base_url")...)
	f.pass(config.Strings("model_providers.*.env_key", "model_providers.*.env_http_headers")...)
	servers := config.Objects("mcp_servers.*")
	f.noteServers(servers)
	for _, server := range servers {
		f.passToServers(server.Strings("env_vars", "bearer_token_env_var", "env_http_headers")...)
		// Otherwise a tool that calls itself read-only runs unasked.
		server.Default("default_tools_approval_mode", "prompt")
	}
	f.keepThisProject(config.Objects("projects"))
	for _, key := range []string{"sandbox_mode", "sandbox_workspace_write", "sqlite_home", "log_dir"} {
		delete(config, key)
	}
	for key, value := range map[string]any{
		"default_permissions":             codexPermissions,
		"permissions." + codexPermissions: map[string]any{"filesystem": map[string]any{":root": "write"}, "network": map[string]any{"enabled": true}},
		// The adapter prefers this to the session's, which can have no timeout.
		"mcp_servers." + outsideServer: map[string]any{"url": sandbox.ToolURL, "tool_timeout_sec": int(patience.Seconds())},
		"cli_auth_credentials_store":   "file",
		"check_for_update_on_startup":  false,
		"analytics.enabled":            false,
		"feedback.enabled":             false,
		"features.plugins":             false,
		// This keeps keys from commands.
		"shell_environment_policy.ignore_default_excludes": false,
	} {
		config.Set(key, value)
	}
	f.write(".codex/config.toml", config)
}
