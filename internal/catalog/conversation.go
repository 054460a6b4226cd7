//go:build !js

package catalog

import (
	"context"
	"encoding/json"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

func conversationOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		define(wire.Prepare, control.Definition[wire.SessionArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.prepare"),
			Run: func(_ context.Context, _ control.Call, args wire.SessionArgs) (wire.None, error) {
				return wire.None{}, h.Prepare(args.SessionID)
			},
		}),
		define(wire.SetOption, control.Definition[wire.OptionArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.setOption"),
			Run: func(_ context.Context, _ control.Call, args wire.OptionArgs) (wire.None, error) {
				return wire.None{}, h.SetOption(args.SessionID, args.Kind, args.Value)
			},
		}),
		define(wire.Search, control.Definition[wire.SearchArgs, transcript.Found]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.session.search"),
			Run: func(ctx context.Context, _ control.Call, args wire.SearchArgs) (transcript.Found, error) {
				return h.Search(ctx, args.Words, args.SessionID)
			},
		}),
		define(wire.Export, control.Definition[wire.ExportArgs, wire.Exported]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.session.export"),
			Run: func(ctx context.Context, _ control.Call, args wire.ExportArgs) (wire.Exported, error) {
				return h.Export(ctx, args)
			},
		}),
		// An answer is a prompt, and would pass none of the checks on a plugin's.
		define(wire.FillIn, control.Definition[wire.FillInArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.answer"),
			Review: func(caller control.Caller, args wire.FillInArgs) (control.Review, error) {
				_, err := findQuestion(h, caller, wire.RequestArgs{RequestID: args.RequestID, SessionID: args.SessionID}, wire.Reject)
				return control.Review{}, err
			},
			Run: func(_ context.Context, _ control.Call, args wire.FillInArgs) (wire.None, error) {
				var answers transcript.Answers
				if err := json.Unmarshal([]byte(args.Answers), &answers); err != nil {
					return wire.None{}, refuse(control.InvalidParams, "answers.unreadable")
				}
				return wire.None{}, h.Answer(args.RequestID, answers)
			},
		}),
	}
}
