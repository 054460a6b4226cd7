//go:build !js

package acpclient

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// elicitation is the request of elicitation/create.
type elicitation struct {
	Mode, Message   string
	ToolCallID      acp.ToolCallId
	RequestedSchema *struct {
		Properties json.RawMessage
		Required   []string
	}
	Meta acp.Meta `json:"_meta"`
}

// elicited is its response.
type elicited struct {
	Action  string         `json:"action"`
	Content map[string]any `json:"content,omitzero"`
}

var declined, cancelled = elicited{Action: "decline"}, elicited{Action: "cancel"}

// elicit puts a form to the user. Outside a turn, nobody is there to answer.
func (l *link) elicit(ctx context.Context, params json.RawMessage) elicited {
	ctx, done, ok := l.beginAsk(ctx)
	if !ok {
		return cancelled
	}
	defer done()
	var request elicitation
	err := json.Unmarshal(params, &request)
	var f form
	if err == nil && len(params) <= maxForm && request.Mode == "form" && request.RequestedSchema != nil {
		f, err = readForm(request.RequestedSchema.Properties, request.RequestedSchema.Required)
	} else {
		err = errShape
	}
	var why locales.Text
	switch {
	case request.Mode == "url":
		why = l.agent.text("notice.url")
	case err != nil:
		why = l.unshowableForm()
	case f.secret:
		why = l.agent.text("notice.secret")
	case asksPermission(request, f):
		return l.permitOnce(ctx, request, f)
	default:
		switch answers, status := l.question(ctx, l.asker(request.ToolCallID), request.Message, f.fields); status {
		case transcript.Approved:
			return elicited{Action: "accept", Content: f.content(answers)}
		case transcript.Rejected:
			return declined
		}
		return cancelled
	}
	l.feed.notice(transcript.Failed, why, clip.Line(request.Message, maxTitle))
	return declined
}

func (l *link) unshowableForm() locales.Text {
	return l.agent.text("notice.form", "Fields", strconv.Itoa(maxFields), "Limit", clip.Size(maxForm))
}

// asker returns the id of a call if all that it does is ask. Any other keeps its row.
func (l *link) asker(id acp.ToolCallId) acp.ToolCallId {
	l.feed.mu.Lock()
	defer l.feed.mu.Unlock()
	if t := l.feed.tools[id]; t != nil && claudeTool(*t) == "AskUserQuestion" {
		return id
	}
	return ""
}

// question shows a form in place of the row of the call that asks it.
func (l *link) question(ctx context.Context, id acp.ToolCallId, text string, fields []transcript.Field) (transcript.Answers, transcript.Status) {
	l.feed.standIn(id, "")
	answers, status := l.session.Question(ctx, transcript.Entry{
		Kind: transcript.Request, Variant: transcript.Question, Text: text, Fields: fields,
	})
	if ctx.Err() != nil {
		return nil, transcript.Stopped
	}
	return answers, status
}

// asksPermission reports whether a form is Codex's way to ask leave for an MCP tool.
// As a form it would offer "always", and its answer would not be audited.
func asksPermission(request elicitation, f form) bool {
	return request.Meta["codex_approval_kind"] != nil ||
		slices.ContainsFunc(f.fields, func(field transcript.Field) bool { return strings.HasPrefix(field.Name, "mcp_tool_call_approval") })
}

// permitOnce shows such a form as a request, whose Approve allows the one call.
func (l *link) permitOnce(ctx context.Context, request elicitation, f form) elicited {
	once, text := map[string]any{}, []string{request.Message}
	for _, field := range f.fields {
		i := slices.IndexFunc(field.Choices, func(c transcript.Choice) bool { return c.Value == "Allow" || c.Value == "once" })
		if i < 0 || field.Type != transcript.OneOf {
			l.fail("notice.noOption", "Title", clip.Line(request.Message, maxTitle))
			return declined
		}
		once[field.Name], text = field.Choices[i].Value, append(text, field.Title)
	}
	var input json.RawMessage
	_ = request.Meta.Get("tool_params", &input) // it may have none
	card := transcript.Entry{
		Kind: transcript.Request, Note: locales.Join(l.agent.text("request"), l.reach(foreign)),
		Text: strings.TrimSpace(strings.Join(append(text, fields(input, false)), "\n\n")),
	}
	answered := l.feed.makeWay(func(t *tool) bool { return t.id == request.ToolCallID })
	approved := l.session.Ask(ctx, card) && ctx.Err() == nil
	if answered(approved); !approved {
		return declined
	}
	return elicited{Action: "accept", Content: once}
}

// qwenQuestion is how Qwen Code asks: in a request for permission, whose response has
// the answers by their places.
type qwenQuestion struct {
	Question, Header string
	MultiSelect      bool
	Options          []struct{ Label, Description string }
}

func qwenQuestionsIn(t tool) (questions []qwenQuestion) {
	var name string
	if _ = t.meta.Get("toolName", &name); name != "ask_user_question" || t.meta.Get("qwenQuestions", &questions) != nil {
		return nil
	}
	return questions
}

// askForQwen returns the answers, or nil if there are none.
func (l *link) askForQwen(ctx context.Context, t tool, questions []qwenQuestion) map[string]string {
	var fields []transcript.Field
	size := 0
	for i, q := range questions {
		field := transcript.Field{Name: strconv.Itoa(i), Type: transcript.OneOf, Title: q.Header, Description: q.Question, Open: true}
		if q.MultiSelect {
			field.Type = transcript.ManyOf
		}
		size += len(q.Header) + len(q.Question)
		for _, option := range q.Options {
			if size += len(option.Label) + len(option.Description); option.Label != "" && len(field.Choices) <= maxFormChoices && !among(field.Choices, option.Label) {
				field.Choices = append(field.Choices, transcript.Choice{Value: option.Label, Label: option.Label, Description: option.Description})
			}
		}
		if i == maxFields || len(field.Choices) > maxFormChoices || size > maxForm {
			l.feed.notice(transcript.Failed, l.unshowableForm(), "")
			return nil
		}
		fields = append(fields, field)
	}
	var text string
	if len(fields) == 1 {
		text, fields[0].Description = fields[0].Description, ""
	}
	answers, status := l.question(ctx, t.id, text, fields)
	if status != transcript.Approved {
		return nil
	}
	joined := map[string]string{}
	for name, values := range answers {
		joined[name] = strings.Join(values, ", ")
	}
	return joined
}
