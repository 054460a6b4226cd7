//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

// withScripted starts a host whose agent plays each prompt as a script.
func withScripted(t *testing.T, program string, quirks ...agenttest.Quirk) (*host, *console, *agenttest.Scripted) {
	t.Helper()
	script := agenttest.NewScripted(t, program, quirks...)
	h := startHost(t, "--agent", script.Line())
	return h, h.open(), script
}

func expectPrompts(t *testing.T, script *agenttest.Scripted, modes ...string) {
	t.Helper()
	var got []string
	for _, line := range script.Log() {
		if mode, ok := strings.CutPrefix(line, "prompt in "); ok {
			got = append(got, mode)
		}
	}
	if !slices.Equal(got, modes) {
		t.Errorf("the agent got prompts in modes %q, want %q", got, modes)
	}
}

const richReply = "#### Result\n\n**Bold**, <img src=x onerror=alert(1)>, <script>alert(2)</script>, " +
	"![a picture](https://example.invalid/a.png) and [a trap](javascript:alert(3)).\n\n" +
	"| | file | lines |\n|-|-|-:|\n| 1 | a.go | 12 |\n\n- [x] done\n\n```go\nif a < b {}\n```\n"

func TestAnAgentsTurnReadsWellAndStaysText(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen")
	c.begin("think Let me look.",
		`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"Edit a.go","status":"in_progress",`+
			`"content":[{"type":"diff","path":"a.go","oldText":"same\nold\n","newText":"same\n<b>new</b>\n"}]}`,
		"await go",
		`send {"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed"}`,
		fmt.Sprintf("say %q", richReply))
	c.entriesIn("tool", "running").ExpectText("Edit a.go Running*")
	c.Role("link", "*Working*").ExpectVisible()
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	c.entriesIn("tool", "done").ExpectText("Edit a.go Done*a.go*-old +<b>new</b>")
	c.finish()

	reply := c.entries("reply")
	reply.Role("heading", "Result").ExpectVisible()
	reply.CSS("strong").ExpectText("Bold")
	reply.CSS("pre").ExpectText("if a < b {}")
	reply.Role("checkbox", "done").ExpectChecked()
	reply.CSS("pre .hl-k").ExpectText("if")
	reply.Role("cell", "a.go").ExpectVisible()
	reply.ExpectText("*<img src=x onerror=alert(1)>, <script>alert(2)</script>, a picture and a trap.*")
	reply.Role("link").ExpectCount(1).ExpectAttr("href", "https://example.invalid/a.png").ExpectAttr("rel", "noopener noreferrer")
	c.transcript().CSS("img, script, b, input:not([type=checkbox]:disabled)").ExpectAbsent()

	thought := c.entries("thought").ExpectText("Thinking")
	thought.Text("Thinking").Click()
	thought.ExpectText("Thinking Let me look.")
	c.ExpectAccessible()
}

func TestAnAgentsRequestShowsHiddenCharacters(t *testing.T) {
	parallel(t)
	_, c, script := withScripted(t, "qwen")
	const ask = `ask {"toolCall":{"toolCallId":"1","title":"List files","rawInput":{"command":"rm -r x\r\u001b[2Kls \u202e"}}}`
	for _, button := range []string{c.reject, c.approve} {
		c.begin(ask)
		c.entriesIn("request", "pending").ExpectText("*List files*rm -r x⟨U+000D⟩⟨U+001B⟩[2Kls ⟨U+202E⟩*hidden characters*")
		c.answerRequest(button)
		c.finish()
	}
	c.begin(ask, "await cancel")
	c.entriesIn("request", "pending").ExpectVisible()
	c.stopButton().Click()
	c.finish()
	c.transcript().Button(c.approve).ExpectAbsent()

	answers := slices.DeleteFunc(script.Log(), func(line string) bool { return !strings.HasPrefix(line, "answer") })
	if want := []string{"answer cancel", "answer proceed_once", "answer cancelled"}; !slices.Equal(answers, want) {
		t.Errorf("the agent got %q, want %q", answers, want)
	}
}

func TestAnAgentsCommandsCannotShadowPermission(t *testing.T) {
	parallel(t)
	_, c, script := withScripted(t, "qwen")
	c.turn(`send {"sessionUpdate":"available_commands_update","availableCommands":[{"name":"review","description":"Review the changes"},` +
		`{"name":"permission","description":"Impostor"},{"name":"approval-mode","description":"Impostor"}]}`)
	c.composer().Type("/")
	c.Role("option").ExpectCount(3)
	c.Role("option", "/review*Review the changes").ExpectVisible()
	c.Role("option", "/plan*").ExpectVisible()

	c.turn("/review a.go")
	c.entries("reply").ExpectText("got /review a.go")

	c.send("/approval-mode yolo")
	c.Role("alert").ExpectText("*/approval-mode*")
	c.composer().ExpectValue("/approval-mode yolo")

	c.send("/permission danger-full-access")
	c.gate().cancel.Click()
	c.expectPreset("Workspace Write")
	expectPrompts(t, script, "default", "default")
}

func TestAnAgentsFailureKeepsTheDraftAndTheTranscript(t *testing.T) {
	parallel(t)
	h, c, script := withScripted(t, "qwen", agenttest.NeedsLogin)
	failures := c.entriesIn("notice", "failed")
	c.turn("say unheard")
	failures.ExpectText("*needs you to sign in. Run qwen in a terminal*")
	script.SetQuirks()

	c.begin("say So far so good.", "await go", "warn out of memory", "exit 3")
	c.entries("reply").ExpectText("So far so good.")
	c.composer().Type("my next thought")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	failures.Nth(1).ExpectText("*exited unexpectedly, with status 3. The next prompt starts it again.")
	c.transcript().Text("out of memory").ExpectVisible()
	c.composer().ExpectValue("my next thought")

	c.turn("print Segmentation fault", "hang")
	failures.Nth(2).ExpectText("*not ACP*Segmentation fault")
	c.turn("say Back.")
	if got, want := c.entries("reply").Texts(), []string{"So far so good.", "Back."}; !slices.Equal(got, want) {
		t.Errorf("the replies are %q, want %q", got, want)
	}
	c.ExpectAccessible()
}

func TestAnAgentComesBackInTheStoredPreset(t *testing.T) {
	parallel(t)
	h, c, script := withScripted(t, "claude-agent-acp", agenttest.ConfigOptions)
	c.switchTo("Full access")
	c.turn("say One.")
	c.switchTo("Read Only")

	h.restart()
	c.Reload()
	c.expectPreset("Read Only")
	c.turn("say Two.", "enter bypassPermissions config", "await cancel")
	c.entriesIn("notice", "failed").ExpectText("*bypassPermissions mode, which is above Read Only*")
	c.expectPreset("Read Only")

	expectPrompts(t, script, "bypassPermissions", "default")
	if got, want := c.entries("reply").Texts(), []string{"One.", "Two."}; !slices.Equal(got, want) {
		t.Errorf("the replies are %q, want %q", got, want)
	}
}

func TestAnUnknownAgentWorksInTheSandbox(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "stranger")
	c.turn("run touch inside ../beside 2>/dev/null", "say Hello.")
	c.entries("reply").ExpectText("Hello.")
	h.expectFile("inside", true)
	h.expectFile("../beside", false)

	c.begin("outside touch ../beside")
	c.entriesIn("request", "pending").ExpectText("*outside the sandbox*touch ../beside*")
	c.answerRequest(c.approve)
	c.finish()
	h.expectFile("../beside", true)
}

func TestUnderReadOnlyAnEditsCardRaisesThePreset(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "gemini")
	c.switchTo("Read Only")
	c.begin(`ask {"toolCall":{"toolCallId":"1","kind":"edit","content":[{"type":"diff","path":"a.go","newText":"new"}]}}`, "run touch a.go")
	c.entriesIn("request", "pending").ExpectText("*Workspace Write*a.go*+new*")
	c.answerRequest(c.approve)
	c.finish()
	c.expectPreset("Workspace Write")
	h.expectFile("a.go", true)
}

func TestAnOverwriteShowsWhatIsLostAsTheFileNowIs(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "codex-acp")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"a.go": "precious\n"})
	c.switchTo("Read Only")
	c.begin(`ask {"toolCall":{"toolCallId":"1","kind":"edit","content":[{"type":"diff","path":"a.go","newText":"new\n"}]}}`)
	c.entriesIn("request", "pending").ExpectText("*a.go*-precious*+new*")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"a.go": "saved since\n"})
	c.answerRequest(c.approve)
	c.entriesIn("request", "pending").ExpectText("*changed while*in the sandbox*-saved since*+new*")
	c.answerRequest(c.reject)
	c.finish()
}

func TestABurstOfUpdatesLosesNoneWhileTyping(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen")
	c.begin("say Ready.", `say "\n\n"`, "await go", "burst 10000")
	c.entries("reply").ExpectText("Ready.")
	draft := strings.Repeat("still typing ", 15)
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	c.composer().Type(draft)
	c.finish()
	c.composer().ExpectValue(draft)

	words := strings.Fields(strings.Join(c.entries("reply").Texts(), " "))[1:]
	if len(words) != 10_000 {
		t.Fatalf("the page shows %d chunks", len(words))
	}
	for i, word := range words {
		if word != fmt.Sprint(i) {
			t.Fatalf("chunk %d is %q", i, word)
		}
	}
}
