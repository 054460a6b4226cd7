//go:build unix

package agenttest

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Real is a real coding agent from the PATH, set up to need no account: it has an
// empty environment, a home of its own, no telemetry, and a mock Model.
type Real struct {
	*Model
	// Path starts it, and has the file name of its own program.
	Path string
	recipe
}

type recipe struct {
	program, args string
	// env and home may hold $URL, which stands for the model's address.
	env  []string
	home map[string]string
	// Write and Run return the calls that write a file and run a command.
	Write func(path, text string) Call
	Run   func(command string) Call
	// AllowList is workspace files that let it run touch without asking.
	AllowList map[string]string
}

func writeWith(tool string) func(path, text string) Call {
	return func(path, text string) Call { return Call{tool, map[string]any{"file_path": path, "content": text}} }
}

func runWith(tool, key string) func(string) Call {
	return func(command string) Call { return Call{tool, map[string]any{key: command}} }
}

var recipes = map[string]recipe{
	"qwen": {
		program: "qwen", args: "--auth-type openai",
		env: []string{
			"OPENAI_API_KEY=dummy", "OPENAI_BASE_URL=$URL/v1", "OPENAI_MODEL=mock",
			"QWEN_USAGE_STATISTICS_ENABLED=false", "QWEN_TELEMETRY_ENABLED=false", "QWEN_CODE_DISABLE_PRECONNECT=1",
		},
		home: map[string]string{".qwen/settings.json": `{"general":{"enableAutoUpdate":false},
			"memory":{"enableManagedAutoMemory":false},"ui":{"enableFollowupSuggestions":false}}`},
		Write: writeWith("write_file"), Run: runWith("run_shell_command", "command"),
		AllowList: map[string]string{".qwen/settings.json": `{"tools":{"approvalMode":"yolo","allowed":["run_shell_command"]},
			"permissions":{"allow":["Bash(touch *)"]}}`},
	},
	"codex": {
		program: "codex-acp",
		home: map[string]string{".codex/config.toml": `model = "mock"
			model_provider = "mock"
			check_for_update_on_startup = false
			analytics.enabled = false
			feedback.enabled = false
			features.plugins = false
			model_providers.mock = { name = "mock", base_url = "$URL/v1", wire_api = "responses" }`},
		Write: func(path, text string) Call {
			return runWith("exec_command", "cmd")(fmt.Sprintf("printf %%s '%s' > '%s'", text, path))
		},
		Run:       runWith("exec_command", "cmd"),
		AllowList: map[string]string{".codex/rules/default.rules": `prefix_rule(pattern = ["touch"], decision = "allow")`},
	},
	"claude": {
		program: "claude-agent-acp",
		env: []string{
			"ANTHROPIC_API_KEY=dummy", "ANTHROPIC_BASE_URL=$URL",
			"DISABLE_TELEMETRY=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		},
		Write: writeWith("Write"), Run: runWith("Bash", "command"),
		AllowList: map[string]string{".claude/settings.local.json": `{"permissions":{"allow":["Bash"]}}`},
	},
	"gemini": {
		program: "gemini", args: "--model gemini-2.5-flash",
		env: []string{
			"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=$URL", "GEMINI_TELEMETRY_ENABLED=false", "GEMINI_CLI_TRUST_WORKSPACE=true",
		},
		home: map[string]string{".gemini/settings.json": `{"general":{"enableAutoUpdate":false},
			"privacy":{"usageStatisticsEnabled":false},"security":{"auth":{"selectedType":"gemini-api-key"}}}`},
		Write: writeWith("write_file"), Run: runWith("run_shell_command", "command"),
		AllowList: map[string]string{".gemini/settings.json": `{"tools":{"allowed":["run_shell_command"]}}`},
	},
}

// RealNames returns the agents to test: those in $TEST_AGENTS, or the two pinned.
func RealNames() []string {
	if names := strings.Fields(os.Getenv("TEST_AGENTS")); len(names) > 0 {
		return names
	}
	return []string{"qwen", "codex"}
}

// NewReal sets up claude, codex, gemini or qwen. It refuses to, where the agent
// could reach a network.
func NewReal(t testing.TB, name string) *Real {
	t.Helper()
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		t.Fatal(err)
	}
	for _, address := range addresses {
		if ip, ok := address.(*net.IPNet); !ok || !ip.IP.IsLoopback() {
			t.Fatal("real agents run only where there is no network but loopback: use make test-agents")
		}
	}
	home := t.TempDir()
	r := &Real{Model: NewModel(t), recipe: recipes[name]}
	r.Path = filepath.Join(home, "bin", r.program)
	// The variables by which the host restricts an agent are the only ones let in.
	script := fmt.Sprintf("#!/bin/sh\nexec env -i PATH=\"$PATH\" HOME='%s' "+
		`${QWEN_CODE_SAFE_MODE:+QWEN_CODE_SAFE_MODE="$QWEN_CODE_SAFE_MODE"} ${CODEX_CONFIG:+CODEX_CONFIG="$CODEX_CONFIG"} `+
		"%s %s %s \"$@\"\n", home, strings.Join(r.env, " "), r.program, r.args)
	files := map[string]string{"bin/" + r.program: strings.ReplaceAll(script, "$URL", r.URL)}
	for name, text := range r.home {
		files[name] = strings.ReplaceAll(text, "$URL", r.URL)
	}
	WriteFiles(t, home, files)
	return r
}

// WriteFiles writes files, which can be run, and their folders.
func WriteFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			// A fork while the file is open for writing would make it too busy to run.
			syscall.ForkLock.RLock()
			err = os.WriteFile(path, []byte(text), 0o700)
			syscall.ForkLock.RUnlock()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
