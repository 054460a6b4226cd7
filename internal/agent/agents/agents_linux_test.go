package agents_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/agents"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
)

func TestSpecPicksTheAgent(t *testing.T) {
	registry := agents.New(&workspace.Set{}, slog.Default())
	for line, want := range map[string]string{"": "sh", " ": "sh", "GEMINI": "Gemini CLI", "opencode acp": "OpenCode", "other acp": "other"} {
		if spec, err := agents.Parse(line); err != nil || registry.Provider(spec).Info().Name != want {
			t.Errorf("%q: %v, want %s", line, err, want)
		}
	}
}

func TestASpecKeepsItsVariablesToItself(t *testing.T) {
	ids := map[string]bool{}
	for _, line := range []string{"KEY=secret qwen", "KEY=secret2 qwen", "qwen KEY=x", "qwen", " QWEN "} {
		spec, err := agents.Parse(line)
		if ids[spec.ID()] = true; err != nil || strings.Contains(spec.String()+spec.ID(), "secret") {
			t.Errorf("%q shows as %q (%v)", line, spec, err)
		}
	}
	if len(ids) != 4 {
		t.Errorf("%d ids, want 4", len(ids))
	}
}

func TestTheWorkspaceMayBeMadeLaterInsideTheDataFolder(t *testing.T) {
	data := t.TempDir()
	workspaces := &workspace.Set{Data: data, Protected: []string{data + "/sample/plugins"}}
	provider, sample := agents.New(workspaces, slog.Default()).Provider(agent.Spec{}), workspaces.At(data+"/sample")
	if caveat := provider.Caveat(); caveat != nil {
		t.Fatal(caveat)
	}
	agenttest.WriteFiles(t, data, map[string]string{"store": "", "sample/plugins/a.js": ""})
	session := agenttest.NewSession(preset.WorkspaceWrite)
	shell := provider.Open(session, sample)
	defer shell.Close()
	if err := shell.Prompt(t.Context(), "touch new plugins/new 2>/dev/null; find .. -type f | sort"); err != nil {
		t.Fatal(err)
	}
	if got := session.Entries()[0].Text; got != "../sample/new\n../sample/plugins/a.js\n" {
		t.Errorf("the command saw %q", got)
	}
}
