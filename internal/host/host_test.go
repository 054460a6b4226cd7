//go:build !js

package host_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestOnlyANewStoreGetsASessionAndNumbersAreNotReused(t *testing.T) {
	run(t, func(r *rig) {
		r.expectPreset(preset.WorkspaceWrite)
		r.must(r.DeleteSession(r.t.Context(), r.id))
		r.crash()
		if sessions := r.Sessions(); len(sessions) != 0 {
			r.t.Fatalf("sessions = %v", sessions)
		}
		created, err := r.create(plugin)
		r.must(err)
		if s, _ := r.Session(created.ID); s.Number != 2 {
			r.t.Errorf("number = %d", s.Number)
		}
	})
}

func TestTheDefaultIsForLaterSessions(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.SetDefaultPreset(preset.ReadOnly, 1))
		r.expect(r.SetDefaultPreset(preset.FullAccess, 1), control.Conflict)
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
		if created, err := r.create(plugin); err != nil || created.Preset != preset.ReadOnly {
			r.t.Errorf("created %+v, %v", created, err)
		}
	})
}

// The gateway cleared these calls as mere writes, and then the preset rose.
func TestARiseAfterTheReviewIsCaught(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.SetDefaultPreset(preset.FullAccess, 0))
		_, err := r.create(plugin)
		r.expect(err, control.PermissionDenied)
		r.must(r.configure(preset.FullAccess))
		r.expect(r.send(plugin, r.id, "a"), control.PermissionDenied)
		r.expectTranscript("notice")
	})
}

func TestPromptsRunInOrderOneAtATime(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.prompt(plugin, "b")
		r.expectRan("a")
		r.expectTranscript("a b:pending")
		r.endTurn(errors.New("it broke"))
		r.expectRan("b")
		r.endTurn(nil)
		r.crash()
		r.expectTranscript("a notice:failed b")
		if entries, _ := r.Transcript(r.id, 0, 4); entries[0].Sender != "user" || entries[3].Sender != "plugin:p" {
			r.t.Errorf("entries = %+v", entries)
		}
	})
}

func TestStopEndsTheTurnAndItsQueue(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.prompt(control.User, "b")
		approved := r.ask()
		r.must(r.Stop(r.id))
		synctest.Wait()
		r.expectRan("a")
		r.expectTranscript("a ask:stopped notice b:stopped")
		if status, _ := r.Status(r.id); <-approved || status.Status != "idle" {
			r.t.Errorf("status = %+v", status)
		}
	})
}

func TestARiseDropsOthersPromptsAndLiftsOnlyTheUsersTurn(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.configure(preset.ReadOnly))
		r.prompt(plugin, "a")
		r.prompt(plugin, "b")
		r.prompt(control.MCP, "c")
		r.prompt(control.User, "d")
		r.must(r.configure(preset.FullAccess))
		r.expectTranscript("notice a b:stopped c:stopped d:pending notice")
		if got := r.session.Preset(); got != preset.ReadOnly {
			r.t.Errorf("the plugin's turn may use %s", got)
		}
		r.endTurn(nil)
		r.expectRan("a d")
		if got := r.session.Preset(); got != preset.FullAccess {
			r.t.Errorf("the user's turn may use %s", got)
		}
	})
}

func TestLoweringKeepsTheQueueAndBindsEveryTurn(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(plugin, "a")
		r.prompt(plugin, "b")
		r.must(r.configure(preset.ReadOnly))
		r.expectTranscript("a b:pending notice")
		if got := r.session.Preset(); got != preset.ReadOnly || r.told.Load() != 1 {
			r.t.Errorf("the turn may use %s, and the agent was told %d times", got, r.told.Load())
		}
		r.DropPrompts(plugin)
		r.expectTranscript("a b:stopped notice")
	})
}

func TestARequestIsAnsweredOnce(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		first, second, third := r.ask(), r.ask(), r.ask()
		if status, _ := r.Status(r.id); status.Status != "waiting" || len(status.RequestIDs) != 3 {
			r.t.Errorf("status = %+v", status)
		}
		r.must(r.answer(1, wire.Approve))
		r.must(r.answer(2, wire.Reject))
		r.expect(r.answer(2, wire.Approve), control.NotFound)
		r.must(r.configure(preset.ReadOnly))
		r.expect(r.answer(3, wire.Approve), control.NotFound)
		if !<-first || <-second || <-third {
			r.t.Error("an answer went astray")
		}
		r.expectTranscript("a ask:approved ask:rejected ask:stopped notice")

		r.crash()
		r.prompt(control.User, "b")
		r.ask()
		r.expect(r.answer(1, wire.Approve), control.NotFound)
		r.must(r.answer(4, wire.Approve))
	})
}

func TestACrashLeavesNothingRunning(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.prompt(control.User, "b")
		r.session.Append(transcript.Entry{Text: "out", Status: transcript.Running})
		r.must(r.session.SetResume("token"))
		r.ask()
		time.Sleep(time.Second)
		synctest.Wait()
		r.crash()
		r.expectTranscript("a b:stopped out:stopped ask:stopped notice:failed")
		r.expectRan("a")
		if r.prompt(control.User, "c"); r.session.Resume() != "token" {
			r.t.Error("the agent's token was lost")
		}
	})
}

func TestDeletingASessionEndsItsAgentForGood(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.session.Append(transcript.Entry{Text: "unsaved"})
		r.must(r.DeleteSession(r.t.Context(), r.id))
		synctest.Wait()
		r.session.Append(transcript.Entry{Text: "late"})
		r.expect(r.session.SetResume("late"), control.NotFound)
		r.close()
		r.open()
		if len(r.Sessions()) != 0 || r.stopped.Load() != 1 {
			r.t.Errorf("sessions = %v; the agent was closed %d times", r.Sessions(), r.stopped.Load())
		}
	})
}

func TestAFullDiskRefusesAllButALowering(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.diskFull.Store(true)
		_, createErr := r.create(control.User)
		_, renameErr := r.RenameSession(r.id, "x")
		for _, err := range []error{
			createErr, renameErr, r.DeleteSession(r.t.Context(), r.id), r.SetDefaultPreset(preset.ReadOnly, 0),
			r.send(control.User, r.id, "b"), r.configure(preset.FullAccess),
		} {
			r.expect(err, control.StorageFailed)
		}
		r.expectPreset(preset.WorkspaceWrite)
		if sessions := r.Sessions(); len(sessions) != 1 || sessions[0].Title != "a" || r.Defaults().Revision != 1 || <-r.ask() {
			r.t.Errorf("something changed: %v %v", sessions, r.Defaults())
		}

		r.expect(r.configure(preset.ReadOnly), control.StorageFailed)
		if r.session.Preset() != preset.ReadOnly || r.told.Load() != 1 {
			r.t.Error("the lowering did not reach the agent")
		}
		r.endTurn(nil)
		r.expectRan("a")
		r.close() // with room again
		r.open()
		r.expectPreset(preset.ReadOnly)
	})
}

func TestAStreamThatCannotBeSavedSaysSoOnce(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.diskFull.Store(true)
		for _, text := range []string{"x", "y"} {
			r.session.Append(transcript.Entry{Text: text})
			time.Sleep(time.Minute)
		}
		r.expectTranscript("a x notice:failed y")
	})
}

func TestAFloodOfPromptsLeavesRoomForTheUser(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "running")
		for _, sender := range []control.Caller{plugin, control.User} {
			for range limits.QueuedPrompts / 2 {
				r.prompt(sender, "queued")
			}
			r.expect(r.send(sender, r.id, "one more"), control.LimitExceeded)
		}
	})
}

func TestOnlySoManySessionsWorkAtOnce(t *testing.T) {
	run(t, func(r *rig) {
		for busy := range limits.BusySessions + 1 {
			created, err := r.create(plugin)
			r.must(err)
			if err := r.send(control.User, created.ID, "a"); (err != nil) != (busy == limits.BusySessions) {
				r.t.Fatalf("with %d busy: %v", busy, err)
			}
		}
	})
}
