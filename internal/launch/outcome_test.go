//go:build !js

package launch_test

import (
	"strconv"
	"testing"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestAChangeRunsOnceWhicheverOfItAndItsQueryComesFirst(t *testing.T) {
	r := start(t, small)
	later, before := r.newTab(), len(r.Sessions())
	create := func(once string) wire.Reply {
		request := wire.CreateSession.Call(wire.CreateArgs{})
		request.Once = once
		return r.Do(request)
	}
	query := func(once string, since wire.Mark) wire.Reply {
		return later.Do(wire.Request{Once: once, Outcome: &since})
	}

	made := hosttest.Result[wire.Summary](t, create("a"))
	for _, again := range []wire.Reply{query("a", r.Mark), create("a")} {
		if got := hosttest.Result[wire.Summary](t, again); got != made {
			t.Errorf("got %+v, want %+v", got, made)
		}
	}
	hosttest.Expect(t, query("b", r.Mark), wire.Unavailable)
	hosttest.Expect(t, create("b"), wire.Unavailable)
	if r.world(); len(r.Sessions()) != before+1 {
		t.Errorf("%d sessions became %d", before, len(r.Sessions()))
	}

	hosttest.Expect(t, query("c", wire.Mark{Run: "an earlier one"}), wire.Unknown)
	for i := range limits.Outcomes {
		query(strconv.Itoa(i), r.Mark)
	}
	hosttest.Expect(t, query("a", r.Mark), wire.Unknown)
}

func TestASignInIsOfNoUseOnAnotherConnection(t *testing.T) {
	r := start(t, small)
	origin, key := hosttest.SplitLink(r.link)
	overheard := hosttest.Dial(t, origin).Hello(release)
	if !overheard.Proves(r.Secret) || !overheard.Proves(key) || overheard.Proves("another") {
		t.Errorf("the host's proofs are %+v", overheard.Challenge)
	}
	for name, change := range map[string]func(*wire.Handshake){
		"nonce":     func(h *wire.Handshake) { h.Hello.Nonce += "x" },
		"challenge": func(h *wire.Handshake) { h.Challenge.Nonce += "x" },
		"origin":    func(h *wire.Handshake) { h.Origin += "0" },
		"age":       func(h *wire.Handshake) { h.Challenge.Age++ },
	} {
		other := overheard
		if change(&other); other.Proves(r.Secret) {
			t.Errorf("the proof holds for another %s", name)
		}
	}
	for _, offer := range []wire.SignIn{{Secret: overheard.Mask(r.Secret), Key: overheard.Mask(key)}, {Secret: r.Secret, Key: key}} {
		tab := hosttest.Dial(t, origin)
		tab.Do(wire.Request{Hello: &overheard.Hello})
		hosttest.Expect(t, tab.Do(wire.Request{SignIn: &offer}), wire.SignedOut)
	}
	hosttest.Expect(t, hosttest.Dial(t, origin).SignIn(release, wire.HashOf(r.Secret), ""), wire.SignedOut)
}
