//go:build unix

package agenttest

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
)

// recipe is how one real agent is set up, and how its model calls its tools.
type recipe struct {
	// line and home may hold $URL for the model's address, $KEY, and $NOTES for the
	// MCP server's script.
	line string
	home map[string]string

	Read  func(path string) Call
	Write func(path, text string) Call
	Run   func(command string) Call
	// Replace edits a file by its text, and Patch by the sections of a patch. An agent
	// may lack either.
	Replace func(path, from, to string, all bool) Call
	Patch   func(sections string) Call
	// Use returns the calls that use an MCP server's tool.
	Use func(server, tool string, input map[string]any) []Call
	// Ask puts a question with some choices, and List sets the to-do list: see [todos].
	// Propose asks to carry out a plan. An agent may lack any of them.
	Ask     func(question string, choices ...string) Call
	List    func(at int, steps ...string) Call
	Propose func(markdown string) []Call
}

func askWith(tool string, more map[string]any) func(string, ...string) Call {
	return func(text string, choices ...string) Call {
		var options []map[string]any
		for _, choice := range choices {
			label, description, _ := strings.Cut(choice, ": ")
			options = append(options, map[string]any{"label": label, "description": cmp.Or(description, label)})
		}
		question := map[string]any{"question": text, "header": "Choice", "options": options}
		maps.Copy(question, more)
		return Call{Tool: tool, Input: map[string]any{"questions": []any{question}}}
	}
}

// todos makes lists in which the steps before at are done, and that one is in progress.
// Each step's text goes in all of fields.
func todos(tool, key string, fields ...string) func(int, ...string) Call {
	return func(at int, steps ...string) Call {
		var items []map[string]any
		for i, step := range steps {
			item := map[string]any{"status": []string{"completed", "in_progress", "pending"}[cmp.Compare(i, at)+1]}
			for _, field := range fields {
				item[field] = step
			}
			items = append(items, item)
		}
		return Call{Tool: tool, Input: map[string]any{key: items}}
	}
}

func with(tool, key string) func(string) Call {
	return func(value string) Call { return Call{Tool: tool, Input: map[string]any{key: value}} }
}

func writeWith(tool, key string) func(path, text string) Call {
	return func(path, text string) Call {
		return Call{Tool: tool, Input: map[string]any{key: path, "content": text}}
	}
}

func replaceWith(tool, pathKey, fromKey, toKey, allKey string) func(path, from, to string, all bool) Call {
	return func(path, from, to string, all bool) Call {
		return Call{Tool: tool, Input: map[string]any{pathKey: path, fromKey: from, toKey: to, allKey: all}}
	}
}

func envelop(sections string) string { return "*** Begin Patch\n" + sections + "\n*** End Patch" }

func codexPatch(sections string) Call {
	return codexRun("apply_patch <<'EOF'\n" + envelop(sections) + "\nEOF")
}

// OpenCodePatches is the variable that gives OpenCode's model Patch, in place of
// Write and Replace. It goes by the model's name.
const OpenCodePatches = `OPENCODE_CONFIG_CONTENT={"model":"mock/gpt-5"}`

func useAs(format string) func(server, tool string, input map[string]any) []Call {
	return func(server, tool string, input map[string]any) []Call {
		return []Call{{Tool: fmt.Sprintf(format, server, tool), Input: input}}
	}
}

const notesJSON = `"mcpServers":{"notes":{"command":"node","args":["$NOTES"]}}`

var codexRun = with("exec_command", "cmd")

var recipes = map[string]recipe{
	"qwen": {
		line: "OPENAI_API_KEY=$KEY OPENAI_BASE_URL=$URL/v1 OPENAI_MODEL=qwen3.5-plus QWEN_USAGE_STATISTICS_ENABLED=false " +
			"QWEN_TELEMETRY_ENABLED=false QWEN_CODE_DISABLE_PRECONNECT=1 " +
			// It connects to MCP servers in the background, and a mock model is faster.
			"QWEN_CODE_LEGACY_MCP_BLOCKING=1 qwen --auth-type openai",
		home: map[string]string{".qwen/settings.json": `{"general":{"enableAutoUpdate":false}, // with a comment
			"memory":{"enableManagedAutoMemory":false},"ui":{"enableFollowupSuggestions":false},"tools":{"todoWrite":{"enabled":true}},
			"permissions":{"deny":["Bash(mkfifo *)"]},` + notesJSON + `}`},
		Read: with("read_file", "file_path"), Write: writeWith("write_file", "file_path"), Run: with("run_shell_command", "command"),
		Replace: replaceWith("edit", "file_path", "old_string", "new_string", "replace_all"),
		Ask:     askWith("ask_user_question", map[string]any{"multiSelect": false}), List: todos("todo_write", "todos", "id", "content"),
		Propose: func(plan string) []Call { return []Call{with("exit_plan_mode", "plan")(plan)} },
		Use: func(server, tool string, input map[string]any) []Call {
			name := "mcp__" + server + "__" + tool
			if tool == "run_outside_sandbox" {
				return []Call{{Tool: name, Input: input}}
			}
			return []Call{with("tool_search", "query")("select:" + name), {Tool: "tool_call", Input: map[string]any{"name": name, "arguments": input}}}
		},
	},
	"codex": {
		line: "OPENAI_API_KEY=$KEY codex",
		home: map[string]string{
			".codex/config.toml": `model = "mock"
				model_provider = "mock"
				sandbox_mode = "workspace-write"
				check_for_update_on_startup = false
				analytics.enabled = false
				feedback.enabled = false
				features.plugins = false
				features.default_mode_request_user_input = true
				suppress_unstable_features_warning = true
				tools.update_plan.enabled = true
				model_providers.mock = { name = "mock", base_url = "$URL/v1", wire_api = "responses" }
				mcp_servers.notes = { command = "node", args = ["$NOTES"] }`,
			".codex/rules/default.rules": `prefix_rule(pattern = ["mkfifo"], decision = "forbidden")`,
		},
		Read:  func(path string) Call { return codexRun("cat '" + path + "'") },
		Write: func(path, text string) Call { return codexPatch("*** Add File: " + path + "\n+" + text) },
		Patch: codexPatch,
		Run:   codexRun,
		Ask:   askWith("request_user_input", map[string]any{"id": "choice"}), List: todos("update_plan", "plan", "step"),
		Propose: func(plan string) []Call { return []Call{{Say: "<proposed_plan>\n" + plan + "\n</proposed_plan>"}} },
		Use: func(server, tool string, input map[string]any) []Call {
			return []Call{{Tool: tool, Input: input, Namespace: "mcp__" + server}}
		},
	},
	"opencode": {
		line: "MOCK_KEY=$KEY OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1 opencode",
		home: map[string]string{
			".config/opencode/opencode.json": `{"model":"mock/mock","share":"disabled","enabled_providers":["mock"],
				"provider":{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"$URL/v1","apiKey":"{env:MOCK_KEY}"},
				"models":{"mock":{"modalities":{"input":["text","image"],"output":["text"]},"limit":{"context":200000,"output":8000}},"gpt-5":{}}}},
				"permission":{"bash":{"mkfifo *":"deny"}},"mcp":{"notes":{"type":"local","command":["node","$NOTES"]}}}`,
			".config/opencode/.npmrc": "offline=true",
		},
		Read: with("read", "filePath"), Write: writeWith("write", "filePath"), Run: with("bash", "command"), Use: useAs("%s_%s"),
		Replace: replaceWith("edit", "filePath", "oldString", "newString", "replaceAll"),
		Patch:   func(sections string) Call { return with("apply_patch", "patchText")(envelop(sections)) },
		List:    todos("todowrite", "todos", "content", "priority"),
	},
	"claude": {
		line: "ANTHROPIC_API_KEY=$KEY ANTHROPIC_BASE_URL=$URL DISABLE_TELEMETRY=1 CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 " +
			"CLAUDE_CODE_ENABLE_TODO_TOOLS=1 CLAUDE_CODE_ENABLE_TASKS=0 ENABLE_TOOL_SEARCH=false claude",
		home: map[string]string{
			".claude/settings.json": `{"permissions":{"deny":["Bash(mkfifo *)"]}}`,
			".claude.json":          `{` + notesJSON + `}`,
		},
		Read: with("Read", "file_path"), Write: writeWith("Write", "file_path"), Run: with("Bash", "command"),
		Replace: replaceWith("Edit", "file_path", "old_string", "new_string", "replace_all"),
		Ask:     askWith("AskUserQuestion", map[string]any{"multiSelect": false}), List: todos("TodoWrite", "todos", "content", "activeForm"),
		Propose: func(plan string) []Call { return []Call{with("ExitPlanMode", "plan")(plan)} },
		Use:     useAs("mcp__%s__%s"),
	},
	"gemini": {
		line: "GEMINI_API_KEY=$KEY GOOGLE_GEMINI_BASE_URL=$URL GEMINI_TELEMETRY_ENABLED=false GEMINI_CLI_TRUST_WORKSPACE=true " +
			"gemini --model gemini-2.5-flash",
		home: map[string]string{
			".gemini/settings.json": `{"general":{"enableAutoUpdate":false},"privacy":{"usageStatisticsEnabled":false},
				"security":{"auth":{"selectedType":"gemini-api-key"}},` + notesJSON + `}`,
			".gemini/policies/mine.toml": `[[rule]]
				toolName = "run_shell_command"
				commandPrefix = "mkfifo"
				decision = "deny"
				priority = 900`,
		},
		Read: with("read_file", "file_path"), Write: writeWith("write_file", "file_path"), Run: with("run_shell_command", "command"),
		Replace: func(path, from, to string, all bool) Call {
			call := replaceWith("replace", "file_path", "old_string", "new_string", "allow_multiple")(path, from, to, all)
			call.Input["instruction"] = "Replace it"
			return call
		},
		Use: useAs("mcp_%s_%s"), List: todos("write_todos", "todos", "description"),
	},
}
