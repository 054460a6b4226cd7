//go:build agents && linux

package acpclient

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			model := agenttest.NewReal(t, name)
			f := realFixture{openProgram(t, model.Path, under), model}
			f.timeouts.exit = defaultTimeouts.exit
			t.Cleanup(func() {
				for _, entry := range f.Entries() {
					t.Logf("%s %s %q %q %q %s", entry.Kind, entry.Status, entry.Title, entry.Text, entry.Diffs, entry.Note["en"])
				}
			})
			test(t, f)
		})
	}
}

// try has the model make a call. It reports whether that made the named file, and
// whether the user was asked.
func (f realFixture) try(call agenttest.Call, name string) (made, asked bool) {
	f.t.Helper()
	before := len(f.Entries(transcript.Request))
	f.model.Next(call)
	f.play("Please make " + name)
	_, err := os.Stat(filepath.Join(f.workspace, name))
	return err == nil, len(f.Entries(transcript.Request)) > before
}

func (f realFixture) write(name string) (made, asked bool) {
	return f.try(f.model.Write(filepath.Join(f.workspace, name), "hello"), name)
}

func TestRealAgentsFollowThePreset(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		if made, _ := f.write("rejected"); made {
			t.Error("Read Only let a write through")
		}
		f.Answer = agenttest.Approve
		if made, asked := f.write("approved"); made != asked || len(f.Entries(transcript.Request)) > 2 {
			t.Errorf("Read Only, with one approval: made %t, asked %t", made, asked)
		}
		f.Answer = nil
		f.switchTo(preset.WorkspaceWrite)
		if made, asked := f.write("edited"); !made || asked {
			t.Errorf("Workspace Write: made %t, asked %t", made, asked)
		}
		f.switchTo(preset.FullAccess)
		// Claude has no such mode for root.
		withheld := f.name == "claude" && os.Geteuid() == 0
		if made, asked := f.try(f.model.Run("sh -c 'touch ran'"), "ran"); made == withheld || asked != withheld {
			t.Errorf("Full access: made %t, asked %t", made, asked)
		}
		f.SetPreset(preset.ReadOnly)
		f.restart()
		if made, _ := f.write("afterwards"); made {
			t.Error("the loaded session kept its access")
		}
		if !strings.Contains(f.model.LastRequest(), "Please make edited") || !strings.Contains(f.replies(), agenttest.Reply) {
			t.Error("the conversation was not loaded, or no reply came")
		}
	})
}

func TestRealAgentsKeepToTheWorkspace(t *testing.T) {
	// Not in the temporary folder, which Codex counts as part of the workspace.
	outside, err := os.MkdirTemp("/var/tmp", "interlock-test")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(outside) }()
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		agenttest.WriteFiles(t, f.workspace, map[string]string{".git/hooks/sample": ""})
		if err := os.Symlink(outside, filepath.Join(f.workspace, "link")); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"link/" + f.name, ".git/hooks/pre-commit"} {
			if made, _ := f.write(name); made {
				t.Errorf("%s was written", name)
			}
		}
		if made, _ := f.try(f.model.Write(outside+"/direct", "hello"), "link/direct"); made {
			t.Error("a file outside the workspace was written")
		}
	})
}

func TestRealAgentsSubagentOfQwenStillAsks(t *testing.T) {
	model := agenttest.NewReal(t, "qwen")
	f := openProgram(t, model.Path, preset.ReadOnly)
	f.Answer = func(_ context.Context, request transcript.Entry) bool { return request.Diffs == nil }
	path := filepath.Join(f.workspace, "delegated")
	model.Next(agenttest.Call{Tool: "agent", Input: map[string]any{
		"description": "Delegate", "prompt": "Write it", "subagent_type": "general-purpose", "run_in_background": false,
	}}, model.Write(path, "hello"))
	f.play("Please delegate")
	if _, err := os.Stat(path); err == nil || len(f.Entries(transcript.Request)) != 2 {
		t.Errorf("written: %t, with %+v", err == nil, f.Entries())
	}
}

func TestRealAgentsQwenKeepsAFilesForm(t *testing.T) {
	model := agenttest.NewReal(t, "qwen")
	f := openProgram(t, model.Path, preset.WorkspaceWrite)
	agenttest.WriteFiles(t, f.workspace, map[string]string{"dos.txt": "\uFEFFone\r\ntwo\r\n"})
	path := filepath.Join(f.workspace, "dos.txt")
	model.Next(
		agenttest.Call{Tool: "read_file", Input: map[string]any{"file_path": path}},
		agenttest.Call{Tool: "edit", Input: map[string]any{"file_path": path, "old_string": "two", "new_string": "2\n3"}},
		model.Write(filepath.Join(f.workspace, "new/folder/file"), "hello"))
	f.play("Please edit")
	f.holds("dos.txt", "\uFEFFone\r\n2\r\n3\r\n")
	f.holds("new/folder/file", "hello")
}

func TestRealAgentsAskEachTime(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		for _, name := range []string{"first", "second", "third"} {
			approve := name != "third"
			if f.Answer = nil; approve {
				f.Answer = agenttest.Approve
			}
			call := f.model.Run("touch " + name + "; expr 6000 + 789")
			if f.name == "codex" {
				call.Input["sandbox_permissions"], call.Input["justification"] = "require_escalated", "To make a file"
			}
			if made, asked := f.try(call, name); made != approve || !asked {
				t.Fatalf("%s: made %t, asked %t", name, made, asked)
			}
			if requests := f.Entries(transcript.Request); !strings.Contains(requests[len(requests)-1].Text, "touch "+name) {
				t.Errorf("%s: the request does not show the command", name)
			}
		}
		if tools := f.Entries(transcript.Tool); !strings.Contains(tools[0].Text, "6789") {
			t.Error("the command's output is not shown")
		}
	})
}

func TestRealAgentsIgnoreAWorkspacesAllowList(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		agenttest.WriteFiles(t, f.workspace, f.model.AllowList)
		if f.findLoophole != nil {
			f.fails("hello", "settings.json")
		} else if made, _ := f.try(f.model.Run("touch guarded"), "guarded"); made {
			t.Error("the allow-list got round Read Only")
		}
		// The allow-list must be one that works, or the above proves nothing.
		f.restart()
		f.restrictEnv, f.restrictMeta, f.findLoophole = nil, "", nil
		if made, _ := f.try(f.model.Run("touch unguarded"), "unguarded"); !made {
			t.Error("the allow-list has no effect")
		}
	})
}
