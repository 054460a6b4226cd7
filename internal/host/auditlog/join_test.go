//go:build !js

package auditlog

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/testkit/seeded"
)

func ended(start audit.Entry, outcome string) audit.Entry {
	start.Outcome = outcome
	return start
}

func outcomes(page audit.Page) (list []string) {
	for _, e := range page.Entries {
		list = append(list, e.Outcome)
	}
	return list
}

func TestALogWithNoCallIDsIsJoinedToo(t *testing.T) {
	l := open(t, t.TempDir())
	record(t, l,
		started, read, ended(started, audit.OK),
		started, ended(started, "STORAGE_FAILED"),
		started, read, ended(started, "CONFIRMATION_REQUIRED"), // the host crashed, and this is another call
	)
	want := []string{"CONFIRMATION_REQUIRED", audit.Started, "STORAGE_FAILED", audit.OK}
	if diff := cmp.Diff(want, outcomes(query(t, l, audit.Query{Joined: true, HideReads: true, Limit: 10}))); diff != "" {
		t.Error(diff)
	}
}

// However calls overlap, and whatever arrives between pages, each shows once as it stood.
func TestPagesHoldEachCallOnce(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		x, err := readIndex()
		must(t, err)
		var calls []audit.Entry // as each stands, oldest first
		now := time.Unix(0, 0).UTC()
		arrive := func() {
			for range rapid.IntRange(0, 12).Draw(rt, "lines") {
				now = now.Add(time.Second)
				line := started
				if i := rapid.IntRange(0, len(calls)).Draw(rt, "call"); i < len(calls) && calls[i].Outcome == audit.Started {
					calls[i].Outcome = rapid.SampledFrom([]string{audit.OK, "INTERNAL"}).Draw(rt, "outcome")
					line = calls[i]
					line.Time = now
				} else {
					line.Time, line.Call, line.Session = now, fmt.Sprint(len(calls)), rapid.IntRange(1, 2).Draw(rt, "session")
					calls = append(calls, line)
				}
				x.add(line)
			}
		}
		calls = append(calls, read)
		calls[0].Time = now
		x.add(calls[0])
		arrive()
		q := audit.Query{Joined: true, Limit: 2, Session: rapid.IntRange(0, 2).Draw(rt, "filter"), Outcome: rapid.SampledFrom([]string{"", audit.Started, audit.Refused}).Draw(rt, "of")}
		want := slices.DeleteFunc(slices.Clone(calls), func(e audit.Entry) bool { return !q.Matches(e) })
		slices.Reverse(want)
		got := []audit.Entry{}
		for page := x.query(q); len(page.Entries) > 0 && len(got) <= len(want); page = x.query(q) {
			got, q.Offset, q.AsOf = append(got, page.Entries...), q.Offset+q.Limit, page.AsOf
			arrive()
		}
		if diff := cmp.Diff(want, got); diff != "" {
			rt.Fatal(diff)
		}
	})
}
