//go:build !js

package host_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

var (
	registry      = proxy.Destination{Host: "registry.example", Port: 443}
	localRegistry = proxy.Destination{Host: "registry.example", Port: 443, Local: true}
	mirror        = proxy.Destination{Host: "mirror.example", Port: 443}
)

func numbered(n int) proxy.Destination { return proxy.Destination{Host: "many.example", Port: 1 + n} }

func (r *rig) reach(to proxy.Destination) <-chan bool {
	session := r.session
	return started(func() bool { return session.Reach(r.t.Context(), to) })
}

// newest returns the id of the last request that waits.
func (r *rig) newest() int {
	r.t.Helper()
	status, err := r.Status(r.id)
	if err != nil || len(status.RequestIDs) == 0 {
		r.t.Fatalf("nothing waits: %v", err)
	}
	return status.RequestIDs[len(status.RequestIDs)-1]
}

// switchTo starts a turn in a new session of a project.
func (r *rig) switchTo(dir string) {
	r.t.Helper()
	created, err := r.CreateSession(control.Call{Caller: control.User}, dir, "")
	r.must(err)
	r.id = created.ID
	r.prompt(control.User, "a")
}

func (r *rig) addProject(name string) string {
	r.t.Helper()
	dir, err := r.AddProject(r.folder(name))
	r.must(err)
	return dir
}

func TestAHostAsksOnceAndLastsForTheSession(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(plugin, "a")
		first, second := r.reach(registry), r.reach(registry)
		r.expectStatus("waiting [1]")
		r.must(r.answer(1, wire.Approve))
		r.expectAnswers("yes yes yes", first, second, r.reach(registry))
		r.expectTranscript("a registry.example:443:approved")
		r.expectAudit("agent network/reach OK #1 registry.example:443")

		r.crash()
		r.prompt(control.User, "b")
		r.expectAnswers("yes waiting", r.reach(registry), r.reach(proxy.Destination{Host: registry.Host, Port: 80}))
		r.switchTo(r.workspace)
		r.expectAnswers("waiting", r.reach(registry))
	})
}

func TestAnAnswerForTheInternetDoesNotCoverALocalAddress(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.reach(registry)
		r.must(r.AllowInProject(r.t.Context(), 1))
		local := r.reach(localRegistry)
		r.expectAnswers("waiting", local)
		for seq, want := range map[int]bool{1: false, 2: true} {
			if note := r.entry(seq).Note.In("en"); strings.Contains(note, "on this computer") != want {
				r.t.Errorf("note %d = %q", seq, note)
			}
		}
		r.must(r.answer(2, wire.Reject))
		r.expectAnswers("no yes", local, r.reach(registry))

		r.switchTo(r.addProject("other"))
		r.reach(localRegistry)
		r.must(r.answer(3, wire.Approve))
		r.expectAnswers("yes yes", r.reach(localRegistry), r.reach(registry))
	})
}

func TestAlwaysCoversOneProject(t *testing.T) {
	run(t, func(r *rig) {
		other := r.addProject("other")
		r.prompt(control.User, "a")
		sibling := r.reach(registry)
		r.switchTo(other)
		stranger := r.reach(registry)
		r.switchTo(r.workspace)
		own := r.reach(registry)
		r.must(r.AllowInProject(r.t.Context(), 3))
		r.expectAnswers("yes yes waiting", own, sibling, stranger)

		plain := r.ask()
		r.expect(r.AllowInProject(r.t.Context(), 4), control.InvalidParams)
		r.expectAnswers("waiting", plain)
		r.crash()
		r.switchTo(r.workspace)
		r.expectAnswers("yes", r.reach(registry))
	})
}

func TestARemovedProjectKeepsNoHosts(t *testing.T) {
	run(t, func(r *rig) {
		dir := r.addProject("other")
		r.switchTo(dir)
		r.reach(registry)
		r.must(r.AllowInProject(r.t.Context(), 1))
		r.must(r.DeleteSession(r.t.Context(), r.id))
		r.must(r.RemoveProject(dir))
		r.switchTo(r.addProject("other"))
		r.expectAnswers("waiting", r.reach(registry))
	})
}

func TestARejectionLastsForTheTurn(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		ctx, giveUp := context.WithCancel(r.t.Context())
		first := started(func() bool { return r.session.Reach(ctx, registry) })
		giveUp()
		r.expectAnswers("no", first)
		r.expectStatus("waiting [1]")
		r.must(r.answer(1, wire.Reject))
		r.expectAudit("agent network/reach PERMISSION_DENIED #1 registry.example:443")
		r.expectAnswers("no no", r.reach(registry), r.reach(registry))
		r.expectAudit()

		r.endTurn(nil)
		r.expectAnswers("no", r.reach(mirror))
		r.prompt(control.User, "b")
		again := r.reach(registry)
		r.must(r.configure(preset.ReadOnly))
		last := r.reach(registry)
		r.endTurn(nil)
		r.expectAnswers("no no", again, last)
		r.expectTranscript("a registry.example:443:rejected b registry.example:443:stopped notice registry.example:443:stopped")
	})
}

func TestAHostIsAllowedOnlyOnceThatIsStored(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		waiting := r.reach(registry)
		r.diskFull.Store(true)
		r.expect(r.answer(1, wire.Approve), control.StorageFailed)
		r.expect(r.AllowInProject(r.t.Context(), 1), control.StorageFailed)
		r.expectAnswers("waiting no no", waiting, r.reach(mirror), r.reach(mirror))
		r.expectTranscript("a registry.example:443:pending notice:failed")

		r.diskFull.Store(false)
		finish := r.duringSync(func() error { return r.Resolve(r.t.Context(), control.User, 1, wire.Approve) })
		r.expect(r.answer(1, wire.Reject), control.NotFound)
		r.expectAnswers("waiting", waiting)
		r.must(finish())
		r.expectAnswers("yes", waiting)
	})
}

func TestRemovingAHostDoesNotWaitForTheDisk(t *testing.T) {
	for session, allow := range []func(*rig) error{
		func(r *rig) error { return r.AllowInProject(r.t.Context(), r.newest()) },
		func(r *rig) error { return r.answer(r.newest(), wire.Approve) },
	} {
		run(t, func(r *rig) {
			remove := func(to proxy.Destination) error {
				return r.RemoveHost(r.t.Context(), wire.HostArgs{Path: r.workspace, Address: to.String(), Session: session})
			}
			r.prompt(control.User, "a")
			for _, to := range []proxy.Destination{registry, mirror} {
				r.reach(to)
				r.must(allow(r))
			}
			r.endTurn(nil)
			r.expectAnswers("yes yes", r.reach(registry), r.reach(mirror))

			finish := r.duringSync(func() error { return remove(registry) })
			r.expectAnswers("no yes", r.reach(registry), r.reach(mirror))
			r.must(finish())
			r.expect(remove(registry), control.NotFound)
			time.Sleep(time.Second) // so that no earlier change is left to cause a save

			r.diskFull.Store(true)
			r.expect(remove(mirror), control.StorageFailed)
			r.expectAnswers("no", r.reach(mirror))
			r.diskFull.Store(false)
			time.Sleep(time.Second)
			synctest.Wait()
			if r.crash(); len(r.AllowedHosts()) > 0 {
				r.t.Errorf("after a restart: %+v", r.AllowedHosts())
			}
		})
	}
}

func TestWaitingHostsAreBounded(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		for n := range limits.WaitingHosts {
			r.reach(numbered(n))
		}
		r.expectAnswers("no no waiting", r.reach(registry), r.reach(mirror), r.reach(numbered(0)))
		r.expectAudit("agent network/reach LIMIT_EXCEEDED #1 registry.example:443", "agent network/reach LIMIT_EXCEEDED #1 mirror.example:443")
		if s, _ := r.Session(r.id); s.Entries != 1+limits.WaitingHosts+1 {
			r.t.Errorf("%d entries; want one notice after the requests", s.Entries)
		}
		r.must(r.answer(1, wire.Reject))
		r.expectAnswers("waiting", r.reach(registry))
	})
}

func TestAllowedHostsAreBounded(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		for n := range limits.AllowedHosts {
			r.reach(numbered(n))
			r.must(r.AllowInProject(r.t.Context(), r.newest()))
		}
		for n := range limits.AllowedHosts {
			r.reach(numbered(limits.AllowedHosts + n))
			r.expect(r.AllowInProject(r.t.Context(), r.newest()), control.LimitExceeded)
			r.must(r.answer(r.newest(), wire.Approve))
		}
		r.expectAnswers("no yes", r.reach(registry), r.reach(numbered(0)))
	})
}

func TestAFloodOfRefusalsIsAuditedWithinBounds(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		var want []string
		for n := range 3 * limits.AuditedHosts {
			r.session.Refused(numbered(n))
			r.session.Refused(numbered(n))
			want = append(want, fmt.Sprint("agent network/reach PERMISSION_DENIED #1 ", numbered(n)))
		}
		r.reach(registry)
		r.must(r.answer(1, wire.Approve))
		r.expectAudit(append(want[:limits.AuditedHosts], "agent network/reach PERMISSION_DENIED #1", "agent network/reach OK #1 registry.example:443")...)

		r.endTurn(nil)
		r.prompt(control.User, "b")
		r.session.Refused(mirror)
		r.expectAudit("agent network/reach PERMISSION_DENIED #1 mirror.example:443")
	})
}
