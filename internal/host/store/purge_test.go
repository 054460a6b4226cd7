//go:build !js

package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/transcript"
)

func markerOf(session int) string { return fmt.Sprintf("(m%d)", session) }

// traces counts a session's markers in the folder, and the folder's bytes.
func traces(t testing.TB, dir string, session int) (markers, size int) {
	t.Helper()
	for _, data := range files(t, dir) {
		markers, size = markers+strings.Count(data, markerOf(session)), size+len(data)
	}
	return markers, size
}

// writeInterleaved has sessions grow and rewrite their transcripts side by side,
// which makes SQLite repack pages that they share.
func writeInterleaved(t *testing.T, s *Store, seed uint64, sessions int) map[int][]transcript.Entry {
	t.Helper()
	random, written := rand.New(rand.NewPCG(seed, 0)), map[int][]transcript.Entry{}
	for range 40 {
		change := Change{Entries: map[int][]transcript.Entry{}}
		for n := 1; n <= sessions; n++ {
			for range random.IntN(40) {
				if len(written[n]) == 0 || random.IntN(5) < 3 {
					written[n] = append(written[n], transcript.Entry{Seq: len(written[n])})
				}
				entry := &written[n][max(len(written[n])-1-random.IntN(3), 0)]
				entry.Text = strings.Repeat(markerOf(n), []int{10, 30, 100, 300, random.IntN(3000)}[random.IntN(5)])
				change.Entries[n] = append(change.Entries[n], written[n][len(written[n])-1], *entry)
			}
			title := strings.Repeat(markerOf(n), random.IntN(300))
			change.Sessions = append(change.Sessions, Session{Number: n, Title: title, Entries: len(written[n])})
		}
		must(t, s.Commit(change))
	}
	return written
}

func TestADeletedSessionLeavesNoTraceAndTakesNothingElse(t *testing.T) {
	const sessions = 8
	for seed := range uint64(3) {
		dir := t.TempDir()
		s := open(t, dir)
		written := writeInterleaved(t, s, seed, sessions)
		for _, n := range rand.New(rand.NewPCG(seed, 1)).Perm(sessions) {
			n++
			if markers, _ := traces(t, dir, n); markers == 0 {
				t.Fatal("the test cannot see the text")
			}
			entries, err := s.Entries(n, upTo(len(written[n])))
			if err != nil || !cmp.Equal(entries, written[n]) {
				t.Fatalf("seed %d: session %d was harmed (%v)", seed, n, err)
			}
			must(t, errors.Join(s.Commit(Change{Delete: n}), s.Purge()))
			if markers, _ := traces(t, dir, n); markers > 0 {
				t.Errorf("seed %d: %d markers of session %d are left", seed, markers, n)
			}
		}
		var verdict string
		must(t, s.readers.QueryRow("PRAGMA integrity_check").Scan(&verdict))
		if _, size := traces(t, dir, 0); verdict != "ok" || size > 256<<10 {
			t.Errorf("seed %d: %d bytes are left, and SQLite says %q", seed, size, verdict)
		}
		must(t, s.Close())
	}
}

func TestAPurgeGoesOnAfterAKill(t *testing.T) {
	running, killed := t.TempDir(), t.TempDir()
	s := open(t, running)
	long := transcript.Entry{Text: strings.Repeat(markerOf(1), roundBytes/4)}
	entries := []transcript.Entry{long, long}
	entries[1].Seq = 1
	must(t, s.Commit(Change{Sessions: []Session{{Number: 1}}, Entries: map[int][]transcript.Entry{1: entries}}))
	must(t, s.Commit(Change{Delete: 1}))
	if done, err := s.purgeRound(); done || err != nil {
		t.Fatalf("after one round: %v, %v", done, err)
	}
	must(t, errors.Join(os.CopyFS(killed, os.DirFS(running)), s.Close()))

	s, state, err := Open(killed, adoption)
	must(t, err)
	if s.retry == nil || len(state.Sessions) != 0 {
		t.Fatalf("sessions = %v, and no purge is due", state.Sessions)
	}
	must(t, errors.Join(s.Purge(), s.Close()))
	if markers, _ := traces(t, killed, 1); markers > 0 {
		t.Errorf("%d markers are left", markers)
	}
}

// large returns a folder with one session of about that many megabytes.
func large(b *testing.B, megabytes int) string {
	dir := b.TempDir()
	s := open(b, dir)
	for n := range megabytes {
		entries := make([]transcript.Entry, 20)
		for i := range entries {
			entries[i] = transcript.Entry{Seq: 20*n + i, Text: strings.Repeat(markerOf(1), 12_500)}
		}
		must(b, s.Commit(Change{Sessions: []Session{{Number: 1, Entries: 20 * (n + 1)}}, Entries: map[int][]transcript.Entry{1: entries}}))
	}
	must(b, s.Close())
	return dir
}

func BenchmarkOpen(b *testing.B) {
	for _, megabytes := range []int{1, 1400} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			dir := large(b, megabytes)
			for b.Loop() {
				must(b, open(b, dir).Close())
			}
		})
	}
}

func BenchmarkDelete100MB(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		s := open(b, large(b, 100))
		b.StartTimer()
		must(b, errors.Join(s.Commit(Change{Delete: 1}), s.Purge(), s.Close()))
	}
}
