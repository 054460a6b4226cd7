//go:build !js

package acpclient

import (
	"regexp"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/transcript"
)

// ACP has no error for these, so agents pass on their model's words.
var (
	saysFull = regexp.MustCompile(`(?i)(prompt|input) is too long|context.length.exceeded|maximum context length|ContextOverflow|` +
		`exceeds? (the |model )*context (window|limit)|ran out of room in the model's context|input token count.{0,20} exceeds|range of input length`)
	saysRefused = regexp.MustCompile(`(?i)(was|been) flagged|content.(filter|management policy)|DataInspectionFailed`)
	saysTokens  = regexp.MustCompile(`max_output_tokens`)
)

// contextFull is a reason beside ACP's own.
const contextFull acp.StopReason = "context_full"

// reasonIn returns the reason that an agent's error stands for, if any.
func reasonIn(cause string) acp.StopReason {
	switch {
	case saysFull.MatchString(cause):
		return contextFull
	case saysRefused.MatchString(cause):
		return acp.StopReasonRefusal
	case saysTokens.MatchString(cause):
		return acp.StopReasonMaxTokens
	}
	return ""
}

// conclude says why a turn stopped short, with the agent's words, and what to do next.
func (l *link) conclude(reason acp.StopReason, words string) {
	usage := l.agent.lastUsage()
	if reason == acp.StopReasonMaxTokens && (l.agent.tokensMeanContext || usage.Size > 0 && usage.Used >= usage.Size-usage.Size/20) {
		reason = contextFull
	}
	notice := transcript.Entry{Kind: transcript.Notice, Text: words, Remedies: []transcript.Remedy{transcript.StartOver}}
	if command := l.compactCommand(); command != "" && reason != acp.StopReasonRefusal {
		notice.Command, notice.Remedies = command, []transcript.Remedy{transcript.Compact, transcript.StartOver}
	}
	switch {
	case reason == contextFull && notice.Command != "":
		notice.Status, notice.Note = transcript.Failed, l.agent.text("notice.full")
	case reason == contextFull:
		notice.Status, notice.Note = transcript.Failed, l.agent.text("notice.fullForGood")
	case reason == acp.StopReasonRefusal:
		notice.Note = l.agent.text("notice.refusal")
	case reason == acp.StopReasonMaxTokens:
		notice.Note = l.agent.text("notice.tokens")
	case reason == acp.StopReasonMaxTurnRequests:
		notice = transcript.Entry{Kind: transcript.Notice, Note: l.agent.text("notice.limit")}
	default:
		return
	}
	l.feed.add(notice)
}

// compactCommand returns the message that has this agent shorten its context, if any.
func (l *link) compactCommand() string {
	for _, name := range []string{"compact", "compress"} {
		if l.offers(name) {
			return "/" + name
		}
	}
	return ""
}

// catchFailure takes a turn's error out of the reply. Codex says that its thread has
// failed, gives the error as a chunk of no message, and ends the turn as usual.
func (l *link) catchFailure(u acp.SessionUpdate) (caught bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch t := l.current; {
	case t == nil:
	case u.SessionInfoUpdate != nil:
		var codex struct{ ThreadStatus *struct{ Type string } }
		meta, _ := u.SessionInfoUpdate.Meta.Value()
		if meta.Get("codex", &codex) == nil && codex.ThreadStatus != nil {
			t.failing = codex.ThreadStatus.Type == "systemError"
		}
	case t.failing && u.AgentMessageChunk != nil && u.AgentMessageChunk.MessageId == nil:
		t.failing, t.failure = false, &acp.RequestError{Message: textOf(u.AgentMessageChunk.Content)}
		return true
	}
	return false
}
