//go:build !js

package catalog

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// These are behind the message box, so they are the user's alone.
func writingOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		define(wire.PromptWithImages, control.Definition[wire.ImagePromptArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.promptWithImages"),
			Review: func(caller control.Caller, args wire.ImagePromptArgs) (control.Review, error) {
				return reviewPrompt(h, caller, wire.PromptArgs{SessionID: args.SessionID, Text: args.Text})
			},
			Run: func(ctx context.Context, call control.Call, args wire.ImagePromptArgs) (wire.None, error) {
				return wire.None{}, h.Prompt(ctx, call, args.SessionID, args.Text, strings.Fields(args.Images)...)
			},
		}),
		define(wire.StopAndTakeBack, control.Definition[wire.SessionArgs, []wire.Unsent]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.stopAndTakeBack"),
			Run: func(ctx context.Context, _ control.Call, args wire.SessionArgs) ([]wire.Unsent, error) {
				return h.StopAndTakeBack(ctx, args.SessionID)
			},
		}),
		define(wire.TakeBack, control.Definition[wire.QueuedArgs, []wire.Unsent]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.agent.takeBack"),
			Run: func(ctx context.Context, _ control.Call, args wire.QueuedArgs) ([]wire.Unsent, error) {
				return h.TakeBack(ctx, args.SessionID, args.Seq)
			},
		}),
		define(wire.GetHistory, control.Definition[wire.SessionArgs, []string]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.session.getHistory"),
			Run: func(ctx context.Context, _ control.Call, args wire.SessionArgs) ([]string, error) {
				return h.History(ctx, args.SessionID)
			},
		}),
		define(wire.FindDeleted, control.Definition[wire.SessionsArgs, []string]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.session.findDeleted"),
			Run: func(_ context.Context, _ control.Call, args wire.SessionsArgs) ([]string, error) {
				return h.Deleted(strings.Fields(args.SessionIDs)), nil
			},
		}),
		define(wire.FindFiles, control.Definition[wire.FindArgs, []string]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.workspace.findFiles"),
			Run: func(ctx context.Context, _ control.Call, args wire.FindArgs) ([]string, error) {
				return h.FindFiles(ctx, args.SessionID, args.Query)
			},
		}),
		define(wire.AddImage, control.Definition[wire.AddImageArgs, transcript.Image]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.image.add"),
			Run: func(ctx context.Context, _ control.Call, args wire.AddImageArgs) (transcript.Image, error) {
				data, err := base64.StdEncoding.DecodeString(args.Data)
				if err != nil {
					return transcript.Image{}, &control.Error{Code: control.InvalidParams, Message: messages.Text("image.encoding")}
				}
				return h.AddImage(ctx, args.SessionID, data)
			},
		}),
		define(wire.DiscardImage, control.Definition[wire.ImageArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.image.discard"),
			Run: func(_ context.Context, _ control.Call, args wire.ImageArgs) (wire.None, error) {
				return wire.None{}, h.DiscardImage(args.SessionID, args.Image)
			},
		}),
		define(wire.GetImage, control.Definition[wire.ImageArgs, string]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.image.get"),
			Run: func(ctx context.Context, _ control.Call, args wire.ImageArgs) (string, error) {
				image, err := h.Image(ctx, args.SessionID, args.Image)
				return "data:" + image.Type + ";base64," + base64.StdEncoding.EncodeToString(image.Data), err
			},
		}),
	}
}
