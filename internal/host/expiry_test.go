//go:build !js

package host_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/host/clock"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// fakeClock runs with the bubble's, apart from its jumps, which no timer notices.
type fakeClock struct {
	mu           sync.Mutex
	wall, uptime time.Duration
	boots, reads int
}

func (c *fakeClock) now() clock.Reading {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reads++
	now := time.Now()
	return clock.Reading{Wall: now.Add(c.wall).UTC(), Uptime: time.Duration(now.UnixNano()) + c.uptime, Boot: fmt.Sprint(c.boots)}
}

func (c *fakeClock) jump(wall, uptime time.Duration, boots int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wall, c.uptime, c.boots = c.wall+wall, c.uptime+uptime, c.boots+boots
}

func (c *fakeClock) suspend(d time.Duration) { c.jump(d, d, 0) }
func (c *fakeClock) set(by time.Duration)    { c.jump(by, 0, 0) }
func (c *fakeClock) reboot()                 { c.jump(0, 0, 1) }

func (c *fakeClock) takeReads() (reads int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reads, c.reads = c.reads, 0
	return reads
}

// pass lets time go by in the bubble, which takes none outside it.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) fullAccess(d preset.Duration) error {
	defer synctest.Wait()
	_, err := r.ConfigureSession(r.t.Context(), control.User, r.id, preset.FullAccess, d)
	return err
}

// restart has something happen while the host is down.
func (r *rig) restart(meanwhile func()) {
	r.close()
	meanwhile()
	r.open()
	synctest.Wait()
}

// expectEndsIn also checks that it does not end sooner.
func (r *rig) expectEndsIn(left time.Duration, returnsTo preset.Name) {
	r.t.Helper()
	s, err := r.Session(r.id)
	if want := r.clock.now().Wall.Add(left); err != nil || !s.EndsAt.Equal(want) || s.ReturnsTo != returnsTo {
		r.t.Errorf("it returns to %q at %v (%v), want %q at %v", s.ReturnsTo, s.EndsAt, err, returnsTo, want)
	}
	pass(left - time.Millisecond)
	r.expectPreset(preset.FullAccess)
	pass(time.Millisecond)
	r.expectPreset(returnsTo)
}

func (r *rig) expectNotices(want ...string) {
	r.t.Helper()
	entries, err := r.Transcript(r.id, 0, 100)
	r.must(err)
	var got []string
	for _, e := range entries {
		if e.Kind == transcript.Notice {
			got = append(got, e.Note.In("en"))
		}
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		r.t.Errorf("notices:\n%s\nwant:\n%s", got, want)
	}
}

func (r *rig) expectEnded(reason string) {
	r.t.Helper()
	r.expectAudit("host session/configure STARTED #1 "+reason, "host session/configure OK #1 "+reason)
}

func TestFullAccessEndsOnTimeAndSaysWhy(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess("90s"))
		r.prompt(control.User, "work")
		r.expectEndsIn(90*time.Second, preset.WorkspaceWrite)
		if r.told.Load() != 1 {
			r.t.Error("the agent was not told")
		}
		r.expectEnded("time-up")
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
		r.expectNotices(
			"You changed the preset from Workspace Write to Full access. After 90 seconds, the session returns to Workspace Write.",
			"Full access ended because its time was up. The session is back in Workspace Write.",
			"Interlock stopped during this turn, so the agent did not finish. Send a message to have it go on.",
		)
	})
}

func TestOneTurnIsTheRunningOneOrElseTheNext(t *testing.T) {
	for name, begin := range map[string]func(*rig){
		"running": func(r *rig) { r.prompt(control.User, "first"); r.must(r.fullAccess(preset.ThisTurn)) },
		"next":    func(r *rig) { r.must(r.fullAccess(preset.ThisTurn)); pass(time.Hour); r.prompt(control.User, "first") },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				begin(r)
				r.prompt(control.User, "queued")
				r.expectPreset(preset.FullAccess)
				r.endTurn(nil)
				r.expectBegan("queued", preset.WorkspaceWrite)
				r.expectEnded("turn-over")
			})
		})
	}
}

func TestStoppingTheTurnEndsItsFullAccessButExtendingOutlastsIt(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess(preset.ThisTurn))
		r.prompt(control.User, "stopped")
		r.must(r.Stop(r.id))
		synctest.Wait()
		r.expectPreset(preset.WorkspaceWrite)

		r.must(r.fullAccess(preset.ThisTurn))
		r.prompt(control.User, "extended")
		r.must(r.fullAccess("1m"))
		r.endTurn(nil)
		r.expectEndsIn(time.Minute, preset.WorkspaceWrite)
	})
}

func TestALateTimerLetsNothingBeginInFullAccess(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess("15m"))
		r.prompt(control.User, "first")
		r.prompt(control.User, "queued")
		r.clock.suspend(time.Hour)
		r.endTurn(nil)
		r.expectBegan("queued", preset.WorkspaceWrite)

		r.must(r.fullAccess("15m"))
		r.clock.suspend(time.Hour)
		if got := r.session.Preset(); got != preset.WorkspaceWrite {
			r.t.Errorf("the agent is told %q", got)
		}
	})
	run(t, func(r *rig) {
		r.enforcement = agent.OwnModes // so that only Full access admits a prompt
		r.must(r.fullAccess("15m"))
		r.clock.suspend(time.Hour)
		r.expect(r.send(control.User, r.id, "late"), control.PermissionDenied)
	})
	run(t, func(r *rig) {
		r.enforcement = agent.OwnModes
		r.must(r.fullAccess("15m"))
		r.prompt(control.User, "first")
		r.prompt(control.User, "queued")
		r.clock.suspend(time.Hour)
		r.endTurn(nil)
		r.expectRan("first")
		r.expectTranscript("notice first notice queued notice:failed")
	})
}

func TestNoTrickOfTheClocksExtendsIt(t *testing.T) {
	const given = 15 * time.Minute
	for name, test := range map[string]struct {
		happens func(*rig)
		left    time.Duration
		reason  string
	}{
		"a short sleep":           {func(r *rig) { r.clock.suspend(5 * time.Minute) }, 10 * time.Minute, "time-up"},
		"a long sleep":            {func(r *rig) { r.clock.suspend(time.Hour) }, 0, "time-up"},
		"a sleep outside uptime":  {func(r *rig) { r.clock.set(time.Hour) }, 0, "time-up"},
		"that, then set back":     {func(r *rig) { r.clock.set(5 * time.Minute); pass(time.Second); r.clock.set(-time.Hour) }, 10*time.Minute - time.Second, "time-up"},
		"set back, then that":     {func(r *rig) { r.clock.set(-2 * time.Hour); pass(time.Second); r.clock.set(time.Hour) }, 0, "time-up"},
		"set back":                {func(r *rig) { r.clock.set(-time.Hour) }, given, "time-up"},
		"set back in sleep":       {func(r *rig) { r.clock.suspend(time.Hour); r.clock.set(-time.Hour) }, 0, "time-up"},
		"a crash":                 {(*rig).crash, given, "time-up"},
		"down briefly":            {func(r *rig) { r.restart(func() { pass(time.Minute) }) }, 14 * time.Minute, "time-up"},
		"down for long":           {func(r *rig) { r.restart(func() { pass(time.Hour) }) }, 0, "time-up"},
		"set back while down":     {func(r *rig) { r.restart(func() { pass(time.Hour); r.clock.set(-time.Hour) }) }, 0, "time-up"},
		"a reboot":                {func(r *rig) { r.restart(r.clock.reboot) }, 0, "restarted"},
		"uptime that has dropped": {func(r *rig) { r.restart(func() { r.clock.jump(0, -time.Hour, 0) }) }, 0, "restarted"},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				r.must(r.fullAccess("15m"))
				test.happens(r)
				pass(time.Second)
				if test.left > 0 {
					snapshot, err := r.Look(wire.View{}, &host.Cursor{})
					if left := time.Until(snapshot.Ends); err != nil || left != test.left-time.Second {
						r.t.Errorf("tabs are told that %v is left (%v)", left, err)
					}
					r.expectEndsIn(test.left-time.Second, preset.WorkspaceWrite)
				}
				r.expectPreset(preset.WorkspaceWrite)
				r.expectEnded(test.reason)
			})
		})
	}
}

func TestOneTurnDoesNotOutliveTheHost(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess(preset.ThisTurn))
		r.prompt(control.User, "cut short")
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
	})
}

func TestItEndsOnAFullDiskAndCanBeShortenedButNotExtended(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess("1h"))
		r.diskFull.Store(true)
		r.audit.full.Store(true)
		r.expect(r.fullAccess("2h"), control.StorageFailed)
		r.expect(r.fullAccess(preset.UntilChanged), control.StorageFailed)
		r.expectEndsIn(time.Hour, preset.WorkspaceWrite)
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
		synctest.Wait()

		r.must(r.fullAccess(preset.UntilChanged))
		r.diskFull.Store(true)
		r.expect(r.fullAccess("1h"), control.StorageFailed)
		r.expect(r.fullAccess("1m"), control.StorageFailed)
		r.expectEndsIn(time.Minute, preset.WorkspaceWrite)
	})
}

func TestAnExtensionThatIsOvertakenByTheEndIsRefused(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess("1m"))
		r.prompt(control.User, "work")
		finish := r.duringSync(func() error {
			_, err := r.ConfigureSession(r.t.Context(), control.User, r.id, preset.FullAccess, "1h")
			return err
		})
		r.clock.suspend(time.Minute)
		if got := r.session.Preset(); got != preset.WorkspaceWrite {
			r.t.Errorf("while the disk is slow, the agent is told %q", got)
		}
		r.expect(finish(), control.Conflict)
		synctest.Wait()
		r.crash()
		r.expectPreset(preset.WorkspaceWrite)
	})
}

func TestASessionThatBeganInFullAccessReturnsToReadOnly(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.SetDefaultPreset(preset.FullAccess, 0))
		created, err := r.create(control.User)
		r.must(err)
		r.id = created.ID
		r.must(r.fullAccess("1m"))
		r.expectEndsIn(time.Minute, preset.ReadOnly)
	})
}

func TestOnlyADeadlineWakesTheHost(t *testing.T) {
	for name, after := range map[string]func(*rig){
		"it ended":         func(*rig) { pass(time.Minute) },
		"it was lowered":   func(r *rig) { r.must(r.configure(preset.ReadOnly)) },
		"it now lasts":     func(r *rig) { r.must(r.fullAccess(preset.UntilChanged)) },
		"it awaits a turn": func(r *rig) { r.must(r.fullAccess(preset.ThisTurn)) },
		"it was deleted":   func(r *rig) { r.must(r.DeleteSession(r.t.Context(), r.id)) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				r.must(r.fullAccess("1m"))
				after(r)
				r.clock.takeReads()
				pass(time.Hour)
				if reads := r.clock.takeReads(); reads > 0 || r.Timers() > 0 {
					r.t.Errorf("the host read the clock %d times, and has %d timers", reads, r.Timers())
				}
			})
		})
	}
}

func TestTabsHearOfAJumpButNotOfEachSecond(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.fullAccess("1h"))
		tab, stop := r.hub.Watch()
		defer stop()
		if pass(time.Minute); len(tab.Urgent)+len(tab.Streamed) > 0 {
			r.t.Error("a tab was woken while nothing changed")
		}
		r.clock.suspend(time.Minute)
		if pass(time.Second); len(tab.Urgent) == 0 {
			r.t.Error("a tab was not told of the sleep")
		}
	})
}

func TestChangesOfPresetNameTheirCallerAndLeaveASessionEmpty(t *testing.T) {
	run(t, func(r *rig) {
		for _, change := range []struct {
			caller   control.Caller
			name     preset.Name
			duration preset.Duration
		}{{control.MCP, preset.ReadOnly, ""}, {control.User, preset.ReadOnly, ""}, {plugin, preset.FullAccess, "turn"}, {control.User, preset.FullAccess, ""}} {
			_, err := r.ConfigureSession(r.t.Context(), change.caller, r.id, change.name, change.duration)
			r.must(err)
		}
		r.crash()
		r.expectNotices(
			"An MCP client changed the preset from Workspace Write to Read Only.",
			"Plugin p changed the preset from Read Only to Full access. After one turn, the session returns to Read Only.",
			"You changed how long Full access lasts. It now stays until it is changed.",
		)
		known := r.Known()[1].ID()
		r.must(r.SetAgent(r.id, known))

		// The record is stored, and the notice that it counts is lost.
		r.onlyReserve.Store(true)
		r.must(r.configure(preset.ReadOnly))
		r.crash()
		r.onlyReserve.Store(false)
		r.must(r.SetAgent(r.id, known))
		r.prompt(control.User, "begin")
		r.expect(r.SetAgent(r.id, known), control.Conflict)
	})
}

// accessModel is what a session's preset should be. It counts only time that has
// really passed, whatever the clocks say.
type accessModel struct {
	preset, before preset.Name
	duration       preset.Duration
	left           time.Duration
	working        bool
}

func (m *accessModel) set(name preset.Name, d preset.Duration) {
	if m.preset != preset.FullAccess {
		m.before = m.preset
	}
	m.preset, m.duration, m.left = name, d, d.Length()
}

func (m *accessModel) endIf(ends bool) {
	if ends {
		m.set(m.before, preset.UntilChanged)
	}
}

func (m *accessModel) elapse(d time.Duration) {
	m.left -= d
	m.endIf(m.duration.Length() > 0 && m.left <= 0)
}

func TestThePresetFollowsItsModel(t *testing.T) {
	type step func(r *rig, m *accessModel, d time.Duration)
	configure := func(name preset.Name, duration preset.Duration) step {
		return func(r *rig, m *accessModel, _ time.Duration) {
			_, err := r.ConfigureSession(r.t.Context(), control.User, r.id, name, duration)
			r.must(err)
			m.set(name, duration)
		}
	}
	down := func(rebooted bool) step {
		return func(r *rig, m *accessModel, d time.Duration) {
			r.restart(func() {
				if pass(d); rebooted {
					r.clock.reboot()
				}
			})
			m.elapse(d)
			m.endIf(m.duration == preset.ThisTurn || rebooted && m.duration != preset.UntilChanged)
			m.working = false
		}
	}
	steps := []step{
		configure(preset.ReadOnly, ""), configure(preset.WorkspaceWrite, ""), configure(preset.FullAccess, ""),
		configure(preset.FullAccess, preset.ThisTurn), configure(preset.FullAccess, "30s"), configure(preset.FullAccess, "2m"),
		down(false), down(true),
		func(_ *rig, m *accessModel, d time.Duration) { pass(d); m.elapse(d) },
		func(r *rig, m *accessModel, d time.Duration) {
			r.clock.suspend(d)
			pass(time.Second)
			m.elapse(d + time.Second)
		},
		func(r *rig, _ *accessModel, d time.Duration) { r.clock.set(-d) },
		func(r *rig, m *accessModel, _ time.Duration) {
			if m.working = !m.working; m.working {
				r.prompt(control.User, "turn")
				r.expectBegan("turn", m.preset)
				return
			}
			r.endTurn(nil)
			m.endIf(m.duration == preset.ThisTurn)
		},
	}
	seeded.Check(t, func(rt *rapid.T) {
		kinds := rapid.SliceOfN(rapid.IntRange(0, len(steps)-1), 12, 24).Draw(rt, "steps")
		seconds := rapid.SliceOfN(rapid.IntRange(1, 100), len(kinds), len(kinds)).Draw(rt, "seconds")
		var failure string
		run(t, func(r *rig) {
			m := accessModel{preset: preset.WorkspaceWrite}
			for i, kind := range kinds {
				steps[kind](r, &m, time.Duration(seconds[i])*time.Second)
				synctest.Wait()
				if s, _ := r.Session(r.id); s.Preset != m.preset || s.Duration != m.duration {
					failure = fmt.Sprintf("after step %d the session is %+v, want %+v", i, s.Summary, m)
					return
				}
			}
		})
		if failure != "" {
			rt.Fatal(failure)
		}
	})
}
