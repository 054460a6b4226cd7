//go:build !js

package host_test

import (
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

func TestTheStateSaysWhoEnforcesThePreset(t *testing.T) {
	run(t, func(r *rig) {
		for of, want := range map[agent.Enforcement]wire.Enforcement{
			agent.Sandboxed: wire.Sandboxed, agent.Asking: wire.Asking, agent.OwnModes: wire.OwnModes, agent.Unenforced: wire.Unconfined,
		} {
			r.enforcement = of
			for name, want := range map[preset.Name]wire.Enforcement{preset.ReadOnly: want, preset.FullAccess: wire.Unconfined} {
				r.must(r.configure(name))
				if got := r.state(); got.Enforcement != want || got.Unconfirmed != (want == wire.OwnModes) {
					r.t.Errorf("%d under %s: %q, unconfirmed %t", of, name, got.Enforcement, got.Unconfirmed)
				}
			}
		}
	})
}

func TestOwnModesAreConfirmedForEachProjectAndAgent(t *testing.T) {
	run(t, func(r *rig) {
		r.enforcement = agent.OwnModes
		shown, known := r.state().Session.Agent.ID, agent.Spec{Args: []string{"known"}}.ID()
		r.expect(r.ConfirmAgent(r.id, known), control.Conflict)
		r.diskFull.Store(true)
		r.expect(r.ConfirmAgent(r.id, shown), control.StorageFailed)
		r.diskFull.Store(false)
		for _, sender := range []control.Caller{control.User, plugin, control.MCP} {
			r.expect(r.send(sender, r.id, "early"), control.PermissionDenied)
		}
		r.must(r.ConfirmAgent(r.id, shown))
		r.crash()
		r.switchTo(r.workspace)
		r.expectRan("a")

		otherAgent, err := r.create(control.User)
		r.must(err)
		r.must(r.SetAgent(otherAgent.ID, known))
		otherProject, err := r.CreateSession(control.Call{Caller: control.User}, r.addProject("other"), "")
		r.must(err)
		for _, s := range []wire.Summary{otherAgent, otherProject} {
			r.expect(r.send(control.User, s.ID, "early"), control.PermissionDenied)
		}
	})
}

func TestLeavingFullAccessRunsNothingUnconfirmed(t *testing.T) {
	run(t, func(r *rig) {
		r.enforcement = agent.OwnModes
		r.must(r.configure(preset.FullAccess))
		r.prompt(control.User, "a")
		r.prompt(control.User, "b")
		r.must(r.configure(preset.WorkspaceWrite))
		r.expectStatus("idle []")
		r.expectRan("a")
		r.expectTranscript("notice a notice b notice:failed")
	})
}
