//go:build linux

package acpclient

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (f *fixture) shows(want ...transcript.Entry) {
	f.t.Helper()
	if diff := cmp.Diff(want, f.Entries(), cmpopts.IgnoreFields(transcript.Entry{}, "Seq", "Note"), cmpopts.IgnoreFields(transcript.Diff{}, "Note")); diff != "" {
		f.t.Errorf("the transcript (-want +got):\n%s", diff)
	}
}

func TestATurnBecomesEntries(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("think Hm", "think m.", "say I will ", "say edit.",
		`send {"sessionUpdate":"plan","entries":[{"content":"edit","priority":"high","status":"pending"}]}`,
		`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"Edit","content":[{"type":"diff","path":"a.go","oldText":"a\nb\n","newText":"a\nc\n"}]}`,
		`send {"sessionUpdate":"tool_call","toolCallId":"2","title":"Test","rawInput":{"command":"go test"}}`,
		`send {"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed","title":null}`,
		`send {"sessionUpdate":"tool_call_update","toolCallId":"2","status":"failed","content":[{"type":"content","content":{"type":"text","text":"\u001b[31mFAIL"}}]}`,
		`send {"sessionUpdate":"plan","entries":[{"content":"edit","priority":"high","status":"completed"}]}`,
		`send {"sessionUpdate":"tool_call","toolCallId":"3","title":"List","status":"in_progress"}`,
		`send {"sessionUpdate":"tool_call_update","toolCallId":"3","_meta":{"terminal_output_delta":{"data":"a "}}}`,
		`send {"sessionUpdate":"tool_call_update","toolCallId":"3","_meta":{"terminal_output_delta":{"data":"b"}}}`,
		`send {"sessionUpdate":"from_the_future"}`,
		`print {"jsonrpc":"2.0","method":"_vendor/ping"}`,
		"say Done.", "end max_turn_requests")
	f.shows(
		transcript.Entry{Kind: transcript.Thought, Text: "Hmm."},
		transcript.Entry{Kind: transcript.Reply, Text: "I will edit."},
		transcript.Entry{Kind: transcript.Todo, Variant: transcript.Superseded},
		transcript.Entry{Kind: transcript.Tool, Title: "Edit", Status: transcript.Done, Diffs: []transcript.Diff{
			{Path: "a.go", Action: transcript.Modify, Hunks: "@@ -1,2 +1,2 @@\n a\n-b\n+c\n", Added: 1, Removed: 1},
		}},
		transcript.Entry{Kind: transcript.Tool, Title: "Test", Status: transcript.Failed, Text: "FAIL"},
		transcript.Entry{Kind: transcript.Todo, Steps: []transcript.Step{{Text: "edit", Status: transcript.Done}}},
		transcript.Entry{Kind: transcript.Tool, Title: "List", Status: transcript.Stopped, Text: "a b"},
		transcript.Entry{Kind: transcript.Reply, Text: "Done."},
		transcript.Entry{Kind: transcript.Notice},
	)
	f.noticed("limit")
}

func TestARequestShowsExactlyWhatWouldRun(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play(
		`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"List","rawInput":{"cwd":"/","command":"rm -r x\r\u001b[2Kls \u202e"}}`,
		`ask {"toolCall":{"toolCallId":"1"}}`,
		`ask {"toolCall":{"toolCallId":"2","title":"ls\nrm x"}}`,
		`ask {"toolCall":{"toolCallId":"3","title":"Write","rawInput":{"content":"a\n","mode":7},"content":[{"type":"diff","path":"p","newText":"a\n"}]}}`,
	)
	var got []string
	for _, request := range f.Entries(transcript.Request) {
		got = append(got, request.Text+summary(request.Diffs))
	}
	want := []string{"rm -r x\r\x1b[2Kls \u202e\n\ncwd: /", "ls\nrm x", "mode: 7create p: +a"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	f.logged("answer", "answer cancel", "answer cancel", "answer cancel")
}

func TestWhatIsTooLongIsShortenedButNeverApproved(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Answer = agenttest.Approve
	f.play(fmt.Sprintf(`send {"sessionUpdate":"tool_call","toolCallId":"1","title":"Write","content":[{"type":"diff","path":"p","newText":%q}]}`,
		strings.Repeat("line\n", maxRequest/5)), `ask {"toolCall":{"toolCallId":"1"}}`)
	if tool := f.awaitKind(transcript.Tool); len(tool.Diffs[0].Hunks) > maxDiffs || tool.Note == nil {
		t.Errorf("the diff has %d bytes, and the note is %v", len(tool.Diffs[0].Hunks), tool.Note)
	}
	f.logged("answer", "answer cancel")
	f.noticed("too much to show")
}

func TestABurstLosesNothing(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("burst 10000")
	var want strings.Builder
	for i := range 10_000 {
		fmt.Fprint(&want, i, " ")
	}
	if got := f.replies(); got != want.String() {
		t.Errorf("got %d bytes of %d", len(got), want.Len())
	}
}

func BenchmarkBurst(b *testing.B) {
	f := open(b, "qwen", preset.ReadOnly)
	for b.Loop() {
		f.play("burst 10000")
	}
}

func TestALongReplyIsSplitAndNothingIsLost(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		session := agenttest.NewSession(preset.ReadOnly)
		p := prose{session: session}
		var want, got strings.Builder
		for range rapid.IntRange(1, 6).Draw(t, "chunks") {
			unit := rapid.SampledFrom([]string{"x", "中", "a word ", "a line\n", "a block\n\n"}).Draw(t, "unit")
			chunk := strings.Repeat(unit, rapid.IntRange(1, maxProse/len(unit)).Draw(t, "times"))
			want.WriteString(chunk)
			p.write(transcript.Reply, nil, chunk)
		}
		for _, entry := range session.Entries() {
			if got.WriteString(entry.Text); len(entry.Text) > maxProse || !utf8.ValidString(entry.Text) {
				t.Fatalf("an entry has %d bytes, or broken ones", len(entry.Text))
			}
		}
		if strings.TrimSpace(got.String()) != strings.TrimSpace(want.String()) {
			t.Fatalf("got %d bytes of %d", got.Len(), want.Len())
		}
	})
}

func TestCut(t *testing.T) {
	for text, want := range map[string][2]string{
		"one two three\n\nfour\nfive":     {"one two three\n\n", "four\nfive"},
		"````go\none\n```\n\ntwo\nthree":  {"````go\none\n```\n\ntwo\n", "````\nthree"},
		"```\none two three\n```\n\nfour": {"```\none two three\n```\n\n", "four"},
		"one two three":                   {"one two ", "three"},
	} {
		if head, rest := cut(text); [2]string{head, rest} != want {
			t.Errorf("cut(%q) = %q, %q", text, head, rest)
		}
	}
}

func FuzzOutput(f *testing.F) {
	const update = `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":%s}}` + "\n"
	f.Add(fmt.Sprintf(update, `{"sessionUpdate":"agent_message_chunk","messageId":"m","content":{"type":"text","text":"a"}}`))
	f.Add(fmt.Sprintf(update, `{"sessionUpdate":"tool_call","toolCallId":"1","title":"t","rawInput":{"command":["a"]},`+
		`"content":[{"type":"diff","path":"p","oldText":"a\nb","newText":"b"},{"type":"content","content":{"type":"text","text":"~~~\na\n~~~"}}]}`))
	f.Add(fmt.Sprintf(update, `{"sessionUpdate":"config_option_update","configOptions":[{"id":"mode","name":"m","type":"select","currentValue":"a","options":[]}]}`))
	f.Add(`{"jsonrpc":"2.0","id":1,"result":{}}`)
	in := new(workspace.Set).At(f.TempDir())
	f.Fuzz(func(t *testing.T, output string) {
		session := agenttest.NewSession(preset.ReadOnly)
		l := &link{agent: &client{provider: &provider{profile: claude}, workspace: in}, session: session, feed: newFeed(session), listening: true}
		l.rpc = newTransport(io.Discard, l.request)
		defer l.rpc.close()
		// Not through read, which would recover from a panic.
		for line := range strings.Lines(output) {
			_ = l.rpc.route([]byte(line), l.update)
		}
		for _, tool := range l.feed.tools {
			l.card(l.propose(*tool))
		}
		for _, entry := range session.Entries() {
			if !utf8.ValidString(entry.Text + entry.Title) {
				t.Errorf("not UTF-8: %+v", entry)
			}
		}
	})
}
