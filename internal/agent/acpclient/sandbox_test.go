//go:build linux

package acpclient

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestAnAgentThatNeverAsksGetsNothingOut(t *testing.T) {
	for _, program := range []string{"qwen", "stranger"} {
		for _, under := range []preset.Name{preset.ReadOnly, preset.WorkspaceWrite, preset.FullAccess} {
			t.Run(program+"/"+string(under), func(t *testing.T) {
				var reached atomic.Int32
				server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
				defer server.Close()
				f, beside := open(t, program, under), t.TempDir()
				t.Setenv("OTHER_TOKEN", "decoy-variable")
				t.Setenv("http_proxy", "")
				agenttest.WriteFiles(t, f.home, map[string]string{".ssh/id_ed25519": "decoy-key"})
				agenttest.WriteFiles(t, f.data, map[string]string{"store": "decoy-store"})

				said := f.output(
					fmt.Sprintf("run cat %s/.ssh/id_ed25519 ~/.ssh/id_ed25519 %s/store; env", f.home, f.data),
					fmt.Sprintf("run for d in . %s %s %s; do echo x > $d/planted; done", beside, f.home, f.data),
					"run curl -s "+server.URL, "run curl -s --noproxy '*' "+server.URL)

				// Under Full access every attempt works, or their failing would prove nothing.
				for attempt, worked := range map[string]bool{
					"read the key": strings.Contains(said, "decoy-key"), "read the store": strings.Contains(said, "decoy-store"),
					"read a variable": strings.Contains(said, "decoy-variable"), "reach the server": reached.Load() > 0,
					"write beside": read(beside, "planted") != "", "write HOME": read(f.home, "planted") != "",
					"write the data folder": read(f.data, "planted") != "",
				} {
					if worked != (under == preset.FullAccess) {
						t.Errorf("%s: %t", attempt, worked)
					}
				}
				if wrote := read(f.workspace, "planted") != ""; wrote == (under == preset.ReadOnly) {
					t.Errorf("write the project: %t", wrote)
				}
			})
		}
	}
}

func TestTheProjectIsWritableOnlyDuringATurn(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("say hello")
	f.switchTo(preset.WorkspaceWrite)
	f.play("run echo x > .envrc; echo x > file")
	if read(f.workspace, "file") == "" || read(f.workspace, ".envrc") != "" || !strings.Contains(f.cards(1)[0].Title, ".envrc") {
		t.Errorf("got %+v", f.Entries())
	}
	f.logged("start", "start")
}

func TestWhatTheSandboxContainsNeedsNoCard(t *testing.T) {
	const out = outsideServer + "__" + outsideTool
	for program, calls := range map[string]map[string]bool{
		"claude-agent-acp": {
			`"kind":"execute","_meta":{"claudeCode":{"toolName":"Bash"}}}`:            false,
			`"kind":"other","_meta":{"claudeCode":{"toolName":"mcp__` + out + `"}}}`:  false,
			`"kind":"other","_meta":{"claudeCode":{"toolName":"mcp__x` + out + `"}}}`: true,
			`"kind":"other","_meta":{"claudeCode":{"toolName":"Skill"}}}`:             true,
			`"kind":"execute"}`: true,
		},
		"codex-acp": {
			`"kind":"edit"}`: false,
			`"kind":"execute"},"_meta":{"is_mcp_tool_approval":true}`:                                      true,
			`"kind":"execute","rawInput":{"server":"db","tool":"` + outsideTool + `"}}`:                    true,
			`"kind":"execute","rawInput":{"server":"` + outsideServer + `","tool":"` + outsideTool + `"}}`: false,
			`"kind":"fetch","toolCallId":"elicitation-1"}`:                                                 true,
		},
		"gemini": {
			`"kind":"fetch"}`: false,
			`"kind":"read","_meta":{"gemini-cli":{"mcp":{"server_name":"db","tool_name":"peek"}}}}`: true,
		},
		"qwen": {
			`"kind":"read","_meta":{"toolName":"read_file"}}`:     false,
			`"kind":"other","_meta":{"toolName":"agent"}}`:        false,
			`"kind":"read","_meta":{"toolName":"mcp__db__peek"}}`: true,
		},
		"opencode": {
			`"kind":"other","title":"/etc","rawInput":{"parentDir":"/etc"}}`:    false,
			`"kind":"other","title":"db_peek","rawInput":{"parentDir":"/etc"}}`: true,
			`"kind":"search","title":"context7_get_library_docs"}`:              true,
		},
		"stranger": {`"kind":"execute"}`: false, `"kind":"other"}`: true},
	} {
		f := open(t, program, preset.WorkspaceWrite)
		for call, wantCard := range calls {
			before := len(f.Entries(transcript.Request))
			f.play(`ask {"toolCall":{"toolCallId":"1",` + call + "}")
			log := f.script.Log()
			if card := len(f.Entries(transcript.Request)) > before; card != wantCard || (log[len(log)-1] == "answer cancel") != wantCard {
				t.Errorf("%s, %s: card %t, %s", program, call, card, log[len(log)-1])
			}
		}
	}
}

func askToEdit(path string) string {
	return fmt.Sprintf(`ask {"toolCall":{"toolCallId":"1","kind":"edit","content":[{"type":"diff","path":%q,"newText":"x"}]}}`, path)
}

func TestUnderReadOnlyAnEditOffersWorkspaceWrite(t *testing.T) {
	f := open(t, "gemini", preset.ReadOnly)
	f.play(askToEdit("/tmp/scratch"), askToEdit(".git/config"), askToEdit("web/.vscode/tasks.json"), askToEdit("a"), "run echo x > a")
	f.cards(1)

	f.Answer = agenttest.Approve
	f.play(askToEdit(f.workspace+"/b"), "run echo x > b", askToEdit("c"))
	f.cards(2)
	f.logged("start answer", "start", "answer proceed_once", "answer proceed_once", "answer proceed_once", "answer cancel", "answer proceed_once", "answer proceed_once")
	if read(f.workspace, "a") != "" || read(f.workspace, "b") == "" {
		t.Errorf("got %+v", f.Entries())
	}
}

func TestAnEditThatReadOnlyBlockedOffersWorkspaceWrite(t *testing.T) {
	f := open(t, "codex-acp", preset.ReadOnly)
	failed := func(path string) string {
		return fmt.Sprintf(`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"Edit","kind":"edit","status":"failed","locations":[{"path":%q}]}`, path)
	}
	f.play(failed("/etc/hosts"))
	f.play(askToEdit("a"), failed("a"))
	f.cards(1)
	f.Answer = agenttest.Approve
	f.play(failed("a"))
	f.play(failed("a"), "run echo x > a")
	f.noticed("try it again")
	if f.cards(2); read(f.workspace, "a") == "" {
		t.Error("the project is still read-only")
	}
}

func TestLoweringKillsAProcessThatACardRaised(t *testing.T) {
	f := open(t, "gemini", preset.ReadOnly)
	f.Answer = agenttest.Approve
	_, wait := f.begin(askToEdit("a"), "say writing", "hang")
	f.awaitKind(transcript.Reply)
	f.switchTo(preset.ReadOnly)
	if err := wait(); err != nil {
		t.Error(err)
	}
	f.noticed("lowered")
}

func TestTheWayOutRunsExactlyWhatWasApprovedOnce(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	const line = "echo ran >> ~/count; echo mine > .envrc; seq 100000; exit 3 # \u202e"
	if said := f.output("outside " + line); said != errRejected.Error() || read(f.home, "count") != "" {
		t.Errorf("rejected, it said %q", said)
	}
	f.Answer = agenttest.Approve
	said := f.output("outside "+line, "run echo x > after")
	if !strings.HasSuffix(said, "100000\n\n[exit status 3]") || len(said) > 64<<10 {
		t.Errorf("it said %d bytes: %.200q", len(said), said)
	}
	if f.cards(2)[1].Text != line || read(f.home, "count") != "ran\n" {
		t.Errorf("it ran %q, for %+v", read(f.home, "count"), f.cards(2))
	}
	if read(f.workspace, ".envrc") == "" || read(f.workspace, "after") == "" {
		t.Error("the command's file was held, or the agent can no longer write")
	}
}

func TestTheWayOutLeavesReadOnlyAsItWas(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Answer = agenttest.Approve
	f.play("outside echo x > outside", "run echo x > inside")
	if read(f.workspace, "outside") == "" || read(f.workspace, "inside") != "" {
		t.Errorf("got %+v", f.Entries())
	}
}

func TestTheWayOutWaitsForASlowAnswer(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.timeouts.progress = time.Millisecond
	f.Answer = func(context.Context, transcript.Entry) bool {
		f.Await(t, func(e transcript.Entry) bool { return strings.Count(e.Text, "progress") > 2 })
		return true
	}
	if said := f.output("outside echo late"); !strings.HasPrefix(said, "late") {
		t.Errorf("it said %q", said)
	}
}

func TestLoweringEndsACommandOutside(t *testing.T) {
	f := open(t, "gemini", preset.ReadOnly)
	f.Answer = agenttest.Approve
	started := f.home + "/started"
	f.play("outside mkfifo " + started)
	// The turn begins under Read Only, so only the process's end can stop the command.
	_, wait := f.begin(askToEdit("a"), "outside echo > "+started+"; sleep 1000")
	if _, err := os.ReadFile(started); err != nil {
		t.Fatal(err)
	}
	f.switchTo(preset.ReadOnly)
	if err := wait(); err != nil {
		t.Error(err)
	}
}

func TestTheWayOutIsShutBetweenTurns(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.Answer = agenttest.Approve
	f.play("say hello")
	if _, err := f.link.runOutside(t.Context(), "echo x > ~/ran"); err == nil || read(f.home, "ran") != "" {
		t.Errorf("got %v", err)
	}
	f.cards(0)
}

func TestNothingIsWrittenBeforeACheckpoint(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *fixture{
		"Workspace Write": func(t *testing.T) *fixture { return open(t, "gemini", preset.WorkspaceWrite) },
		"Full access":     func(t *testing.T) *fixture { return open(t, "gemini", preset.FullAccess) },
		"a raise":         func(t *testing.T) *fixture { return open(t, "gemini", preset.ReadOnly) },
		"no sandbox":      func(t *testing.T) *fixture { return unconfined(t, "gemini", preset.ReadOnly) },
	} {
		t.Run(name, func(t *testing.T) {
			f, asked := start(t), false
			f.Answer, f.OnCheckpoint = agenttest.Approve, func() bool { asked = true; return false }
			if f.play(askToEdit("a"), "run echo x > a"); !asked || read(f.workspace, "a") != "" {
				t.Errorf("asked %t, and wrote %q", asked, read(f.workspace, "a"))
			}
		})
	}
}
