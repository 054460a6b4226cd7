//go:build !js

package catalog

import (
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

func projectOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		control.Define(control.Definition[wire.None, host.Defaults]{
			ID: "project/get", Risk: control.Read, Description: messages.Text("op.project.get"),
			Run: func(context.Context, control.Call, wire.None) (host.Defaults, error) { return h.Defaults(), nil },
		}),
		define(wire.AddProject, control.Definition[wire.ProjectArgs, wire.AddedProject]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.project.add"),
			Run: func(_ context.Context, call control.Call, args wire.ProjectArgs) (wire.AddedProject, error) {
				path, err := h.AddProject(args.Path)
				if err == nil {
					call.About(audit.Subject{Project: host.ProjectID(path)})
				}
				return wire.AddedProject{Path: path}, err
			},
		}),
		define(wire.RemoveProject, control.Definition[wire.ProjectArgs, wire.None]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.project.remove"),
			Run: func(_ context.Context, _ control.Call, args wire.ProjectArgs) (wire.None, error) {
				return wire.None{}, h.RemoveProject(args.Path)
			},
		}),
		define(wire.StartSession, control.Definition[wire.ProjectArgs, wire.Summary]{
			UserOnly: true, Risk: control.Write, Description: messages.Text("op.project.startSession"),
			Run: func(_ context.Context, call control.Call, args wire.ProjectArgs) (wire.Summary, error) {
				return h.CreateSession(call, args.Path, "")
			},
		}),
		define(wire.ConfirmAgent, control.Definition[wire.AgentArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.project.confirmAgent"),
			Review: reviewAgent(h),
			Run: func(_ context.Context, _ control.Call, args wire.AgentArgs) (wire.None, error) {
				return wire.None{}, h.ConfirmAgent(args.SessionID, args.Agent)
			},
		}),
		define(wire.SetDefaultPreset, control.Definition[wire.DefaultArgs, wire.None]{
			Risk: control.Dangerous, Description: messages.Text("op.settings.setDefaultPreset"),
			Review: func(_ control.Caller, args wire.DefaultArgs) (control.Review, error) {
				now := h.Defaults().Preset
				return control.Review{FullAccess: args.Preset == preset.FullAccess, Facts: []ask.Fact{
					presetFact("fact.defaultNow", now),
					presetFact("fact.defaultNew", args.Preset),
				}, Subject: audit.Subject{From: string(now), Preset: string(args.Preset)}}, nil
			},
			Run: func(_ context.Context, _ control.Call, args wire.DefaultArgs) (wire.None, error) {
				return wire.None{}, h.SetDefaultPreset(args.Preset, args.Revision)
			},
		}),
	}
}
