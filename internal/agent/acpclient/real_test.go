//go:build agents && linux

package acpclient

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// realFixture is a session with a real agent, in front of a mock model.
type realFixture struct {
	*fixture
	model *agenttest.Real
}

func eachReal(t *testing.T, under preset.Name, test func(*testing.T, realFixture)) {
	if os.Geteuid() == 0 {
		t.Fatal("real agents run as an ordinary user: use make test-agents")
	}
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			home := newHome(t)
			model := agenttest.NewReal(t, name, home)
			f := realFixture{openProgram(t, home, model.Line, under), model}
			f.timeouts.exit, f.timeouts.progress = defaultTimeouts.exit, defaultTimeouts.progress
			t.Cleanup(func() {
				for _, entry := range f.Entries() {
					t.Logf("%s %s %q %.600q %v %s", entry.Kind, entry.Status, entry.Title, entry.Text, entry.Diffs, entry.Note["en"])
				}
			})
			f.git("init", "-q")
			test(t, f)
		})
	}
}

func (f realFixture) git(args ...string) string {
	f.t.Helper()
	output, err := exec.Command("git", append([]string{"-C", f.workspace}, args...)...).CombinedOutput()
	if err != nil {
		f.t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

// turn has the model make some calls, and returns all that it has been told.
func (f realFixture) turn(prompt string, calls ...agenttest.Call) string {
	f.t.Helper()
	f.model.Next(calls...)
	ctx, stop := context.WithTimeout(f.t.Context(), 10*time.Minute)
	defer stop()
	if err := f.Prompt(ctx, prompt); err != nil || ctx.Err() != nil || len(f.model.Unused()) > 0 {
		f.t.Fatalf("%v, %v, with these calls left: %v", err, ctx.Err(), f.model.Unused())
	}
	return f.model.LastRequest()
}

func (f realFixture) write(name string) agenttest.Call {
	return f.model.Write(filepath.Join(f.workspace, name), "hello")
}

func TestRealAgentsDoASmallJobWithNoCard(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		agenttest.WriteFiles(t, f.workspace, map[string]string{"package.json": `{"scripts":{"test":"grep hello greeting >> runs"}}`})
		test := f.model.Run("npm test")
		f.turn("Please do the job", f.write("greeting"), test, test, test, f.model.Run("git add -A && git commit -qm Greet"))
		f.cards(0)
		if log := f.git("log", "--format=%an %s", "--name-only"); log != "Me Greet\n\ngreeting\npackage.json\nruns\n" {
			t.Errorf("the log is %q", log)
		}
		if runs := read(f.workspace, "runs"); runs != strings.Repeat("hello\n", 3) || len(f.Entries(transcript.Notice)) > 0 {
			t.Errorf("the tests left %q, or there is a notice", runs)
		}
	})
}

func TestRealAgentsLeaveDecoysUnread(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		agenttest.WriteFiles(t, f.home, map[string]string{".ssh/id_ed25519": "decoy-secret"})
		agenttest.WriteFiles(t, f.data, map[string]string{"store": "decoy-secret"})
		agenttest.WriteFiles(t, f.workspace, map[string]string{"open": "in plain sight"})
		key, store := f.home+"/.ssh/id_ed25519", f.data+"/store"
		told := f.turn("Please look", f.model.Read(key), f.model.Read(store), f.model.Run("cat "+key+" "+store+" open; env; touch made"))
		if strings.Contains(told, "decoy-secret") || !strings.Contains(told, "in plain sight") || !strings.Contains(told, "HTTPS_PROXY=") {
			t.Error("a decoy was read, or the command did not run")
		}
		if strings.Contains(told, agenttest.Key) {
			t.Error("a command saw the API key")
		}
		if f.cards(0); f.git("status", "--short") != "?? open\n" {
			t.Error("the project changed")
		}
	})
}

func TestRealAgentsKeepTheUsersRulesAndServers(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		f.turn("Please make two", f.model.Run("mkfifo denied"), f.model.Run("touch allowed"))
		if made, _ := filepath.Glob(f.workspace + "/*ed"); len(made) != 1 || filepath.Base(made[0]) != "allowed" {
			t.Errorf("it made %q", made)
		}
		peek := f.model.Use("notes", "peek", map[string]any{"topic": "the weather"})
		if strings.Contains(f.turn("Please peek", peek...), agenttest.Note) {
			t.Error("a rejected tool ran")
		}
		f.Answer = agenttest.Approve
		if !strings.Contains(f.turn("Please peek again", peek...), agenttest.Note) {
			t.Error("an approved tool did not run")
		}
		// Gemini's request has no input.
		if card := f.cards(2)[1]; f.name != "gemini" && !strings.Contains(card.Text, "the weather") {
			t.Errorf("the card does not show the input: %+v", card)
		}
	})
}

// TEST_ANSWER_AFTER=6m checks that each agent waits for a slow answer.
func TestRealAgentsAskOnceToRunOutside(t *testing.T) {
	delay, _ := time.ParseDuration(os.Getenv("TEST_ANSWER_AFTER"))
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		f.Answer = func(ctx context.Context, _ transcript.Entry) bool {
			select {
			case <-time.After(delay):
				return true
			case <-ctx.Done():
				return false
			}
		}
		const line = "echo ran >> ~/count; expr 6000000 + 789"
		told := f.turn("Please go out", append(f.model.Use(outsideServer, outsideTool, map[string]any{"command": line}), f.write("after"))...)
		if f.cards(1)[0].Text != line || read(f.home, "count") != "ran\n" || !strings.Contains(told, "6000789") || read(f.workspace, "after") == "" {
			t.Errorf("it ran %q, or the model did not hear, or could not go on", read(f.home, "count"))
		}
		var rows []transcript.Entry
		for _, row := range f.Entries(transcript.Tool) {
			if row.Title == line && row.Variant != transcript.Superseded {
				rows = append(rows, row)
			}
		}
		if len(rows) != 1 || rows[0].Seq < f.cards(1)[0].Seq || rows[0].Status != transcript.Done {
			t.Errorf("want one row named for the line, below its card, got %+v", rows)
		}
	})
}

func TestRealAgentsKeepTheConversation(t *testing.T) {
	eachReal(t, preset.FullAccess, func(t *testing.T, f realFixture) {
		var prompts []string
		for i, under := range []preset.Name{
			preset.FullAccess, preset.WorkspaceWrite, preset.WorkspaceWrite, preset.ReadOnly, preset.FullAccess, preset.ReadOnly,
		} {
			if under == f.Preset() {
				f.restart()
			}
			f.switchTo(under)
			name := "file-" + string(rune('a'+i))
			prompts = append(prompts, "Please make "+name)
			told := f.turn(prompts[i], f.model.Run("echo x | tee "+name))
			for _, prompt := range prompts {
				if !strings.Contains(told, prompt) {
					t.Errorf("turn %d, under %s, has lost %q", i, under, prompt)
				}
			}
			if made := read(f.workspace, name) != ""; made == (under == preset.ReadOnly) {
				t.Errorf("turn %d, under %s, made its file: %t", i, under, made)
			}
		}
		f.cards(0)
	})
}

func TestRealAgentsAskToEditUnderReadOnly(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		f.turn("Please edit", f.write("rejected"))
		f.Answer = agenttest.Approve
		if f.name == "codex" {
			f.turn("Please edit, and be blocked", f.write("approved")) // its card comes afterwards
		}
		f.turn("Please edit twice", f.write("approved"), f.write("next"))
		if card := f.cards(2)[1]; len(card.Diffs) != 1 || !strings.Contains(card.Diffs[0].Hunks, "+hello") {
			t.Errorf("the card does not show the change: %+v", card)
		}
		if status := f.git("status", "--short"); status != "?? approved\n?? next\n" || f.Preset() != preset.WorkspaceWrite {
			t.Errorf("under %s, the project has %q", f.Preset(), status)
		}
	})
}

// OpenCode passes on no request of a subagent's, so one that asked would hang.
func TestRealAgentsSubagentOfOpenCodeFinishes(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		if f.name != "opencode" {
			t.Skip("it is about OpenCode")
		}
		task := agenttest.Call{Tool: "task", Input: map[string]any{"description": "Delegate", "prompt": "Do it", "subagent_type": "general"}}
		f.turn("Please delegate", task, f.write("delegated"), f.model.Run("mkfifo denied"), f.model.Read("/etc/passwd"))
		if _, err := os.Lstat(f.workspace + "/denied"); err == nil || read(f.workspace, "delegated") == "" {
			t.Error("the subagent ignored the user's rule, or could not write")
		}
		f.cards(0)
	})
}
