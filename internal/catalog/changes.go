//go:build !js

package catalog

import (
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/syntax"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// A diff can hold a secret that is no longer in the project, so all of these are the user's alone.
func changeOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		define(wire.ListChanges, control.Definition[wire.ChangeArgs, transcript.FileList]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.changes.list"),
			Run: func(ctx context.Context, _ control.Call, args wire.ChangeArgs) (transcript.FileList, error) {
				return h.ChangedFiles(ctx, args.SessionID, args.Changes, args.File)
			},
		}),
		define(wire.GetDiff, control.Definition[wire.ChangeArgs, transcript.Diff]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.changes.getDiff"),
			Run: func(ctx context.Context, _ control.Call, args wire.ChangeArgs) (transcript.Diff, error) {
				diff, err := h.Diff(ctx, args.SessionID, args.Changes, args.File)
				return syntax.Diffs(diff)[0], err
			},
		}),
		define(wire.PlanUndo, control.Definition[wire.UndoArgs, transcript.Plan]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.changes.planUndo"),
			Run: func(ctx context.Context, _ control.Call, args wire.UndoArgs) (transcript.Plan, error) {
				return h.PlanUndo(ctx, args.SessionID, args.Undo())
			},
		}),
		define(wire.Undo, control.Definition[wire.UndoArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.changes.undo"),
			Review: func(_ control.Caller, args wire.UndoArgs) (control.Review, error) {
				s, err := h.Session(args.SessionID)
				return control.Review{Subject: subject(s)}, err
			},
			Run: func(ctx context.Context, _ control.Call, args wire.UndoArgs) (wire.None, error) {
				return wire.None{}, h.Undo(ctx, args.SessionID, args.Undo(), args.Key)
			},
		}),
	}
}
