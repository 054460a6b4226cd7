//go:build linux

package acpclient

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestACardSaysWhatConfinesItsCall(t *testing.T) {
	command := []string{askAbout(object{"kind": "execute", "title": "ls"})}
	for want, card := range map[string]transcript.Entry{
		"effect may lie outside":                  open(t, "gemini", preset.WorkspaceWrite).cardFor([]string{askAbout(object{"kind": "other"})}),
		"It runs in the sandbox":                  open(t, "gemini", preset.ReadOnly).cardFor([]string{askToEdit("a")}),
		"outside the sandbox, once":               open(t, "gemini", preset.ReadOnly).cardFor([]string{"outside ls"}),
		"own modes hold Gemini CLI, so this runs": unconfined(t, "gemini", preset.ReadOnly).cardFor(command),
		"Under Full access this runs unconfined":  open(t, "gemini", preset.FullAccess).cardFor(command),
	} {
		if !strings.Contains(card.Note["en"], want) || card.Note["zh"] == "" {
			t.Errorf("want %q in %q", want, card.Note)
		}
	}
}

// onFirstCard changes something while the first card waits, approves that, and gives
// the later ones an answer.
func (f *fixture) onFirstCard(change func(), later bool) {
	first := true
	f.Answer = func(context.Context, transcript.Entry) bool {
		if !first {
			return later
		}
		first = false
		change()
		return true
	}
}

func TestAnApprovalIsForTheDiskThatTheCardShowed(t *testing.T) {
	rewrite := func(name, text string) func(*fixture) {
		return func(f *fixture) { agenttest.WriteFiles(f.t, f.workspace, files{name: text}) }
	}
	for name, c := range map[string]struct {
		program   string
		under     preset.Name
		steps     []string
		meanwhile func(*fixture)
		again     string
	}{
		"edited":   {"claude-agent-acp", preset.FullAccess, asks(claudeEdit("f", "a", "b", true)), rewrite("f", "a\na\n"), "modify f: -a -a +b +b"},
		"created":  {"claude-agent-acp", preset.FullAccess, asks(claudeWrite("new", "b\n")), rewrite("new", "mine\n"), "modify new: -mine +b"},
		"binary":   {"claude-agent-acp", preset.FullAccess, asks(claudeWrite("bin", "b\n")), rewrite("bin", "\x00\x00"), "modify bin: +b"},
		"raising":  {"claude-agent-acp", preset.ReadOnly, asks(claudeWrite("f", "b\n")), rewrite("f", "mine\n"), "modify f: -mine +b"},
		"relinked": {"qwen", preset.FullAccess, asks(readOf("link")), func(f *fixture) { f.symlink("bin", "link") }, "read link → bin:"},
		// It writes the text that it worked out before it asked.
		"worked ahead": {"opencode", preset.FullAccess, opencodeEdit("f", "a", "b", false), rewrite("f", "a\nmine\n"), "modify f: -a -mine +b"},
		"saved again":  {"claude-agent-acp", preset.FullAccess, asks(claudeWrite("f", "b\n")), rewrite("f", "a\n"), ""},
	} {
		for later, answer := range map[bool]string{true: "answer proceed_once", false: "answer cancel"} {
			t.Run(fmt.Sprint(name, "/", later), func(t *testing.T) {
				f := open(t, c.program, c.under)
				agenttest.WriteFiles(t, f.workspace, files{"f": "a\n", "bin": "\x00"})
				f.symlink("f", "link")
				f.onFirstCard(func() { c.meanwhile(f) }, later)
				if f.play(c.steps...); c.again == "" {
					f.cards(1)
					f.logged("answer", "answer proceed_once")
					return
				}
				card := f.cards(2)[1]
				if f.says(card.Note, "changed while"); summary(card.Diffs) != c.again {
					t.Errorf("the second card has %q", summary(card.Diffs))
				}
				f.logged("answer", answer)
			})
		}
	}
}

// outline gives a line for each call and card that is shown.
func (f *fixture) outline(want ...string) {
	f.t.Helper()
	var got []string
	for _, e := range f.Entries(transcript.Tool, transcript.Request) {
		if e.Variant != transcript.Superseded {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(e.Kind, e.Status, e.Title, e.Text, summary(e.Diffs))), " "))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("the transcript (-want +got):\n%s", diff)
	}
}

func ends(status, text string) string {
	return progress(object{"status": status, "content": []object{{"type": "content", "content": object{"type": "text", "text": text}}}})
}

func TestACardStandsAboveItsResult(t *testing.T) {
	steps := asks(claudeWrite("f", "a\n"))
	f := open(t, "claude-agent-acp", preset.FullAccess)
	f.play(steps...)
	f.play(append(steps, ends("failed", "refused"))...)
	f.Answer = agenttest.Approve
	f.play(append(steps, ends("completed", "written"))...)
	f.outline(
		"request rejected Edit create f: +a",
		"request rejected Edit create f: +a", "tool failed Edit refused",
		"request approved Edit create f: +a", "tool done Edit written create f: +a",
	)
}

func TestAnUpdateWhileACardWaitsIsShownAfterIt(t *testing.T) {
	f := open(t, "qwen", preset.FullAccess)
	f.Answer = func(context.Context, transcript.Entry) bool {
		f.link.update(updateIn(t, progress(object{"title": "List it"})))
		f.outline("request pending ls")
		return true
	}
	f.play(append(asks(object{"title": "ls"}), ends("completed", "a b"))...)
	f.outline("request approved ls", "tool done List it a b")
}

func TestARunOutsideHasARowBelowItsCard(t *testing.T) {
	const name = "mcp__" + outsideServer + "__" + outsideTool
	input := object{"command": "echo hi"}
	for program, call := range map[string]object{
		"claude-agent-acp": {"title": name, "rawInput": input, "_meta": object{"claudeCode": object{"toolName": name}}},
		"codex-acp":        {"title": "mcp.tool", "rawInput": object{"server": outsideServer, "tool": outsideTool, "arguments": input}},
		"gemini":           {"title": "echo hi", "_meta": object{"gemini-cli": object{"mcp": object{"server_name": outsideServer, "tool_name": outsideTool}}}},
		"qwen":             {"title": toJSON(input), "rawInput": input, "_meta": object{"toolName": name}},
		"opencode":         {"title": outsideServer + "_" + outsideTool, "kind": "other", "rawInput": input},
	} {
		f := open(t, program, preset.WorkspaceWrite)
		f.Answer = agenttest.Approve
		f.play(append(asks(call), "outside echo hi", ends("completed", "hi"))...)
		f.outline("request approved echo hi", "tool done echo hi hi")
	}
}

func TestARowIsDrawnOnlyIfTheHostHearsFirst(t *testing.T) {
	write, done := claudeWrite("f", "b\n"), progress(object{"status": "completed"})
	hindsight := progress(object{"content": []object{diffItem("f", "a", "b", "")}, "_meta": object{"claudeCode": object{"toolResponse": object{}}}})
	for name, c := range map[string]struct {
		program string
		shape
	}{
		"asked":     {"claude-agent-acp", shape{append(asks(write), "run echo b > f", hindsight, done), "modify f: -a +b", ""}},
		"unasked":   {"claude-agent-acp", shape{[]string{"run echo b > f", tell(write), done}, "f: +b", "own account"}},
		"hindsight": {"claude-agent-acp", shape{[]string{tell(write), hindsight, done}, "modify f: -a +b", "own account"}},
		"overwrite": {"codex-acp", shape{codexPatch("f", diffItem("f", nil, "b\n", "add"))[:1], "f: +b", "is replaced"}},
		"delete":    {"codex-acp", shape{codexPatch("f", diffItem("f", "a\n", "", "delete"))[:1], "delete f: -a", "own account"}},
		"move":      {"codex-acp", shape{codexPatch("f g big", diffItem("g", "", "", "update"))[:1], "move f g:\nbig:", "own account"}},
		"read":      {"codex-acp", shape{[]string{tell(readOf("f"))}, "", ""}},
		"link":      {"codex-acp", shape{[]string{tell(readOf("link"))}, "read link → f:", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, c.program, preset.WorkspaceWrite)
			agenttest.WriteFiles(t, f.workspace, files{"f": "a\n"})
			f.symlink("f", "link")
			f.play(c.steps...)
			f.cards(0)
			f.expect(t, f.awaitKind(transcript.Tool).Diffs, c.shape)
		})
	}
}

func TestACardHidesNoInputThatItsDiffsDoNotShow(t *testing.T) {
	f := open(t, "stranger", preset.FullAccess)
	card := f.cardFor(asks(object{"title": "$P/f", "kind": "edit", "locations": locations("$P/f"), "rawInput": object{"content": "unseen"}}))
	if card.Text != "content: unseen" || card.Title != "f" {
		t.Errorf("got %+v", card)
	}
}
