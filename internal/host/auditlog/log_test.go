//go:build !js

package auditlog

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

var (
	read    = audit.Entry{Caller: "plugin:a", Operation: "session/list", Risk: "read", Outcome: audit.OK}
	refused = audit.Entry{Caller: "plugin:a", Operation: "session/delete", Risk: "dangerous", Outcome: "CONFIRMATION_REQUIRED"}
	denied  = audit.Entry{Caller: "plugin:a", Operation: "session/delete", Risk: "dangerous", Outcome: "PERMISSION_DENIED"}
	started = audit.Entry{Caller: "mcp", Operation: "session/delete", Risk: "dangerous", Outcome: audit.Started}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Log {
	t.Helper()
	l, err := Open(dir, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, l.Close()) })
	return l
}

// record returns the entries with their times, newest first.
func record(t testing.TB, l *Log, entries ...audit.Entry) []audit.Entry {
	t.Helper()
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Time = time.Now().UTC().Round(0)
		must(t, l.Record(entries[i]))
	}
	slices.Reverse(entries)
	return entries
}

func query(t testing.TB, l *Log, q audit.Query) audit.Page {
	t.Helper()
	page, err := l.Query(q)
	must(t, err)
	return page
}

func expect(t *testing.T, l *Log, q audit.Query, want ...audit.Entry) {
	t.Helper()
	q.Limit = 100
	if diff := cmp.Diff(want, query(t, l, q).Entries); diff != "" {
		t.Errorf("%+v (-want +got):\n%s", q, diff)
	}
}

func TestALineIsTheFiveFields(t *testing.T) {
	dir, entry := t.TempDir(), started
	entry.Time = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)
	must(t, open(t, dir).Record(entry))
	got, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	if want := `{"time":"2027-01-02T03:04:05Z","caller":"mcp","operation":"session/delete","risk":"dangerous","outcome":"STARTED"}` + "\n"; string(got) != want {
		t.Errorf("line = %s", got)
	}
}

func TestQueries(t *testing.T) {
	l := open(t, t.TempDir())
	all := record(t, l, read, refused)
	expect(t, l, audit.Query{}, all...)
	all = append(record(t, l, started, denied), all...)

	expect(t, l, audit.Query{Offset: 1}, all[1:]...)
	expect(t, l, audit.Query{Caller: "mcp"}, all[1])
	expect(t, l, audit.Query{Risk: "read"}, all[3])
	expect(t, l, audit.Query{Outcome: audit.Refused}, all[0], all[2])
	expect(t, l, audit.Query{Caller: "plugin:a", Risk: "dangerous", Outcome: "PERMISSION_DENIED"}, all[0])
	want := audit.Page{Entries: all[:1], Total: 3, AsOf: all[0].Time, Callers: []string{"mcp", "plugin:a"}}
	if diff := cmp.Diff(want, query(t, l, audit.Query{Risk: "dangerous", Limit: 1})); diff != "" {
		t.Error(diff)
	}
}

func TestAHalfWrittenLineHarmsNothing(t *testing.T) {
	for _, tail := range []string{`{"time":"2027-01-02T03:04:05Z","caller":"plugin:a","opera`, strings.Repeat("\x00", 200_000)} {
		dir := t.TempDir()
		first := open(t, dir)
		before := record(t, first, read)
		_, err := first.file.WriteString(tail)
		must(t, err)

		second := open(t, dir)
		expect(t, second, audit.Query{}, append(record(t, second, started), before...)...)
	}
}

func small(l *Log) *Log {
	l.fileBytes, l.keptAlike = 4<<10, 10
	return l
}

func TestAFloodPushesOutOnlyItself(t *testing.T) {
	dir := t.TempDir()
	l := small(open(t, dir))
	kept := record(t, l, started, denied)
	record(t, l, slices.Repeat([]audit.Entry{read, refused}, 300)...)

	for _, l := range []*Log{l, open(t, dir)} {
		expect(t, l, audit.Query{Outcome: denied.Outcome}, kept[0])
		expect(t, l, audit.Query{Outcome: started.Outcome}, kept[1])
		if total := query(t, l, audit.Query{}).Total; total > 100 {
			t.Errorf("%d entries are left: the log does not rotate", total)
		}
	}
}

func TestManySubjectsAreOneKind(t *testing.T) {
	dir := t.TempDir()
	l := small(open(t, dir))
	about := func(entry audit.Entry, n int) audit.Entry {
		entry.Subject = audit.Subject{Session: n, Host: fmt.Sprintf("h%d.example:443", n)}
		return entry
	}
	kept := record(t, l, about(started, 1), about(started, 2), about(started, 1))
	for n := range 600 {
		record(t, l, about(denied, n))
	}
	for _, l := range []*Log{l, open(t, dir)} {
		expect(t, l, audit.Query{Outcome: audit.Started}, kept...)
		page := query(t, l, audit.Query{Limit: 1})
		if page.Total > 100 || page.Entries[0].Subject != about(denied, 599).Subject || len(l.index.kinds.values) != 2 {
			t.Errorf("page = %+v, of %d kinds", page, len(l.index.kinds.values))
		}
	}
}

func TestACrashInRotationLosesAndRepeatsNothing(t *testing.T) {
	for _, previousRemoved := range []bool{false, true} {
		dir := t.TempDir()
		l := open(t, dir)
		want := record(t, l, started)
		must(t, l.rotate())
		want = append(record(t, l, denied), want...)
		must(t, l.draftKept())
		if previousRemoved {
			must(t, os.Remove(l.path(previousName)))
		}

		l = open(t, dir)
		for range 3 {
			expect(t, l, audit.Query{}, want...)
			must(t, l.rotate())
		}
	}
}

func TestAFailureIsReportedAndPasses(t *testing.T) {
	l := open(t, t.TempDir())
	must(t, l.file.Close())
	if l.Record(started) == nil {
		t.Fatal("a failed write was not reported")
	}
	expect(t, l, audit.Query{}, record(t, l, read)...)
}

// The quick way to read a line must agree with encoding/json.
func FuzzLine(f *testing.F) {
	const line = `{"time":"2027-01-02T03:04:05.5Z","caller":"mcp","operation":"a/b","risk":"read","outcome":"OK"}`
	f.Add(line, line)
	about := strings.Replace(line, `}`, `,"session":3,"host":"a.example:443"}`, 1)
	f.Add(about, about)
	f.Add(line, strings.Replace(line, "05.5Z", "06+01:00", 1))
	f.Add(line[:40], `{"caller":"user"}`)
	twice := strings.Replace(line, `}`, `,"time":"2027-01-02T03:04:05.5Z"}`, 1)
	f.Add(twice, strings.Replace(twice, "05.5Z", "06Z", 1))
	f.Fuzz(func(t *testing.T, first, second string) {
		x, err := readIndex()
		must(t, err)
		var got, want []audit.Entry
		for _, line := range []string{first, second} {
			x.addLine([]byte(line))
			var entry audit.Entry
			if json.Unmarshal([]byte(line), &entry) == nil && entry.Caller != "" {
				entry.Time = time.Unix(0, entry.Time.UnixNano())
				want = append(want, entry)
			}
		}
		for i := range x.rows {
			got = append(got, x.entry(i))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

// BenchmarkGatewayRead is all that the gateway and its audit add to a plugin's
// read call: parsing, the checks, encoding the result and writing the line.
func BenchmarkGatewayRead(b *testing.B) {
	type args struct {
		SessionID string `json:"sessionId"`
	}
	gateway := control.NewGateway(control.Config{Audit: open(b, b.TempDir()), Catalog: []control.Operation{
		control.Define(control.Definition[args, args]{
			ID: "session/get", Risk: control.Read, Description: locales.Plain("Echo."),
			Run: func(_ context.Context, _ control.Call, a args) (args, error) { return a, nil },
		}),
	}})
	must(b, gateway.Grant("tidy"))
	body := []byte(`{"operation":"session/get","args":{"sessionId":"abcdefgh23456789"}}`)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := gateway.Invoke(b.Context(), control.Plugin("tidy"), control.ParseRequest(body)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkQuery100000(b *testing.B) {
	l := open(b, b.TempDir())
	record(b, l, slices.Repeat([]audit.Entry{read, refused}, 50_000)...)
	for name, cold := range map[string]bool{"first": true, "later": false} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if cold {
					l.index = nil
				}
				query(b, l, audit.Query{Risk: "dangerous", Offset: 25_000, Limit: 50})
			}
		})
	}
}
