//go:build !js

package host_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestWhatAFullDiskRefusedIsSavedOnceThereIsRoom(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.configure(preset.FullAccess))
		r.prompt(control.User, "a")
		r.diskFull.Store(true)
		r.session.Append(transcript.Entry{Text: "x"})
		r.expect(r.configure(preset.ReadOnly), control.StorageFailed)
		time.Sleep(time.Hour)
		r.diskFull.Store(false)
		time.Sleep(time.Second)
		synctest.Wait()
		r.crash()
		r.expectPreset(preset.ReadOnly)
		r.expectTranscript("notice a x notice notice:failed notice:failed")
	})
}

// lower returns once the lowering waits for the disk, with its result to come.
func (r *rig) lower(name preset.Name) <-chan error {
	placed, result := make(chan struct{}), make(chan error, 1)
	go func() {
		_, err := r.ConfigureSession(host.OnPlaced(r.t.Context(), func() { close(placed) }), control.User, r.id, name, "")
		result <- err
	}()
	<-placed
	return result
}

func TestLoweringDoesNotWaitForAnotherSessionsSync(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.configure(preset.FullAccess))
		r.prompt(control.User, "a")
		finish := r.duringSync(func() error { _, err := r.create(control.User); return err })
		stored := r.lower(preset.ReadOnly)
		if r.session.Preset() != preset.ReadOnly || r.told.Load() != 1 {
			r.t.Error("the agent still has Full access")
		}
		r.must(finish())
		r.must(<-stored)
		r.crash()
		r.expectPreset(preset.ReadOnly)
	})
}

func TestALoweringOutlastsARaiseThatItOvertook(t *testing.T) {
	run(t, func(r *rig) {
		finish := r.duringSync(func() error {
			_, err := r.ConfigureSession(r.t.Context(), control.User, r.id, preset.FullAccess, "")
			return err
		})
		stored := r.lower(preset.ReadOnly)
		r.expect(finish(), control.Conflict)
		r.must(<-stored)
		r.expectPreset(preset.ReadOnly)
		r.crash()
		r.expectPreset(preset.ReadOnly)
	})
}

func TestAPromptThatIsBeingSyncedCanBeStopped(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"Stop":         func(r *rig) { r.must(r.Stop(r.id)) },
		"a revocation": func(r *rig) { r.DropPrompts(plugin) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				finish := r.duringSync(func() error { return r.send(plugin, r.id, "a") })
				r.expectRan("")
				stop(r)
				r.must(finish())
				synctest.Wait()
				r.expectRan("")
				r.expectTranscript("a:stopped")
				r.prompt(control.User, "b")
				r.expectRan("b")
			})
		})
	}
}

// The revocation finds nothing in the queue, since the call has yet to reach it.
func TestAPromptRevokedAfterTheGatewayIsRefused(t *testing.T) {
	run(t, func(r *rig) {
		var gateway *control.Gateway
		gateway = control.NewGateway(control.Config{Catalog: []control.Operation{control.Define(control.Definition[struct{}, struct{}]{
			ID: "agent/prompt", Risk: control.Write, Description: locales.Plain("Prompt."),
			Run: func(ctx context.Context, call control.Call, _ struct{}) (struct{}, error) {
				gateway.Revoke("p")
				r.DropPrompts(plugin)
				return struct{}{}, r.Prompt(ctx, call, r.id, "a")
			},
		})}})
		r.must(gateway.Grant("p"))
		_, err := gateway.Invoke(r.t.Context(), plugin, control.Request{Operation: "agent/prompt"})
		r.expect(err, control.PermissionDenied)
		r.expectTranscript("")
	})
}
