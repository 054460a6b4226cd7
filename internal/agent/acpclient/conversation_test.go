//go:build linux

package acpclient

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestTitlesAndUsageAreReported(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("usage 10 100 0.5 USD", "usage 20 100", `title "Two\nlines"`, "title usage 10 100…", "usage 30 100 9 <b>")
	if got := f.Reported(); got.Title != "Two lines" || got.Usage != (transcript.Usage{Used: 30, Size: 100, Cost: 0.5, Currency: "USD"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAListStaysWhereTheUserIsReading(t *testing.T) {
	f := open(t, "opencode", preset.ReadOnly)
	f.play("plan a|b", "plan >a|b", "say one", "plan >a|b", "say two", "plan +a|>b",
		`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"todowrite","kind":"other"}`,
		`send {"sessionUpdate":"tool_call_update","toolCallId":"1","title":"2 todos","status":"completed",`+
			`"rawInput":{"todos":[{"content":"a","status":"completed"},{"content":"b","status":"cancelled"}]}}`)
	f.shows(
		transcript.Entry{Kind: transcript.Todo, Variant: transcript.Superseded},
		transcript.Entry{Kind: transcript.Reply, Text: "onetwo"},
		transcript.Entry{Kind: transcript.Todo, Steps: []transcript.Step{{Text: "a", Status: transcript.Done}}},
	)
	f.play("plan " + strings.Repeat("a|", maxSteps+1))
	if list := f.visible(transcript.Todo)[1]; len(list.Steps) != maxSteps || list.Note == nil {
		t.Errorf("a long list has %d steps, and the note %v", len(list.Steps), list.Note)
	}
}

const proposePlan = `ask {"toolCall":{"toolCallId":"1","kind":"switch_mode","title":"Plan:","rawInput":{"plan":"# Go","grants":"all"}}}`

func TestPlanningLastsUntilAPlanIsApproved(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.play("/plan " + proposePlan)
	if card := f.cards(1)[0]; f.replies() != "# Go" || card.Text != "grants: all" || len(f.visible(transcript.Tool)) > 0 {
		t.Errorf("got %+v", f.Entries())
	}
	f.noticed("in its plan mode")
	f.restart()
	f.Answer = agenttest.Approve
	f.play(proposePlan, "enter default mode")
	f.play("enter plan mode")
	f.play("say still")
	f.play("/plan")
	f.play("say /planet")
	f.logged("prompt answer", "prompt in plan", "answer cancel", "prompt in plan", "answer proceed_once",
		"prompt in default", "prompt in plan", "prompt in default")
}

func TestApprovingAPlanGivesNoMoreThanThePreset(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.Answer = agenttest.Approve
	f.play("/plan "+proposePlan, "enter yolo mode", "await cancel")
	f.noticed("above Workspace Write")
	f.fails("/plan /permissions", "was not sent")

	f = open(t, "qwen", preset.FullAccess)
	f.play("/plan enter default mode", "await mode")
	f.logged("mode", "mode plan", "mode yolo")
}

func TestAnEditWhilePlanningAsks(t *testing.T) {
	f := open(t, "opencode", preset.WorkspaceWrite)
	const edit = `ask {"toolCall":{"toolCallId":"1","kind":"edit"}}`
	f.play(edit)
	f.play("/plan " + edit)
	f.logged("answer", "answer proceed_once", "answer cancel")
}

func TestATurnThatStopsShortOffersTheNextStep(t *testing.T) {
	const codexFails = `send {"sessionUpdate":"session_info_update","_meta":{"codex":{"threadStatus":{"type":"systemError"}}}}` + "\nsay "
	for _, c := range []struct {
		quirk              agenttest.Quirk
		script, word, want string
	}{
		{agenttest.Commands, "full", "is full", "[compact startOver]/compact"},
		{agenttest.Images, "full", "no command", "[startOver]"},
		{agenttest.Commands, "end refusal", "declined", "[startOver]"},
		{agenttest.Commands, "end max_tokens", "limit of tokens", "[compact startOver]/compact"},
		{agenttest.Commands, "usage 99 100\nend max_tokens", "is full", "[compact startOver]/compact"},
		{agenttest.Commands, codexFails + "Codex ran out of room in the model's context window.", "is full", "[compact startOver]/compact"},
	} {
		f := open(t, "qwen", preset.ReadOnly, c.quirk)
		f.play(c.script)
		f.noticed(c.word)
		if got := f.Entries(); len(got) != 1 || fmt.Sprint(got[0].Remedies)+got[0].Command != c.want {
			t.Errorf("%s: got %+v", c.script, got)
		}
	}
}

func TestForgetDeletesOnlyWhereTheConversationHasBeen(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	if err := f.Forget(t.Context()); err != nil {
		t.Fatal(err)
	}
	f.play("say hello")
	id := f.conversation().id
	inside, _ := f.client.workspace.Home(f.homeName())
	chats := ".qwen/projects/" + strings.NewReplacer("/", "-", "_", "-", ".", "-").Replace(f.workspace) + "/chats/"
	ours, other := chats+id+".jsonl", chats+id[:35]+"2.jsonl"
	forget := func(want ...string) {
		t.Helper()
		f.restart()
		for _, dir := range []string{inside, f.home} {
			agenttest.WriteFiles(t, dir, map[string]string{ours: "ours", ".qwen/plans/" + id + ".md": "plan", other: "other"})
		}
		err := f.Forget(t.Context())
		var got []string
		for _, dir := range []string{inside, f.home} {
			got = append(got, read(dir, ours)+read(dir, ".qwen/plans", id+".md")+read(dir, other))
		}
		if !slices.Equal(got, want) {
			t.Errorf("want %q left, got %q, %v", want, got, err)
		}
	}
	// Confined code chose the id, so it may be that of a conversation of the user's own.
	forget("other", "oursplanother")
	f.switchTo(preset.FullAccess)
	f.play("say outside")
	forget("other", "other")
	_ = f.SetResume("carried:qwen *")
	forget("oursplanother", "oursplanother")
	f.logged("start", "start", "start")
}

func TestForgetAsksAnAgentThatCanDelete(t *testing.T) {
	for _, program := range []string{"my-agent", "opencode"} {
		f := open(t, program, preset.ReadOnly, agenttest.Deletes)
		f.play("say hello")
		f.restart()
		if err := f.Forget(t.Context()); err != nil || len(f.Entries()) != 1 {
			t.Errorf("%v, with %+v", err, f.Entries())
		}
		f.logged("delete", "delete")
	}
}

func TestForgetRunsNothingOutsideThatTheSandboxCouldWrite(t *testing.T) {
	f := open(t, "my-agent", preset.FullAccess, agenttest.Deletes)
	planted := filepath.Join(f.workspace, "my-agent")
	if err := os.Symlink(f.script.Path, planted); err != nil {
		t.Fatal(err)
	}
	f.argv[0] = planted
	f.play("say hello")
	f.restart()
	if f.switchTo(preset.WorkspaceWrite); f.Forget(t.Context()) == nil {
		t.Error("it claims to have forgotten")
	}
	f.logged("start delete", "start")
}

func BenchmarkUnfinishedCalls(b *testing.B) {
	for _, calls := range []int{4000, 16000} {
		b.Run(strconv.Itoa(calls), func(b *testing.B) {
			for b.Loop() {
				f := newFeed(agenttest.NewSession(preset.ReadOnly))
				for i := range calls {
					f.update(acp.StartToolCall(acp.ToolCallId(strconv.Itoa(i)), "Wait"), func(*tool) {})
				}
			}
		})
	}
}
