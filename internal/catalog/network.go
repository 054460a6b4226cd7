//go:build !js

package catalog

import (
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
)

func networkOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		define(wire.ListHosts, control.Definition[wire.None, []wire.ProjectHosts]{
			UserOnly: true, Risk: control.Read, Description: messages.Text("op.network.listHosts"),
			Run: func(context.Context, control.Call, wire.None) ([]wire.ProjectHosts, error) {
				return h.AllowedHosts(), nil
			},
		}),
		define(wire.AllowInProject, control.Definition[wire.RequestArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.network.allowInProject"),
			Review: func(caller control.Caller, args wire.RequestArgs) (control.Review, error) {
				question, err := findQuestion(h, caller, args, wire.Approve)
				return control.Review{Subject: questionSubject(question)}, err
			},
			Run: func(ctx context.Context, _ control.Call, args wire.RequestArgs) (wire.None, error) {
				return wire.None{}, h.AllowInProject(ctx, args.RequestID)
			},
		}),
		define(wire.RemoveHost, control.Definition[wire.HostArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.network.removeHost"),
			Review: func(_ control.Caller, args wire.HostArgs) (control.Review, error) {
				// Only an address that is on the list is fit for the audit.
				if err := h.FindHost(args); err != nil {
					return control.Review{}, err
				}
				return control.Review{Protective: true, Subject: audit.Subject{Session: args.Session, Project: host.ProjectID(args.Path), Host: args.Address}}, nil
			},
			Run: func(ctx context.Context, _ control.Call, args wire.HostArgs) (wire.None, error) {
				return wire.None{}, h.RemoveHost(ctx, args)
			},
		}),
	}
}
