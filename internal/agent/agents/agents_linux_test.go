package agents_test

import (
	"testing"

	"github.com/interlock/interlock/internal/agent/agents"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
)

func TestSpecPicksTheAgent(t *testing.T) {
	for spec, want := range map[string]string{"": "sh", " ": "sh", "GEMINI": "Gemini CLI", "opencode acp": "opencode"} {
		provider, err := agents.New(agents.Config{Spec: spec, Workspace: t.TempDir()})
		if err != nil || provider.Info().Name != want {
			t.Errorf("%q: %v, want %s", spec, err, want)
		}
	}
}

func TestTheWorkspaceMayBeMadeLaterInsideTheDataFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	provider, err := agents.New(agents.Config{Workspace: "data/sample", Data: "data", Protected: []string{"", "data/sample/plugins"}})
	if err != nil || provider.Info().Caveat != nil {
		t.Fatal(err, provider)
	}
	agenttest.WriteFiles(t, "data", map[string]string{"store": "", "sample/plugins/a.js": ""})
	session := agenttest.NewSession(preset.WorkspaceWrite)
	shell := provider.Open(session)
	defer shell.Close()
	if err := shell.Prompt(t.Context(), "touch new plugins/new 2>/dev/null; find .. -type f | sort"); err != nil {
		t.Fatal(err)
	}
	if got := session.Entries()[0].Text; got != "../sample/new\n../sample/plugins/a.js\n" {
		t.Errorf("the command saw %q", got)
	}
}
