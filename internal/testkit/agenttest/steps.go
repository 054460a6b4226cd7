//go:build unix

package agenttest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/coder/acp-go-sdk"
)

// run plays a prompt, a step for each line.
func (p *player) run(script string) (any, *acp.RequestError) {
	for len(p.modeSet) > 0 {
		<-p.modeSet
	}
	for line := range strings.SplitSeq(script, "\n") {
		verb, argument, _ := strings.Cut(line, " ")
		if unquoted, err := strconv.Unquote(argument); err == nil {
			argument = unquoted
		}
		switch verb {
		case "fail":
			return nil, acp.NewInternalError(argument)
		case "full":
			return nil, acp.NewInternalError("prompt is too long: 200001 tokens > 200000 maximum")
		case "end":
			return object{"stopReason": argument}, nil
		case "last":
			p.last.Store(true)
			continue
		}
		p.step(verb, argument)
	}
	return object{"stopReason": "end_turn"}, nil
}

// step does one line of a script. An argument may be quoted as in Go.
//
//	say TEXT, think TEXT   a chunk of a reply or a thought
//	burst N                N chunks: "0 ", "1 " and so on
//	repeat N               one chunk of N letters
//	send JSON              any session update
//	ask JSON               a permission request: toolCall, and options if not the usual
//	call METHOD JSON       a call to the client, whose error it says
//	enter MODE [REPORT]    a change of mode that nobody asked for
//	env NAME               says the variable, in angle brackets
//	run LINE               runs a shell line without asking, and says its output
//	outside LINE           calls the host's MCP tool, and says its result
//	await cancel|mode|FILE waits for session/cancel, a change of mode, or a file
//	print TEXT, warn TEXT  a raw line on standard output or standard error
//	exit STATUS, hang      the process ends, or the turn never does
//	end REASON, fail TEXT  the turn ends, with a stop reason or an error
//	full                   the turn fails, since the context window is full
//	last                   the next message, such as the turn's end, is its last act
//
// There are more in [player.converse]. "end refusal" is a refusal.
func (p *player) step(verb, argument string) {
	number, _ := strconv.Atoi(argument)
	switch verb {
	case "say":
		p.say("agent_message_chunk", argument)
	case "think":
		p.say("agent_thought_chunk", argument)
	case "burst":
		for i := range number {
			p.say("agent_message_chunk", fmt.Sprint(i, " "))
		}
	case "repeat":
		p.say("agent_message_chunk", strings.Repeat("x", number))
	case "send":
		p.send(json.RawMessage(argument))
	case "ask":
		p.ask(argument)
	case "call":
		method, params, _ := strings.Cut(argument, " ")
		if err := p.conn.SendRequestNoResult(context.Background(), method, json.RawMessage(params)); err != nil {
			p.say("agent_message_chunk", err.Error())
		}
	case "enter":
		mode, report, _ := strings.Cut(argument, " ")
		p.enter(mode, report)
	case "env":
		p.say("agent_message_chunk", "<"+os.Getenv(argument)+">")
	case "run":
		output, _ := exec.Command("/bin/sh", "-c", argument).CombinedOutput()
		p.say("agent_message_chunk", string(output))
	case "outside":
		p.say("agent_message_chunk", p.outside(argument))
	case "await":
		p.await(argument)
	case "print":
		fmt.Println(argument)
	case "warn":
		fmt.Fprintln(os.Stderr, argument)
	case "exit":
		syscall.Exit(number)
	case "hang":
		select {}
	default:
		p.converse(verb, argument)
	}
}

func (p *player) await(event string) {
	switch event {
	case "cancel":
		<-p.cancels
	case "mode":
		<-p.modeSet
	default:
		for range time.Tick(10 * time.Millisecond) {
			if _, err := os.Stat(event); err == nil {
				return
			}
		}
	}
}

// outside returns the result, and thinks aloud of each report of progress.
func (p *player) outside(line string) string {
	p.mu.Lock()
	server := p.server
	p.mu.Unlock()
	call := fill(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":`+
		`{"name":"run_outside_sandbox","arguments":{"command":%s},"_meta":{"progressToken":1}}}`, line)
	request, err := http.NewRequest(http.MethodPost, server, strings.NewReader(call))
	if err != nil {
		return err.Error()
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	for events := bufio.NewReader(response.Body); ; {
		line, err := events.ReadString('\n')
		var event struct {
			Method string
			Result struct{ Content []struct{ Text string } }
		}
		switch _ = json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &event); {
		case len(event.Result.Content) > 0:
			return event.Result.Content[0].Text
		case event.Method == "notifications/progress":
			p.say("agent_thought_chunk", "progress ")
		case err != nil:
			return response.Status
		}
	}
}

func (p *player) ask(request string) {
	params := object{"sessionId": sessionID, "options": []object{
		{"optionId": "proceed_always", "name": "Always", "kind": "allow_always"},
		{"optionId": "proceed_once", "name": "Allow", "kind": "allow_once"},
		{"optionId": "cancel", "name": "Reject", "kind": "reject_once"},
	}}
	if err := json.Unmarshal([]byte(request), &params); err != nil {
		panic(err)
	}
	type response struct {
		Outcome struct{ Outcome, OptionID string }
	}
	answer, err := acp.SendRequest[response](p.conn, context.Background(), "session/request_permission", params)
	if err != nil {
		p.log("answer failed")
		return
	}
	p.log("answer", cmp.Or(answer.Outcome.OptionID, answer.Outcome.Outcome))
}
