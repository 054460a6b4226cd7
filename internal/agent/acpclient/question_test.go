//go:build linux

package acpclient

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func fillWith(answers transcript.Answers) func(context.Context, transcript.Entry) (transcript.Answers, transcript.Status) {
	return func(context.Context, transcript.Entry) (transcript.Answers, transcript.Status) {
		return answers, transcript.Approved
	}
}

func asking(properties, more string) string {
	return `question {"mode":"form","message":"Well?","requestedSchema":{"properties":{` + properties + `}}` + more + `}`
}

func TestAFormKeepsItsOrderAndItsTypes(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Fill = fillWith(transcript.Answers{"z": {"a@b.c"}, "y": {"9007199254740993"}, "x": {"0.5"}, "w": {"false"}, "v": {"a", "b"}, "stray": {"1"}})
	got := f.output(asking(`"z":{"type":"string","format":"email","maxLength":9,"pattern":"(?=a)"},"y":{"type":"integer","minimum":1,"default":2},`+
		`"x":{"type":"number","default":"no"},"w":{"type":"boolean","default":true},"v":{"type":"array","items":{"enum":["a","b","a"]},"default":["b","c"]},`+
		`"u":{"type":"string","enum":["n"],"enumNames":["None"]}`, ""))
	if want := `answer: {"action":"accept","content":{"v":["a","b"],"w":false,"x":0.5,"y":9007199254740993,"z":"a@b.c"}}`; got != want {
		t.Errorf("got %s", got)
	}
	if diff := cmp.Diff([]transcript.Field{
		{Name: "z", Type: transcript.String, Format: "email", Max: new(9.0)},
		{Name: "y", Type: transcript.Integer, Min: new(1.0), Values: []string{"2"}},
		{Name: "x", Type: transcript.Number},
		{Name: "w", Type: transcript.Boolean, Values: []string{"true"}},
		{Name: "v", Type: transcript.ManyOf, Choices: []transcript.Choice{{Value: "a", Label: "a"}, {Value: "b", Label: "b"}}, Values: []string{"b"}},
		{Name: "u", Type: transcript.OneOf, Choices: []transcript.Choice{{Value: "n", Label: "None"}}},
	}, f.cards(1)[0].Fields); diff != "" {
		t.Error(diff)
	}
}

func TestAWrittenAnswerGoesInTheAgentsOtherField(t *testing.T) {
	const codexForm = `"q":{"type":"string","enum":["a","None of the above"]},"n":{"type":"string","_meta":{"codex":{"questionId":"q","role":"user_note"}}}`
	for _, c := range []struct{ properties, answer, want string }{
		{codexForm, "mine", `{"n":"mine","q":"None of the above"}`},
		{codexForm, "a", `{"q":"a"}`},
		{`"q":{"type":"array","items":{"enum":["a"]}},"q_custom":{"type":"string"}`, "a mine", `{"q":["a"],"q_custom":"mine"}`},
	} {
		f := open(t, "qwen", preset.ReadOnly)
		f.Fill = fillWith(transcript.Answers{"q": strings.Fields(c.answer)})
		got := f.output(asking(c.properties, ""))
		if fields := f.cards(1)[0].Fields; !strings.Contains(got, c.want) || len(fields) != 1 || !fields[0].Open || len(fields[0].Choices) != 1 {
			t.Errorf("want %s, got %s from %+v", c.want, got, fields)
		}
	}
}

func TestAFormThatCannotBeShownIsDeclinedWithANotice(t *testing.T) {
	var many []string
	for i := range maxFields + 1 {
		many = append(many, fmt.Sprintf(`"f%d":{"type":"string"}`, i))
	}
	for step, word := range map[string]string{
		`question {"mode":"url","message":"Sign in","url":"https://example.invalid/"}`: "web page",
		`question {"mode":"_voice","message":"Speak"}`:                                 "cannot show",
		asking(`"a":{"type":"object"}`, ""):                                            "cannot show",
		asking(`"a":{"type":"string"},"a":{"type":"number"}`, ""):                      "cannot show",
		asking(strings.Join(many, ","), ""):                                            "cannot show",
		asking(`"a":{"type":"string","title":"`+strings.Repeat("x", maxForm)+`"}`, ""): "cannot show",
		asking(`"a":{"type":"string","_meta":{"codex":{"isSecret":true}}}`, ""):        "secret",
	} {
		f := open(t, "qwen", preset.ReadOnly)
		f.Fill = fillWith(nil)
		if got := f.output(step); got != `answer: {"action":"decline"}` {
			t.Errorf("%.80s got %s", step, got)
		}
		f.cards(0)
		f.noticed(word)
	}
}

func TestAFormThatAsksPermissionIsACardThatAllowsOnce(t *testing.T) {
	const marked = `,"_meta":{"codex_approval_kind":"mcp_tool_call","tool_params":{"path":"notes"}}`
	for _, c := range []struct{ step, approved string }{
		{asking(`"mcp_tool_call_approval_1":{"type":"string","enum":["Allow for this session","Allow"]}`, ""), `"content":{"mcp_tool_call_approval_1":"Allow"}`},
		{asking(`"persist":{"type":"string","enum":["always","once"]}`, marked), `"content":{"persist":"once"}`},
		{asking("", marked), `"content":{}`},
		{asking(`"persist":{"type":"string","enum":["always"]}`, marked), "decline"},
	} {
		f := open(t, "codex-acp", preset.WorkspaceWrite)
		f.Fill = func(context.Context, transcript.Entry) (transcript.Answers, transcript.Status) {
			t.Errorf("%s was shown as a form", c.step)
			return nil, transcript.Approved
		}
		rejected := f.output(c.step)
		f.Answer = agenttest.Approve
		if approved := f.output(c.step); !strings.Contains(rejected, "decline") || !strings.Contains(approved, c.approved) {
			t.Errorf("%s got %s, and once approved %s", c.step, rejected, approved)
		}
	}
}

func TestAWaitingQuestionIsNotSilenceAndEndsWithItsTurn(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.play("say started")
	asked := make(chan struct{})
	f.Fill = func(ctx context.Context, _ transcript.Entry) (transcript.Answers, transcript.Status) {
		f.link.mu.Lock()
		if f.link.excused == 0 {
			t.Error("the agent's silence is still being timed")
		}
		f.link.mu.Unlock()
		close(asked)
		<-ctx.Done()
		return transcript.Answers{"colour": {"red"}}, transcript.Approved
	}
	stop, wait := f.begin("question")
	<-asked
	if stop(); wait() != nil || !strings.HasSuffix(f.replies(), `{"action":"cancel"}`) {
		t.Errorf("it said %s", f.replies())
	}
}

func TestAnyFormIsReadOrRefused(t *testing.T) {
	parts := []string{
		`"type":"string"`, `"type":"array"`, `"type":"integer"`, `"type":"boolean"`, `"type":7`, `"enum":["a","","a"]`, `"enum":[]`, `"default":"a"`,
		`"default":["a","z"]`, `"default":null`, `"items":{"anyOf":[{"const":"a","title":""}]}`, `"items":null`, `"enumNames":["A"]`,
		`"_meta":{"codex":{"role":"user_note","questionId":"a"}}`, `"oneOf":[{"const":"None of the above","title":"x"}]`,
	}
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		var members []string
		for range 1 + random.IntN(3) {
			pick := func() string { return parts[random.IntN(len(parts))] }
			name := []string{"a", "a_custom", "b"}[random.IntN(3)]
			members = append(members, fmt.Sprintf(`%q:{%s,%s,%s}`, name, parts[random.IntN(4)], pick(), pick()))
		}
		properties := "{" + strings.Join(members, ",") + "}"
		f, err := readForm([]byte(properties), nil)
		if err != nil {
			continue
		}
		read++
		answers := transcript.Answers{}
		for _, field := range f.fields {
			stray := slices.ContainsFunc(field.Values, func(v string) bool { return field.Choices != nil && !among(field.Choices, v) })
			if answers[field.Name] != nil || stray || among(field.Choices, "") {
				t.Fatalf("%s has %+v", properties, field)
			}
			answers[field.Name] = []string{"1"}
		}
		var schema map[string]json.RawMessage
		_ = json.Unmarshal([]byte(properties), &schema)
		for name := range f.content(answers) {
			if schema[name] == nil {
				t.Fatalf("%s was answered with %q", properties, name)
			}
		}
	}
	if read < 500 {
		t.Errorf("only %d forms were read", read)
	}
}
