//go:build !js

package acpclient

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
)

const (
	opencodeConfig = ".config/opencode"
	opencodeLogin  = ".local/share/opencode/auth.json"
)

var opencode = profile{
	name: "opencode", title: "OpenCode", program: "opencode", acpFlag: "acp",
	pkg: "opencode-ai", node: "20", oldest: "1.19.5", login: "opencode auth login",

	// Its settings decide what it asks, not its mode. A subagent's request never
	// arrives, so one that must ask about everything would hang.
	modes:           modes{asking: "build", full: "build", plans: true},
	askingEnv:       []string{`OPENCODE_PERMISSION={"*":"ask","task":"deny","todowrite":"allow"}`},
	once:            []acp.PermissionOptionId{"once"},
	lateInput:       true,
	identify:        identifyOpenCode,
	changes:         changesOfOpenCode,
	worksAhead:      true,
	swallowsSlashes: true,
	unlisted:        []acp.AvailableCommand{{Name: "compact", Description: "Summarize the conversation to free its context"}},
	todoTool:        "todowrite",
	erase:           []string{"session", "delete", "--pure"},

	variables: []string{"OPENCODE_*"},
	switches: []string{
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1", "BASH_ENV=" + hideKeysPath,
	},
	hosts: []string{"opencode.ai"},
	moves: []home.Move{
		{Variable: "OPENCODE_CONFIG", Name: ".opencode/opencode.jsonc"},
		{Variable: "OPENCODE_CONFIG_DIR", Name: ".opencode"},
		{Variable: "OPENCODE_DB", Name: ".local/share/opencode/opencode.db"},
		{Variable: "XDG_CONFIG_HOME", Name: ".config"},
		{Variable: "XDG_DATA_HOME", Name: ".local/share"},
		{Variable: "XDG_STATE_HOME", Name: ".local/state"},
		{Variable: "XDG_CACHE_HOME", Name: ".cache"},
	},
	settings: []string{".claude/CLAUDE.md", ".claude/skills", ".agents/skills", ".local/state/opencode/model.json", ".cache/opencode/models.json"},
	logins:   []string{opencodeLogin, ".local/share/opencode/mcp-auth.json"},
	furnish:  furnishOpenCode,
	exports:  true,
}

// opencodeProviders holds the usual ones. Any other's host is asked about.
var opencodeProviders = map[string]struct {
	key   string
	hosts []string
}{
	"anthropic":      {"ANTHROPIC_API_KEY", []string{"api.anthropic.com"}},
	"openai":         {"OPENAI_API_KEY", codex.hosts},
	"google":         {"GOOGLE_GENERATIVE_AI_API_KEY", []string{"generativelanguage.googleapis.com"}},
	"openrouter":     {"OPENROUTER_API_KEY", []string{"openrouter.ai"}},
	"deepseek":       {"DEEPSEEK_API_KEY", []string{"api.deepseek.com"}},
	"groq":           {"GROQ_API_KEY", []string{"api.groq.com"}},
	"mistral":        {"MISTRAL_API_KEY", []string{"api.mistral.ai"}},
	"xai":            {"XAI_API_KEY", []string{"api.x.ai"}},
	"github-copilot": {"", []string{"api.githubcopilot.com"}},
}

func identifyOpenCode(t tool) identity {
	var input struct{ ParentDir string }
	switch _ = json.Unmarshal(t.input, &input); {
	case t.kind == acp.ToolKindOther && t.title == outsideServer+"_"+outsideTool:
		return wayOut
	case t.kind == acp.ToolKindOther && input.ParentDir == t.title && path.IsAbs(t.title):
		return builtIn // leave to use a folder outside the project
	case t.kind == acp.ToolKindSearch && strings.HasPrefix(t.title, "context7_"):
		return foreign
	}
	return identifyByKind(t.kind)
}

// changesOfOpenCode reads the arguments. A request's diff may be missing, may have
// lost its indentation, and shows a file that is written over as one added to.
func changesOfOpenCode(t tool) []change {
	var input struct {
		FilePath, NewString, PatchText string
		Content, OldString             *string
		ReplaceAll                     bool
	}
	switch {
	case !edits(t.kind), json.Unmarshal(t.arguments, &input) != nil:
		return nil
	case input.OldString != nil:
		return []change{substituteInOpenCode(input.FilePath, fragment{*input.OldString, input.NewString}, input.ReplaceAll)}
	case input.Content != nil:
		return []change{write(input.FilePath, *input.Content)}
	}
	return changesInPatch(input.PatchText)
}

// substituteInOpenCode allows for JavaScript's replaceAll, which expands $ patterns.
func substituteInOpenCode(path string, f fragment, all bool) change {
	if !all || f.old == "" {
		return substitute(path, substitution{fragment: f})
	}
	if strings.Contains(f.new, "$`") || strings.Contains(f.new, "$'") || strings.Count(f.new, "$&")*len(f.old) > maxRequest {
		return change{op: editing, path: path, fragments: []fragment{f}, rewrite: func(string) outcome {
			return outcome{note: messages.Text("diff.pattern")}
		}}
	}
	f.new = strings.NewReplacer("$$", "$", "$&", f.old).Replace(f.new)
	return substitute(path, substitution{fragment: f, all: true})
}

var opencodeReference = regexp.MustCompile(`\{(env|file):([^}]+)\}`)

func furnishOpenCode(f *furnishing) {
	var configs []home.Document
	for _, folder := range []string{opencodeConfig, ".opencode"} {
		// Not rewritten, since the order of their rules matters.
		f.copy(under(folder, "opencode.json", "opencode.jsonc", "AGENTS.md", "agent", "agents", "command", "commands",
			"skill", "skills", "plugin", "plugins", "tool", "tools", "package.json", "package-lock.json", "node_modules")...)
		// It installs a package in each of its folders as it starts, and has no switch for that.
		f.keep(f.home.Write(folder+"/.npmrc", "offline=true\n"))
		configs = append(configs, f.read(folder+"/opencode.json"), f.read(folder+"/opencode.jsonc"))
	}
	first := f.read(opencodeConfig + "/config.json")
	configs = append(configs, first)

	logins := f.read(opencodeLogin)
	for _, config := range configs {
		noteOpenCodeConfig(f, config)
	}
	for id, provider := range opencodeProviders {
		configured := slices.ContainsFunc(configs, func(c home.Document) bool { return c.Find("provider."+id) != nil })
		if configured || logins[id] != nil || f.getenv(provider.key) != "" {
			f.pass(provider.key)
			f.noteHosts(provider.hosts...)
		}
	}
	askInOpenCode(first, configs)
	first.Default("experimental.mcp_timeout", patience.Milliseconds())
	f.write(opencodeConfig+"/config.json", first)
}

func noteOpenCodeConfig(f *furnishing, config home.Document) {
	f.noteURLs(config.Strings("provider.*.options.baseURL", "provider.*.api")...)
	f.pass(config.Strings("provider.*.env")...)
	f.noteServers(config.Objects("mcp.*"))
	for _, match := range opencodeReference.FindAllStringSubmatch(strings.Join(config.Strings("*"), "\n"), -1) {
		switch name, inHome := strings.CutPrefix(match[2], "~/"); {
		case match[1] == "env":
			f.pass(match[2])
		case path.IsAbs(name):
			f.show(name)
		case inHome:
			f.copy(name)
		default:
			f.copy(path.Join(opencodeConfig, name))
		}
	}
}

// askInOpenCode has it ask about edits, and about MCP tools, which are named
// server_tool. The last rule that matches wins, so these go in the file that is
// read first, where they cannot beat one of the user's.
func askInOpenCode(first home.Document, configs []home.Document) {
	// The rules of a subagent come last, so they stand only where the user has none.
	// It cannot ask: its request never arrives.
	for name, action := range map[string]string{"*_*": "deny", "edit": "allow", "external_directory": "allow"} {
		ruled := slices.ContainsFunc(configs, func(c home.Document) bool {
			rules := c.Objects("permission")
			return c["tools"] != nil || c["permission"] != nil && (rules == nil || rules[0]["*"] != nil || rules[0][name] != nil)
		})
		if !ruled || action == "deny" {
			first.Default("agent.general.permission."+name, action)
		}
	}
	if _, blanket := first["permission"].(string); !blanket {
		first.Default("permission.*_*", "ask")
		first.Default("permission.edit", "ask")
		first.Default("permission.external_directory", "allow")
	}
}
