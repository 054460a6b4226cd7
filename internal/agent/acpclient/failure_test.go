//go:build linux

package acpclient

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestAFailureNamesItsCauseAndTheNextPromptWorks(t *testing.T) {
	ask := `print {"jsonrpc":"2.0","id":1,"method":"session/request_permission","params":{"sessionId":"s","toolCall":{"toolCallId":"1"},` +
		`"options":[{"optionId":"a","name":"a","kind":"allow_once"}]}}` + "\n"
	for name, c := range map[string]struct {
		quirk        agenttest.Quirk
		script, want string
	}{
		"login":        {quirk: agenttest.NeedsLogin, want: "Run qwen in a terminal"},
		"version":      {quirk: agenttest.Future, want: "version 1"},
		"outdated":     {quirk: agenttest.Outdated, want: "older than 0.24.4, the first release that Interlock supports. With Node.js 22 or later, run npm install -g @qwen-code/qwen-code@latest"},
		"crash":        {script: "exit 3", want: "status 3"},
		"garbage":      {script: "print Segmentation fault\nhang", want: "It printed: Segmentation fault"},
		"not JSON-RPC": {script: `print {"hello":1}` + "\nhang", want: "not ACP"},
		"a long line":  {script: "repeat 10000000", want: "over 10.0 MB"},
		"a flood":      {script: strings.Repeat(ask, maxRequests+1) + "hang", want: "requests open"},
		"an error":     {script: "fail rate limit", want: "rate limit"},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, "qwen", preset.ReadOnly, c.quirk)
			f.Answer = agenttest.Ignore
			f.fails(c.script, "Qwen Code", c.want)
			f.script.SetQuirks()
			f.play("say back")
			if got := f.replies(); got != "back" {
				t.Errorf("the replies are %.100q", got)
			}
		})
	}
}

func TestACrashKeepsWhatCameBefore(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.fails("say so far\nwarn out of memory\n"+`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"t","status":"in_progress"}`+"\nexit 1", "status 1")
	f.noticed("out of memory")
	if tool := f.awaitKind(transcript.Tool); tool.Status != transcript.Stopped || f.replies() != "so far" {
		t.Errorf("got %+v", f.Entries())
	}
}

func TestAMissingAgentSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	openProgram(t, newHome(t), "Claude", preset.ReadOnly).fails("hello", "Node.js 22", "npm install -g @agentclientprotocol/claude-agent-acp")
	openProgram(t, newHome(t), "nowhere --acp", preset.FullAccess).fails("hello", "nowhere", "--agent", "not found")
}

func TestAnAgentThatHangs(t *testing.T) {
	t.Run("at the start", func(t *testing.T) {
		f := open(t, "qwen", preset.ReadOnly, agenttest.Mute)
		f.timeouts.answer = 50 * time.Millisecond
		f.fails("hello", "did not answer")
	})
	t.Run("in a turn", func(t *testing.T) {
		f := open(t, "qwen", preset.ReadOnly)
		f.timeouts.quiet, f.timeouts.cancel = 50*time.Millisecond, 50*time.Millisecond
		stop, wait := f.begin("hang")
		f.says(f.awaitKind(transcript.Notice).Note, "press Stop")
		stop()
		f.says(locales.TextOf(wait()), "did not stop")
		f.play("say back")
	})
}

func TestStopAnswersAnOpenRequestCancelled(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Answer = agenttest.Ignore
	stop, wait := f.begin(`ask {"toolCall":{"toolCallId":"1"}}`, "await cancel", "end cancelled")
	f.awaitKind(transcript.Request)
	stop()
	if err := wait(); err != nil {
		t.Error(err)
	}
	f.play("say next")
	f.logged("start answer", "start", "answer cancelled")
}

func TestAReplyJustBeforeAnExitIsKept(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	const rounds = 25
	for range rounds {
		f.play("say x", "last")
		<-f.link.done
	}
	if got := f.replies(); got != strings.Repeat("x", rounds) {
		t.Errorf("the replies are %q", got)
	}
}

func TestAnIdleAgentIsStoppedAndComesBack(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.timeouts.idle = time.Millisecond
	f.logged("start")
	for range 2 {
		f.play("say hello")
		<-f.link.done
	}
	f.logged("start new load exit", "start", "new", "exit", "start", "load", "exit")
}

func TestALostConversationIsReported(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly, agenttest.Forgets)
	f.play("say one")
	f.restart()
	f.play("say two")
	f.logged("new load", "new", "load", "new")
	f.noticed("could not load")
}

func TestCommandLines(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("HOME", "/home/me")
	if err := os.WriteFile("my agent", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for spec, want := range map[string][]string{
		" QWEN\r\n":                {"Qwen Code", "qwen", "--acp", "--approval-mode", "default"},
		"Codex":                    {"Codex", "codex-acp"},
		"opencode":                 {"OpenCode", "opencode", "acp"},
		"gemini -m pro":            {"Gemini CLI", "gemini", "-m", "pro", "--acp"},
		"~/bin/gemini --acp":       {"Gemini CLI", "/home/me/bin/gemini", "--acp"},
		"A=b npx qwen 'two words'": {"npx", "npx", "qwen", "two words"},
		"./my agent":               {"my agent", filepath.Join(dir, "my agent")},
		"agent 'open":              nil,
		"agent | tee log":          nil,
		"A=b":                      nil,
	} {
		var got []string
		if parsed, err := agent.ParseSpec(spec, Names()); err == nil {
			p := New(parsed, noSandbox, slog.Default())
			got = append([]string{p.Info().Name}, p.(*provider).argv...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", spec, got, want)
		}
	}
}
