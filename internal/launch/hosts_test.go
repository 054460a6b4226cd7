//go:build !js

package launch_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestHostsAreListedRemovedAndAudited(t *testing.T) {
	r := startChanged(t, func(settings *store.Settings, s *store.Session) {
		settings.Allowances = map[string]store.Allowance{s.Workspace: {Hosts: []store.Host{{Address: "a.example:443"}}}}
		s.Hosts = []store.Host{{Address: "db.example:5432", Local: true}}
	})
	dir, other := r.State.Session.Workspace, r.newTab()
	expectListed := func(want ...wire.ProjectHosts) {
		t.Helper()
		got := hosttest.Result[[]wire.ProjectHosts](t, r.Do(wire.ListHosts.Call(wire.None{})))
		if diff := cmp.Diff(append([]wire.ProjectHosts{}, want...), got); diff != "" {
			t.Error(diff)
		}
	}
	remove := func(address string, session int) wire.Reply {
		return r.Do(wire.RemoveHost.Call(wire.HostArgs{Path: dir, Address: address, Session: session}))
	}

	expectListed(wire.ProjectHosts{Path: dir, Hosts: []wire.AllowedHost{{Address: "a.example:443"}, {Address: "db.example:5432", Local: true, Session: 1}}})
	hosttest.Expect(t, remove("FREE TEXT", 1), control.NotFound)
	hosttest.Expect(t, remove("a.example:443", 0), "")
	hosttest.Expect(t, remove("db.example:5432", 1), "")
	expectListed()
	other.Until("the other tab to hear", func() bool { return other.State.HostsRevision > 0 })

	var got []string
	for _, e := range hosttest.Result[audit.Page](t, r.Do(wire.Request{Audit: &audit.Query{Limit: 10}})).Entries {
		got = append(got, fmt.Sprint(e.Operation, " ", e.Outcome, " {", e.Session, " ", e.Host, e.Answer, "}"))
	}
	if diff := cmp.Diff([]string{
		"network/removeHost OK {1 db.example:5432}", "network/removeHost STARTED {1 db.example:5432}",
		"network/removeHost OK {0 a.example:443}", "network/removeHost STARTED {0 a.example:443}",
		"network/removeHost NOT_FOUND {0 }",
	}, got); diff != "" {
		t.Error(diff)
	}
}
