//go:build unix

package agenttest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/coder/acp-go-sdk"
)

// block is one part of a prompt.
type block struct {
	Type, Text, MimeType, Name, URI string
	Data                            []byte
}

// usualForm has a required choice, Colour (Red or Blue), and then a text, Remark.
const usualForm = `{"mode":"form","message":"Which colour should it be?","requestedSchema":{"type":"object","required":["colour"],"properties":{` +
	`"colour":{"type":"string","title":"Colour","oneOf":[{"const":"red","title":"Red"},{"const":"blue","title":"Blue"}]},` +
	`"remark":{"type":"string","title":"Remark"}}}}`

// converse does the steps that are about the conversation.
//
//	title TEXT                      names the session
//	usage USED SIZE [COST CURRENCY] reports the context window, and the cost
//	plan +DONE|>RUNNING|PENDING     a plan with those steps
//	question [JSON]                 an elicitation, or else usualForm. It says "answer: " and the response
//	picks                           says "model small, effort low", or what was picked
//	attachments                     says "image TYPE of N bytes" or "file NAME at URI" for each, as
//	                                does a prompt with no text
//
// It says any other line back.
func (p *player) converse(verb, argument string) {
	switch verb {
	case "title":
		p.send(object{"sessionUpdate": "session_info_update", "title": argument})
	case "usage":
		words := strings.Fields(argument)
		update := object{"sessionUpdate": "usage_update", "used": json.Number(words[0]), "size": json.Number(words[1])}
		if len(words) == 4 {
			update["cost"] = object{"amount": json.Number(words[2]), "currency": words[3]}
		}
		p.send(update)
	case "plan":
		entries := []object{}
		for step := range strings.FieldsFuncSeq(argument, func(r rune) bool { return r == '|' }) {
			status := cmp.Or(map[byte]string{'+': "completed", '>': "in_progress"}[step[0]], "pending")
			entries = append(entries, object{"content": strings.TrimLeft(step, "+>"), "status": status, "priority": "medium"})
		}
		p.send(object{"sessionUpdate": "plan", "entries": entries})
	case "question":
		params := fill(`{"sessionId":%s,`, sessionID) + cmp.Or(argument, usualForm)[1:]
		response, err := acp.SendRequest[json.RawMessage](p.conn, context.Background(), "elicitation/create", json.RawMessage(params))
		if err != nil {
			response = []byte(err.Error())
		}
		p.say("agent_message_chunk", "answer: "+string(response))
	case "picks":
		p.mu.Lock()
		defer p.mu.Unlock()
		p.say("agent_message_chunk", fmt.Sprintf("model %s, effort %s", p.picked["model"], p.picked["effort"]))
	case "attachments":
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, b := range p.attached {
			if b.Type == "image" {
				p.say("agent_message_chunk", fmt.Sprintf("image %s of %d bytes\n", b.MimeType, len(b.Data)))
			} else {
				p.say("agent_message_chunk", fmt.Sprintf("file %s at %s\n", b.Name, b.URI))
			}
		}
	default:
		p.say("agent_message_chunk", strings.TrimSpace("got "+verb+" "+argument))
	}
}

// options returns the config options, apart from the one that sets the mode.
func (p *player) options() []object {
	if !p.has(Picks) {
		return []object{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	option := func(id, category string, names ...string) object {
		var choices []object
		for _, name := range names {
			choices = append(choices, object{"value": strings.ToLower(name), "name": name})
		}
		current := cmp.Or(p.picked[id], strings.ToLower(names[0]))
		return object{"id": id, "category": category, "name": id, "type": "select", "currentValue": current, "options": choices}
	}
	return []object{
		option("approvals", "_approvals", "Ask", "Never"), option("model", "model", "Small", "Large"), option("effort", "thought_level", "Low", "High"),
	}
}

func (p *player) pick(option, value, mode string) (any, *acp.RequestError) {
	if p.has(RefusesPicks) {
		return nil, acp.NewInvalidParams("not on your plan")
	}
	p.log("pick", option, value)
	p.mu.Lock()
	p.picked[option] = value
	p.mu.Unlock()
	return p.describe(mode), nil
}
