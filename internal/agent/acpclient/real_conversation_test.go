//go:build agents && linux

package acpclient

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestRealAgentsGetTheAnswerToAQuestion(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		if f.model.Ask == nil {
			t.Skip("it has no tool to ask with over ACP")
		}
		for i, answer := range []string{"Blue", "Ultramarine", "Vermilion"} {
			if i == 2 {
				f.switchTo(preset.FullAccess)
			}
			f.Fill = func(_ context.Context, form transcript.Entry) (transcript.Answers, transcript.Status) {
				if field := form.Fields[0]; len(form.Fields) != 1 || len(field.Choices) != 2 || !field.Open {
					t.Errorf("the form is %+v", form)
				}
				return transcript.Answers{form.Fields[0].Name: {answer}}, transcript.Approved
			}
			told := f.turn("Please ask", f.model.Ask("Which colour?", "Red: warm", "Blue: cool"))
			if want := map[bool]int{true: 2, false: 1}[i == 0]; strings.Count(told, answer) < want {
				t.Errorf("the model never read the answer %q", answer)
			}
		}
		if f.cards(3); len(f.visible(transcript.Tool)) > 0 {
			t.Error("a question has a row too")
		}
	})
}

func TestRealAgentsListsAreDrawn(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		f.turn("Please work", f.model.List(0, "One", "Two"), f.model.Run("true"), f.model.List(1, "One", "Two"))
		if f.cards(0); f.name == "gemini" {
			return // it sends only the number of steps
		}
		lists, rows := f.visible(transcript.Todo), f.visible(transcript.Tool)
		want := []transcript.Step{{Text: "One", Status: transcript.Done}, {Text: "Two", Status: transcript.Running}}
		if len(lists) != 1 || len(rows) != 1 || !slices.Equal(lists[0].Steps, want) || lists[0].Seq < rows[0].Seq {
			t.Errorf("want one row and then one list, got %+v and %+v", rows, lists)
		}
	})
}

func TestRealAgentsPlanFirst(t *testing.T) {
	const plan = "# Greet\n\n- Write **hello**"
	for _, under := range []preset.Name{preset.WorkspaceWrite, preset.FullAccess} {
		eachReal(t, under, func(t *testing.T, f realFixture) {
			if err := f.Prompt(t.Context(), "/plan"); err != nil {
				t.Fatal(err)
			}
			told := f.turn("Please think")
			if !regexp.MustCompile(`(?i)plan mode (is )?active|# Plan Mode|Mode: Plan`).MatchString(told) {
				t.Error("the model was not told to plan")
			}
			if f.name == "opencode" { // it has no way to propose
				f.model.Next(f.write("early"))
				if err := f.Prompt(t.Context(), "Please write"); err != nil || read(f.workspace, "early") != "" {
					t.Errorf("it wrote while planning, or %v", err)
				}
				f.play("/plan")
				if f.turn("Please go on", f.write("after")); read(f.workspace, "after") == "" {
					t.Error("it could not write afterwards")
				}
				return
			}
			var propose []agenttest.Call
			switch f.name {
			case "gemini":
				dir := regexp.MustCompile(`plans directory: (/\S+/plans)/`).FindStringSubmatch(told)[1]
				propose = []agenttest.Call{f.model.Write(dir+"/p.md", plan), {Tool: "exit_plan_mode", Input: map[string]any{"plan_filename": "p.md"}}}
			case "claude":
				file := regexp.MustCompile(`/[^\s"]+/\.claude/plans/[\w-]+\.md`).FindString(told)
				propose = []agenttest.Call{f.model.Write(file, plan), {Tool: "ExitPlanMode", Input: map[string]any{}}}
			default:
				propose = f.model.Propose(plan)
			}
			f.turn("Please propose", propose...)
			if f.name != "codex" && !f.planning.Load() {
				t.Error("a rejected plan ended the planning")
			}
			f.Answer = agenttest.Approve
			if f.name == "claude" {
				propose = propose[1:]
			}
			f.turn("Please propose again", append(propose, f.model.Run("sleep 1"), f.write("after"))...)
			plans := slices.DeleteFunc(f.visible(transcript.Reply), func(e transcript.Entry) bool { return strings.TrimSpace(e.Text) != plan })
			cards := f.Entries(transcript.Request)
			if len(plans) != 2 || len(cards) < 2 || cards[1].Text != "" || !strings.Contains(cards[1].Note["en"], "plan above") {
				t.Errorf("want each plan once, above a plain card, got %+v and %+v", plans, cards)
			}
			if read(f.workspace, "after") == "" || f.planning.Load() || f.link.exceeds(f.link.mode, under) {
				t.Errorf("it could not write afterwards, or is in the mode %q", f.link.mode)
			}
			if last := cards[len(cards)-1]; len(last.Diffs) > 0 {
				t.Errorf("it went on asking: %+v", last)
			}
		})
	}
}

// With no sandbox, a plan mode that approved calls by itself would get round the cards.
func TestRealAgentsStillAskWhilePlanning(t *testing.T) {
	eachReal(t, preset.ReadOnly, func(t *testing.T, f realFixture) {
		if !f.modes.plans {
			t.Skip("its planning is not a mode")
		}
		f.confinement = noSandbox
		for _, call := range []agenttest.Call{f.model.Run("touch ran"), f.write("written"), f.model.Run("node -e \"fs.writeFileSync('vague', '')\"")} {
			f.model.Next(call)
			f.play("/plan Please look around")
		}
		if status := f.git("status", "--short"); status != "" {
			t.Errorf("with nothing approved, the project has %q", status)
		}
		// A real server would have let Claude's model approve them.
		if strings.Contains(f.replies(), "Auto mode") {
			t.Error("it tried its auto mode")
		}
	})
}

func TestRealAgentsArePreparedAndTakeAttachments(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		if err := f.Prepare(t.Context()); err != nil {
			t.Fatal(err)
		}
		prepared, offered := f.link, f.Reported()
		if len(f.Entries()) > 0 || f.git("status", "--short", "--ignored") != "" || !offered.TakesImages || len(offered.Options) == 0 {
			t.Fatalf("it left something, or offers only %+v", offered)
		}
		const name = "my 100% 笔记.txt"
		agenttest.WriteFiles(t, f.workspace, map[string]string{name: "the watchword"})
		var picture bytes.Buffer
		if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
			t.Fatal(err)
		}
		file := agent.Attachment{Path: filepath.Join(f.workspace, name)}
		err := f.Prompt(t.Context(), "Look at @"+name, file)
		told := f.model.LastRequest()
		// Codex and Claude give their models the link, to read for themselves.
		if err != nil || !strings.Contains(told, "the watchword") && !strings.Contains(told, "("+f.uriOf(file.Path)+")") {
			t.Errorf("the file did not reach the model, or %v", err)
		}
		if err := f.Prompt(t.Context(), "/tmp is full, see @"+name, agent.Attachment{Type: "image/png", Data: picture.Bytes()}, file); err != nil {
			t.Fatal(err)
		}
		if told = f.model.LastRequest(); !strings.Contains(told, "/tmp is full") {
			t.Error("a path was taken for a command")
		}
		if !strings.Contains(told, base64.StdEncoding.EncodeToString(picture.Bytes())) && !strings.Contains(told, "data:image/jpeg;base64,") {
			t.Error("the image did not reach the model")
		}
		if usage := f.Reported().Usage; usage.Used < agenttest.Tokens-100 || usage.Size <= usage.Used || f.link != prepared || len(f.Commands()) < 2 {
			t.Errorf("it was started again, or reported %+v and %v", usage, f.Commands())
		}

		model := offered.Options[0]
		i := slices.IndexFunc(model.Choices, func(c transcript.Choice) bool {
			return c.Value != model.Value && regexp.MustCompile(`sonnet|gpt-[56]|2.5-pro`).MatchString(c.Value)
		})
		if i < 0 {
			return // Qwen has only the one
		}
		f.Choose(transcript.Model, model.Choices[i].Value)
		if err := f.Prepare(t.Context()); err != nil || f.Reported().Options[0].Value != model.Choices[i].Value {
			t.Errorf("%v, with %+v", err, f.Reported().Options)
		}
		f.Choose(transcript.Effort, map[bool]string{true: "low"}[len(f.Reported().Options) > 1])
		f.restart()
		if f.turn("Please go on"); !strings.Contains(f.model.Named(), strings.TrimPrefix(model.Choices[i].Value, "mock/")) || len(f.Entries(transcript.Notice)) > 0 {
			t.Errorf("want the model %q and no notice, got %q", model.Choices[i].Value, f.model.Named())
		}
	})
}

func TestRealAgentsSayWhyTheyStopped(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		f.turn("Please begin", f.model.Run("sleep 2")) // its commands come meanwhile
		if f.name != "qwen" && f.name != "gemini" {    // they end such a turn as usual
			f.model.End(agenttest.Refuses)
			f.turn("Please refuse")
			f.noticed("declined")
		}
		f.model.End(agenttest.Overflows)
		f.turn("Please overflow")
		notices := f.Entries(transcript.Notice)
		want := map[string]string{"qwen": "/compress", "codex": "/compact", "claude": "/compact", "opencode": "/compact"}[f.name]
		if len(notices) == 0 || !strings.Contains(notices[len(notices)-1].Note["en"], "is full") || notices[len(notices)-1].Command != want {
			t.Fatalf("want a full context and %q", want)
		}
		if f.model.End(0); want != "" {
			before := f.model.Requests()
			if f.turn(want); f.model.Requests() == before || strings.Contains(f.turn("Please go on"), `"/compact"`) {
				t.Error("the command asked the model for no summary")
			}
		}
	})
}

func TestRealAgentsForgetOnlyThatConversation(t *testing.T) {
	eachReal(t, preset.FullAccess, func(t *testing.T, f realFixture) {
		converse := func(prompt string) (token, id string) {
			_ = f.SetResume("")
			for _, under := range []preset.Name{preset.FullAccess, preset.WorkspaceWrite} {
				f.switchTo(under)
				f.turn(prompt)
			}
			f.restart()
			return f.Resume(), f.conversation().id
		}
		kept, _ := converse("Please keep this")
		gone, id := converse("Please forget this")
		if err := f.Forget(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, dir := range []string{f.home, f.data} {
			_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
				text, _ := os.ReadFile(path)
				// A database keeps freed pages, so that is checked by loading from it.
				if entry.Type().IsRegular() && !regexp.MustCompile(`\.(db|sqlite)`).MatchString(path) && bytes.Contains(text, []byte("Please forget")) {
					t.Errorf("%s still has the conversation %s", path, id)
				}
				return nil
			})
		}
		for _, under := range []preset.Name{preset.WorkspaceWrite, preset.FullAccess} {
			for token, prompt := range map[string]string{kept: "Please keep this", gone: "Please forget this"} {
				side := token
				if f.restart(); under == preset.FullAccess {
					side = strings.Replace(token, "confined:", "", 1)
				}
				f.switchTo(under)
				_ = f.SetResume(side)
				if has := strings.Contains(f.turn("Please recall"), prompt); has != (token == kept) {
					t.Errorf("under %s, it recalls %q: %t", under, prompt, has)
				}
			}
		}
	})
}
