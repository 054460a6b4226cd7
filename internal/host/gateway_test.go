//go:build !js

package host_test

import (
	"testing"
	"testing/synctest"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/catalog"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// invoke makes a confirmed call through the real catalog.
func (r *rig) invoke(caller control.Caller, request wire.Request) error {
	defer synctest.Wait()
	gateway := control.NewGateway(control.Config{Catalog: catalog.New(r.Host), Audit: &r.audit})
	_, err := gateway.Invoke(r.t.Context(), caller, control.Request{Operation: request.Invoke.Operation, Args: request.Invoke.Args, Confirm: true})
	return err
}

func TestMCPApprovesAHostOnlyForTheSessionAndNoPreset(t *testing.T) {
	run(t, func(r *rig) {
		approve := func(id int) wire.Request {
			return wire.Resolve.Call(wire.ResolveArgs{RequestID: id, Decision: wire.Approve})
		}
		r.must(r.configure(preset.ReadOnly))
		r.prompt(control.User, "a")
		reached, edit := r.reach(registry), r.askToWrite()
		r.expect(r.invoke(control.MCP, wire.AllowInProject.Call(wire.RequestArgs{RequestID: 1, SessionID: r.id})), control.NotFound)
		r.expect(r.invoke(control.MCP, approve(2)), control.PermissionDenied)
		r.expectAnswers("waiting waiting", reached, edit)
		r.expectAudit("mcp network/allowInProject NOT_FOUND #0", "mcp tool/resolvePermission PERMISSION_DENIED #0")

		r.must(r.invoke(control.MCP, approve(1)))
		r.expectAnswers("yes", reached)
		if hosts := r.AllowedHosts()[0].Hosts; len(hosts) != 1 || hosts[0].Session != 1 {
			r.t.Errorf("hosts = %+v", hosts)
		}
	})
}

func TestOnlyRemovingAHostGoesAheadUnaudited(t *testing.T) {
	run(t, func(r *rig) {
		always := wire.AllowInProject.Call(wire.RequestArgs{RequestID: 1, SessionID: r.id})
		r.prompt(control.User, "a")
		reached := r.reach(registry)
		r.audit.full.Store(true)
		r.expect(r.invoke(control.User, always), control.StorageFailed)
		r.audit.full.Store(false)
		r.must(r.invoke(control.User, always))
		r.expectAnswers("yes", reached)
		if first := r.audit.take()[0]; first != "user network/allowInProject STARTED #1 registry.example:443" {
			r.t.Errorf("the first line is %q", first)
		}

		r.audit.full.Store(true)
		r.must(r.invoke(control.User, wire.RemoveHost.Call(wire.HostArgs{Path: r.workspace, Address: registry.String()})))
		r.expectAnswers("waiting", r.reach(registry))
	})
}
