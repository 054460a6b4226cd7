//go:build !js

package catalog

import (
	"context"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

func agentOperations(h *host.Host) []control.Operation {
	return append([]control.Operation{
		control.Define(control.Definition[wire.SessionArgs, host.Status]{
			ID: "agent/getStatus", Risk: control.Read, Description: messages.Text("op.agent.getStatus"),
			Review: aboutSession(h),
			Run: func(_ context.Context, _ control.Call, args wire.SessionArgs) (host.Status, error) {
				return h.Status(args.SessionID)
			},
		}),
		define(wire.Prompt, control.Definition[wire.PromptArgs, wire.None]{
			Risk: control.Write, Description: messages.Text("op.agent.prompt"),
			Escalation: "To a session in Full access it is dangerous from MCP, and refused from a plugin.",
			Review: func(caller control.Caller, args wire.PromptArgs) (control.Review, error) {
				return reviewPrompt(h, caller, args)
			},
			Run: func(ctx context.Context, call control.Call, args wire.PromptArgs) (wire.None, error) {
				return wire.None{}, h.Prompt(ctx, call, args.SessionID, args.Text)
			},
		}),
		define(wire.Stop, control.Definition[wire.SessionArgs, wire.None]{
			Risk: control.Write, Description: messages.Text("op.agent.stop"),
			Review: aboutSession(h),
			Run: func(_ context.Context, _ control.Call, args wire.SessionArgs) (wire.None, error) {
				return wire.None{}, h.Stop(args.SessionID)
			},
		}),
		define(wire.Resolve, control.Definition[wire.ResolveArgs, wire.None]{
			Risk: control.Dangerous, Description: messages.Text("op.tool.resolvePermission"),
			Review: func(caller control.Caller, args wire.ResolveArgs) (control.Review, error) {
				return reviewResolve(h, caller, args)
			},
			Run: func(ctx context.Context, call control.Call, args wire.ResolveArgs) (wire.None, error) {
				return wire.None{}, h.Resolve(ctx, call.Caller, args.RequestID, args.Decision)
			},
		}),
		// The note is a prompt, and would pass none of the checks on a plugin's.
		define(wire.RejectWithNote, control.Definition[wire.NoteArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.tool.rejectWithNote"),
			Review: func(caller control.Caller, args wire.NoteArgs) (control.Review, error) {
				question, err := findQuestion(h, caller, wire.RequestArgs{RequestID: args.RequestID, SessionID: args.SessionID}, wire.Reject)
				return control.Review{Protective: true, Subject: questionSubject(question)}, err
			},
			Run: func(ctx context.Context, call control.Call, args wire.NoteArgs) (wire.None, error) {
				return wire.None{}, h.RejectWithNote(ctx, call, args.RequestID, args.Note)
			},
		}),
	}, writingOperations(h)...)
}

func reviewPrompt(h *host.Host, caller control.Caller, args wire.PromptArgs) (control.Review, error) {
	word := firstWord(args.Text)
	s, err := h.Session(args.SessionID)
	review := control.Review{Subject: subject(s)}
	switch {
	case word == "/permission":
		return review, refuse(control.InvalidParams, "prompt.permission")
	case caller == control.User:
		return control.Review{}, nil
	case strings.IndexAny(word, "/!$") == 0: // Gemini takes $ for /
		return review, refuse(control.InvalidParams, "prompt.command")
	}
	review.Dangerous = s.Preset == preset.FullAccess
	if review.Dangerous && caller != control.MCP {
		// A consent prompt shows no free text, so nobody could give informed consent.
		return review, refuse(control.PermissionDenied, "prompt.fullAccess")
	}
	return review, err
}

// firstWord returns the start of text as the most lenient reader would take it:
// in lower case, with full-width forms folded and invisible characters gone.
func firstWord(text string) string {
	const enough = 32
	var word []rune
	for _, r := range text {
		if space := unicode.IsSpace(r); space && len(word) > 0 || len(word) == enough {
			break
		} else if !space && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			word = append(word, r)
		}
	}
	return strings.ToLower(norm.NFKC.String(string(word)))
}

func reviewResolve(h *host.Host, caller control.Caller, args wire.ResolveArgs) (control.Review, error) {
	question, err := findQuestion(h, caller, wire.RequestArgs{RequestID: args.RequestID, SessionID: args.SessionID}, args.Decision)
	facts := []ask.Fact{
		fact("fact.request", locales.Plain("#"+strconv.Itoa(args.RequestID))),
		fact("fact.decision", messages.Text("decision."+string(args.Decision))),
	}
	if question.Host != "" && args.Decision == wire.Approve {
		// The host's name stays on its card: a model chose it.
		facts = append(facts, fact("fact.effect", messages.Text("effect.host")))
	}
	about := questionSubject(question)
	about.Answer = string(args.Decision)
	return control.Review{
		Protective: args.Decision == wire.Reject,
		Warning:    approvalWarning(question, args.Decision),
		ReadIn:     question.Session.ID,
		Facts:      append(facts, sessionFacts(question.Session)...),
		Subject:    about,
	}, err
}

// approvalWarning is nil for an answer that lets nothing run unconfined.
func approvalWarning(q host.Question, decision wire.Decision) locales.Text {
	switch {
	case decision != wire.Approve || q.Host != "":
	case q.Outside:
		return messages.Text("warning.outside")
	case q.Held:
		return messages.Text("warning.held")
	case q.Unconfined:
		return messages.Text("warning.unconfined")
	}
	return nil
}

func findQuestion(h *host.Host, caller control.Caller, args wire.RequestArgs, decision wire.Decision) (host.Question, error) {
	question, err := h.Question(caller, args.RequestID, decision)
	if err == nil && args.SessionID != "" && args.SessionID != question.Session.ID {
		err = refuse(control.NotFound, "request.elsewhere", "Number", strconv.Itoa(args.RequestID))
	}
	return question, err
}
