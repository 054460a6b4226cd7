//go:build !js

package agenttest

import "cmp"

// apis holds each API by the end of its path: its events, and its error for a request
// that is too long, unless that too is an event.
var apis = map[string]struct {
	events   func(answer) []string
	overflow string
}{
	"/chat/completions": {chatEvents, `{"error":{"type":"invalid_request_error","code":"context_length_exceeded",` +
		`"message":"This model's maximum context length is 128000 tokens. However, your messages resulted in 130000 tokens."}}`},
	"/responses": {responseEvents, ""},
	"/messages": {messageEvents, `{"type":"error","error":{"type":"invalid_request_error",` +
		`"message":"prompt is too long: 210000 tokens > 200000 maximum"}}`},
	":streamGenerateContent": {contentEvents, `{"error":{"code":400,"status":"INVALID_ARGUMENT",` +
		`"message":"The input token count (1100000) exceeds the maximum number of tokens allowed (1048576)."}}`},
}

func (a answer) arguments() string { return fill("%s", a.Input) }

// reason returns an API's word for how the answer ends.
func (a answer) reason(done, called, refuses, runsOut string) string {
	if a.Tool != "" {
		done = called
	}
	return cmp.Or(map[Ending]string{Refuses: refuses, RunsOut: runsOut}[a.ending], done)
}

// chatEvents is OpenAI's Chat Completions API.
func chatEvents(a answer) []string {
	delta := fill(`"role":"assistant","content":%s`, a.Say)
	if a.Tool != "" {
		delta += fill(`,"tool_calls":[{"index":0,"id":%s,"type":"function","function":{"name":%s,"arguments":%s}}]`, a.id, a.Tool, a.arguments())
	}
	return []string{fill(`{"id":%s,"object":"chat.completion.chunk","usage":{"prompt_tokens":%s,"completion_tokens":100,"total_tokens":%s},`+
		`"choices":[{"index":0,"finish_reason":%s,`, a.id, Tokens-100, Tokens, a.reason("stop", "tool_calls", "content_filter", "length")) +
		`"delta":{` + delta + `}}]}`, "[DONE]"}
}

// responseEvents is OpenAI's Responses API.
func responseEvents(a answer) []string {
	events := []string{fill(`{"type":"response.created","response":{"id":%s}}`, a.id)}
	const failed = `{"type":"response.failed","response":{"id":%s,"error":{"code":%s,"message":%s}}}`
	switch a.ending {
	case Overflows:
		return append(events, fill(failed, a.id, "context_length_exceeded", "Your input exceeds the context window of this model."))
	case Refuses:
		return append(events, fill(failed, a.id, "cyber_policy", "This request was flagged."))
	case RunsOut:
		return append(events, fill(`{"type":"response.incomplete","response":{"id":%s,"incomplete_details":{"reason":"max_output_tokens"}}}`, a.id))
	}
	if a.Say != "" {
		events = append(events,
			fill(`{"type":"response.output_item.added","item":{"type":"message","id":%s,"role":"assistant","content":[]}}`, a.id),
			fill(`{"type":"response.output_text.delta","delta":%s}`, a.Say),
			fill(`{"type":"response.output_item.done","item":{"type":"message","id":%s,"role":"assistant",`+
				`"content":[{"type":"output_text","text":%s}]}}`, a.id, a.Say))
	}
	if a.Tool != "" {
		item := fill(`"type":"function_call","call_id":%s,"name":%s,"arguments":%s`, a.id, a.Tool, a.arguments())
		if a.Namespace != "" {
			item += fill(`,"namespace":%s`, a.Namespace)
		}
		events = append(events, `{"type":"response.output_item.done","item":{`+item+`}}`)
	}
	return append(events, fill(`{"type":"response.completed","response":{"id":%s,`+
		`"usage":{"input_tokens":%s,"output_tokens":100,"total_tokens":%s}}}`, a.id, Tokens-100, Tokens))
}

// messageEvents is Anthropic's Messages API.
func messageEvents(a answer) []string {
	events := []string{fill(`{"type":"message_start","message":{"id":%s,"type":"message","role":"assistant","model":"mock","content":[],`+
		`"usage":{"input_tokens":%s,"output_tokens":1}}}`, a.id, Tokens-100)}
	add := func(block, delta string) {
		index := fill(`"index":%s`, len(events)/3)
		events = append(events, `{"type":"content_block_start",`+index+`,"content_block":`+block+`}`,
			`{"type":"content_block_delta",`+index+`,"delta":`+delta+`}`, `{"type":"content_block_stop",`+index+`}`)
	}
	if a.Say != "" {
		add(`{"type":"text","text":""}`, fill(`{"type":"text_delta","text":%s}`, a.Say))
	}
	if a.Tool != "" {
		add(fill(`{"type":"tool_use","id":%s,"name":%s,"input":{}}`, a.id, a.Tool), fill(`{"type":"input_json_delta","partial_json":%s}`, a.arguments()))
	}
	return append(events, fill(`{"type":"message_delta","delta":{"stop_reason":%s},"usage":{"output_tokens":100}}`,
		a.reason("end_turn", "tool_use", "refusal", "max_tokens")), `{"type":"message_stop"}`)
}

// contentEvents is Google's Gemini API.
func contentEvents(a answer) []string {
	parts := fill(`{"text":%s}`, a.Say)
	if a.Tool != "" {
		parts += fill(`,{"functionCall":{"name":%s,"args":%s}}`, a.Tool, a.Input)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + parts + `]},` +
		fill(`"finishReason":%s}],"usageMetadata":{"promptTokenCount":%s,"candidatesTokenCount":100,"totalTokenCount":%s}}`,
			a.reason("STOP", "STOP", "SAFETY", "MAX_TOKENS"), Tokens-100, Tokens)}
}
