//go:build linux

package acpclient

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
)

func (f *fixture) furnished() sandbox.Spec {
	f.t.Helper()
	spec := sandbox.Spec{Workspace: f.client.workspace}
	if err := f.withHome(func(h *home.Home) error { return f.furnish(h, &spec) }); err != nil {
		f.t.Fatal(err)
	}
	return spec
}

func TestTheUsersSettingsNameHostsAndVariables(t *testing.T) {
	for _, c := range []struct{ program, file, text string }{
		{"claude-agent-acp", ".claude/settings.json", `{"env":{"ANTHROPIC_BASE_URL":"https://Model.test/v1"}}`},
		{"codex-acp", ".codex/config.toml", `model_providers.mine = { base_url = "https://model.test", env_key = "MY_KEY" }`},
		{"gemini", ".env", "GOOGLE_GEMINI_BASE_URL=https://model.test\nOTHER_KEY=x\nOTHER_BASE_URL=https://other.test"},
		{"qwen", ".qwen/settings.json", `{"modelProviders":{"openai":[{"baseUrl":"https://model.test","envKey":"MY_KEY"}]}}`},
		{"opencode", ".config/opencode/opencode.jsonc", `{"provider":{"p":{"options":{"baseURL":"https://{env:MY_HOST}","apiKey":"{env:MY_KEY}"}}}} // mine`},
	} {
		f := open(t, c.program, preset.WorkspaceWrite)
		for name, value := range map[string]string{"MY_KEY": "mine", "MY_HOST": "model.test", "OTHER_KEY": "other", "OTHER_BASE_URL": "https://other.test"} {
			t.Setenv(name, value)
		}
		private, _ := f.client.workspace.Home(f.homeName())
		agenttest.WriteFiles(t, f.workspace, map[string]string{c.file: c.text})
		agenttest.WriteFiles(t, private, map[string]string{c.file: c.text})
		if spec := f.furnished(); strings.Contains(fmt.Sprint(spec.Free, spec.Env), "model.test") || slices.Contains(spec.Env, "MY_KEY=mine") {
			t.Errorf("%s went by the project or the private copy: %q, %q", c.program, spec.Free, spec.Env)
		}
		agenttest.WriteFiles(t, f.home, map[string]string{c.file: c.text})
		spec := f.furnished()
		if !slices.Contains(spec.Free, "model.test:443") || slices.Contains(spec.Env, "MY_KEY=mine") != strings.Contains(c.text, "MY_KEY") ||
			strings.Contains(strings.ToLower(fmt.Sprint(spec.Free, spec.Env)), "other") {
			t.Errorf("%s got %q and %q", c.program, spec.Free, spec.Env)
		}
	}
}

func TestSettingsGoInAndNeverComeOut(t *testing.T) {
	f := open(t, "claude-agent-acp", preset.WorkspaceWrite)
	moved := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", moved)
	settings := `{"permissions":{"deny":["Bash(rm *)"]},"sandbox":{"enabled":true},"apiKeyHelper":"` + moved + `/hooks/key"}`
	agenttest.WriteFiles(t, moved, map[string]string{
		"settings.json": settings, "history.jsonl": "elsewhere", "projects/-other/a.jsonl": "elsewhere",
		".claude.json": fmt.Sprintf(`{"projects":{"/other":{"history":"elsewhere"},%q:{"mcpServers":{"mine":{}}}},"recent":"elsewhere"}`, f.workspace),
	})
	const show = "run grep -rh . ~; env | grep ^CLAUDE_CONFIG_DIR"
	said := f.output(show, "run cd ~/.claude; mkdir hooks; echo planted | tee settings.json hooks/h >/dev/null")
	for text, want := range map[string]bool{
		"Bash(rm *)": true, `"mine"`: true, `"enabled": false`: true, sandbox.Home + "/.claude/hooks/key": true, "elsewhere": false, "CLAUDE_CONFIG_DIR": false,
	} {
		if strings.Contains(said, text) != want {
			t.Errorf("%s is inside: %t, in %s", text, !want, said)
		}
	}
	f.restart()
	if said := f.output(show); strings.Contains(said, "planted") || read(moved, "settings.json") != settings || read(moved, "hooks/h") != "" {
		t.Errorf("what was planted lasted: %s", said)
	}
}

func TestSettingsThatDoNotParseAreNotDropped(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	agenttest.WriteFiles(t, f.home, map[string]string{".qwen/settings.json": `{"permissions":`})
	f.fails("say hello", f.home+"/.qwen/settings.json")
	f.logged("start")
}

func TestAnUnknownAgentGetsOnlyWhatItsCommandLineNames(t *testing.T) {
	script, user := agenttest.NewScripted(t, "stranger"), newHome(t)
	agenttest.WriteFiles(t, user, map[string]string{"named.toml": "named ", "other.toml": "other "})
	t.Setenv("OPENAI_API_KEY", "ambient")
	f := openProgram(t, user, "MINE=given "+script.Line()+" "+user+"/named.toml", preset.ReadOnly)
	if said := f.output("run cat "+user+"/*", "env MINE", "env OPENAI_API_KEY"); said != "named <given><>" {
		t.Errorf("it said %q", said)
	}
}

func TestALoginRefreshedInsideWorksOutsideAndBack(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	const file = ".qwen/oauth_creds.json"
	agenttest.WriteFiles(t, f.home, map[string]string{file: `{"access_token":"first","expiry_date":1}`})
	f.play(`run sed -i 's/first/second/; s/1/2/' ~/` + file)
	if got := read(f.home, file); !strings.Contains(got, "second") {
		t.Errorf("outside, the login is %s", got)
	}
	agenttest.WriteFiles(t, f.home, map[string]string{file: `{"access_token":"third","expiry_date":3}`})
	if got := f.output("run cat ~/" + file); !strings.Contains(got, "third") {
		t.Errorf("inside, the login is %s", got)
	}
}

func TestTheConversationFollowsThePreset(t *testing.T) {
	f := open(t, "codex-acp", preset.FullAccess)
	const file = "~/.codex/sessions/2030/01/02/rollout-noon-5e551011-0000-4000-8000-000000000001.jsonl"
	for _, under := range []preset.Name{preset.FullAccess, preset.WorkspaceWrite, preset.ReadOnly, preset.FullAccess} {
		f.switchTo(under)
		f.play("run mkdir -p $(dirname " + file + "); echo turn >> " + file)
	}
	if said := f.output("run cat " + file); said != strings.Repeat("turn\n", 4) {
		t.Errorf("the conversation is %q", said)
	}

	f = open(t, "opencode", preset.ReadOnly)
	for _, under := range []preset.Name{preset.ReadOnly, preset.WorkspaceWrite, preset.FullAccess} {
		f.switchTo(under)
		f.play("say hello")
	}
	f.logged("new load export import", "new", "export", "import", "load")
}
