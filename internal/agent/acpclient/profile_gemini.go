//go:build !js

package acpclient

import (
	"maps"
	"path/filepath"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
)

var gemini = profile{
	name: "gemini", title: "Gemini CLI", program: "gemini", acpFlag: "--acp",
	pkg: "@google/gemini-cli", node: "20", oldest: "0.72.0", login: "gemini",
	dollarCommands: true,

	modes:       modes{asking: "default", full: "yolo", fallback: "autoEdit", plans: true},
	modeInChat:  true,
	once:        []acp.PermissionOptionId{"proceed_once"},
	raising:     []acp.PermissionOptionId{"proceed_always"},
	identify:    identifyGemini,
	changes:     wholeFiles(keepEndings),
	planFile:    planFileOfGemini,
	dropsImages: true,
	rawLinks:    true, tokensMeanContext: true,

	variables: []string{"GEMINI_*", "GOOGLE_API_KEY", "GOOGLE_CLOUD_*", "GOOGLE_GENAI_*", "GOOGLE_*_BASE_URL", "CODE_ASSIST_*"},
	// Its commands ignore git's system config, where the sandbox puts the user's identity.
	switches: []string{"GEMINI_SANDBOX=false", "GIT_CONFIG_GLOBAL=" + sandbox.GitConfig},
	hosts: []string{
		"cloudcode-pa.googleapis.com", "generativelanguage.googleapis.com", "aiplatform.googleapis.com", "*-aiplatform.googleapis.com",
		"oauth2.googleapis.com",
	},
	telemetry: []string{"play.googleapis.com"},
	moves: []home.Move{
		{Variable: "GEMINI_CLI_TRUSTED_FOLDERS_PATH", Name: ".gemini/trustedFolders.json"},
		{Variable: "GEMINI_CLI_HOME", Name: ".gemini", Under: ".gemini"},
	},
	settings: append(under(".gemini", "GEMINI.md", "commands", "skills", "agents", "policies", "extensions", "acknowledgments",
		"policy_integrity.json", "google_accounts.json", "gemini-credentials.json", "mcp-oauth-tokens.json"), ".agents/skills"),
	logins:  []string{".gemini/oauth_creds.json"},
	furnish: furnishGemini,
	archive: home.Archive{Folder: ".gemini/tmp", Project: home.ByMarker, Pattern: "chats/session-*-SHORT.json*", Beside: []string{"ID", "chats/ID", "tool-outputs/session-ID"}},
}

func identifyGemini(t tool) identity {
	var meta struct {
		MCP *struct {
			Server string `json:"server_name"`
			Tool   string `json:"tool_name"`
		}
	}
	switch _ = t.meta.Get("gemini-cli", &meta); {
	case meta.MCP == nil && (isGemini(t, "write_todos") || isGemini(t, "enter_plan_mode")):
		return builtIn
	case meta.MCP == nil:
		return identifyByKind(t.kind)
	case meta.MCP.Server == outsideServer && meta.MCP.Tool == outsideTool:
		return wayOut
	}
	return foreign
}

// isGemini reports whether a call is of one of its tools that have no kind. It starts
// a call's id with the tool's name.
func isGemini(t tool, name string) bool {
	return t.kind == acp.ToolKindOther && strings.HasPrefix(string(t.id), name+"__")
}

func planFileOfGemini(t tool) (path string, ok bool) {
	path, ok = strings.CutPrefix(t.title, "Requesting plan approval for: ")
	return path, ok && isGemini(t, "exit_plan_mode")
}

func furnishGemini(f *furnishing) {
	settings := furnishGeminiFamily(f, ".gemini")
	f.noteURLs(f.getenv("CODE_ASSIST_ENDPOINT"))
	settings.Set("security.toolSandboxing", false)
	settings.Set("security.environmentVariableRedaction.enabled", true)
	f.write(".gemini/settings.json", settings)
}

// furnishGeminiFamily does what Gemini CLI shares with Qwen Code, which began as a
// fork of it. It returns the settings, for the caller to write.
func furnishGeminiFamily(f *furnishing, folder string) home.Document {
	f.noteDotEnv(folder + "/.env")
	f.noteDotEnv(".env")

	trust := f.read(folder + "/trustedFolders.json")
	maps.DeleteFunc(trust, func(dir string, level any) bool {
		if level == "TRUST_PARENT" {
			dir = filepath.Dir(dir)
		}
		return !workspace.Holds(dir, f.project)
	})
	f.write(folder+"/trustedFolders.json", trust)

	settings := f.read(folder + "/settings.json")
	f.noteServers(settings.Objects("mcpServers.*"))
	settings.Set("tools.sandbox", false)
	settings.Set("general.enableAutoUpdate", false)
	settings.Set("privacy.usageStatisticsEnabled", false)
	return settings
}
