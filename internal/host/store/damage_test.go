//go:build !js

package store

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

var damages = flag.Int("damages", 60, "how many damaged stores of each format to try")

func edit(t *testing.T, file string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, change(data), 0o600))
}

func replace(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(old), []byte(with)) }
}

func lost(seq int) transcript.Entry {
	return transcript.Entry{Seq: seq, Kind: transcript.Notice, Status: transcript.Failed, Note: messages.Text("entry.damaged")}
}

func TestAFlippedBitCostsOneEntry(t *testing.T) {
	for format := 1; format <= Format; format++ {
		dir, file := fixture(t, format)
		edit(t, file, replace(`"text":"ls"`, `"text":"lr"`))
		want := sample(format)
		want.Transcripts[1][0] = lost(0)
		expect(t, dir, want)
	}
}

// salvage checks that the original is kept, and returns what was saved.
func salvage(t *testing.T, dir string) contents {
	t.Helper()
	before := files(t, dir)
	saved, err := Salvage(dir, adoption)
	must(t, err)
	if !maps.Equal(before, files(t, saved.Original)) {
		t.Error("the original was not kept as it was")
	}
	got, err := readAll(dir)
	must(t, err)
	if saved.Sessions != len(got.State.Sessions) {
		t.Errorf("%d sessions were saved, but %d reported", len(got.State.Sessions), saved.Sessions)
	}
	return got
}

func TestWorseDamageIsRefusedAndCanBeSalvaged(t *testing.T) {
	zero := func(from, to int) func([]byte) []byte {
		return func(data []byte) []byte { clear(data[from:to]); return data }
	}
	whole := func(*contents) {}
	nothing := func(c *contents) {
		*c = contents{State{Settings: Settings{Default: preset.ReadOnly, DefaultRevision: 1}, Plugins: map[string]Plugin{}}, map[int][]transcript.Entry{}}
	}
	noSecrets := func(c *contents) { c.State.Secrets = Secrets{} }
	for name, c := range map[string]struct {
		format int
		damage func([]byte) []byte
		left   func(*contents)
	}{
		"empty":           {2, func([]byte) []byte { return nil }, nothing},
		"text":            {2, func([]byte) []byte { return bytes.Repeat([]byte("not a store\n"), 5000) }, nothing},
		"no first page":   {2, zero(0, pageSize), whole},
		"a wrong schema":  {2, replace("TABLE state", "TABLE stale"), whole},
		"a wrong secret":  {2, replace("hash-3", "hash-2"), noSecrets},
		"cut short":       {2, func(data []byte) []byte { return data[:len(data)-pageSize] }, func(c *contents) { c.Transcripts[1][2] = lost(2) }},
		"format 1, empty": {1, func([]byte) []byte { return nil }, nothing},
		// The format's inline page becomes a branch, which bbolt would descend for ever.
		"format 1, a loop":         {1, replace("meta"+strings.Repeat("\x00", 24)+"\x02", "meta"+strings.Repeat("\x00", 24)+"\x01"), whole},
		"format 1, a wrong secret": {1, replace("hash-3", "hash-2"), noSecrets},
	} {
		t.Run(name, func(t *testing.T) {
			dir, file := fixture(t, c.format)
			edit(t, file, c.damage)
			expectRefusal(t, dir, ErrDamaged)
			want := sample(c.format)
			c.left(&want)
			if diff := want.diff(salvage(t, dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// The newer header of a format 1 file may be the lost one, and a lowering with it.
func TestAStateThatMayBeStaleIsSalvagedWithNoAccess(t *testing.T) {
	for header := range 2 {
		dir, file := fixture(t, 1)
		edit(t, file, func(data []byte) []byte { data[header*4096+64] ^= 1; return data })
		expectRefusal(t, dir, ErrDamaged)
		state := salvage(t, dir).State
		if text := fmt.Sprint(state); len(state.Sessions) == 0 || strings.Contains(text, "full-access") || strings.Contains(text, "desktop.control") {
			t.Errorf("state = %+v", state)
		}
	}
}

func TestATranscriptOutlivesItsSession(t *testing.T) {
	dir, file := fixture(t, 2)
	edit(t, file, replace(`"id":"first"`, `"id":"firsT"`))
	got := salvage(t, dir)
	session, entries := got.State.Sessions[0], got.Transcripts[1]
	if session.Preset != preset.ReadOnly || exists(session.Workspace) || len(entries) != 4 || !cmp.Equal(entries[:3], sampleEntries) {
		t.Errorf("session = %+v, with %d entries", session, len(entries))
	}
}

func TestSalvageTakesInTheLogAndLeavesDeletedSessionsOut(t *testing.T) {
	running, _ := fixture(t, 2)
	s := open(t, running)
	defer func() { must(t, s.Close()) }()
	want := sample(2)
	want.State.Sessions = want.State.Sessions[1:]
	want.State.Sessions[0].Preset = preset.ReadOnly
	delete(want.Transcripts, 1)
	must(t, s.Commit(Change{Sessions: want.State.Sessions, Delete: 1}))

	killed := t.TempDir()
	must(t, os.CopyFS(killed, os.DirFS(running)))
	edit(t, filepath.Join(killed, FileName), func(data []byte) []byte { clear(data[:100]); return data })
	if diff := want.diff(salvage(t, killed)); diff != "" {
		t.Error(diff)
	}
}

// Whatever opens, or is salvaged, is either as it was written or marked as lost.
func TestRandomDamageIsNeverMisread(t *testing.T) {
	for format := 1; format <= Format; format++ {
		refused := 0
		for seed := range *damages {
			dir, file := fixture(t, format)
			edit(t, file, func(data []byte) []byte {
				random := rand.New(rand.NewPCG(uint64(seed), 0))
				at := random.IntN(len(bytes.TrimRight(data, "\x00")))
				switch seed % 4 {
				case 0:
					data[at] ^= 1 << random.IntN(8)
				case 1: // where both formats keep a page's counts and offsets
					data[at/pageSize*pageSize+random.IntN(96)] = byte(random.Uint32())
				case 2:
					clear(data[at/512*512:][:512])
				case 3:
					return data[:at]
				}
				return data
			})
			want, before := sample(format), files(t, dir)
			got, err := readAll(dir)
			switch {
			case errors.Is(err, ErrNewer):
				continue
			case errors.Is(err, ErrDamaged):
				if refused++; !maps.Equal(before, files(t, dir)) {
					t.Errorf("the store was changed, though refused with: %v", err)
				}
				got = salvage(t, dir)
			case err != nil:
				t.Error(err)
			default:
				if diff := (contents{State: want.State}).diff(contents{State: got.State}); diff != "" {
					t.Error(diff)
				}
			}
			for seq, entry := range got.Transcripts[1] {
				if entry.Kind != transcript.Notice && !cmp.Equal(entry, want.Transcripts[1][seq]) {
					t.Errorf("entry %d reads as %+v", seq, entry)
				}
			}
			if must(t, os.RemoveAll(dir)); t.Failed() {
				t.Fatalf("format %d, seed %d", format, seed)
			}
		}
		t.Logf("format %d: %d of %d were refused and salvaged", format, refused, *damages)
	}
}

func FuzzLooseRecords(f *testing.F) {
	data, err := os.ReadFile(filepath.Join("testdata/format-2", FileName))
	must(f, err)
	f.Add(data[2*pageSize:])
	f.Fuzz(func(_ *testing.T, data []byte) {
		read := func(number uint32) []byte {
			if number == 0 || int(number) > len(data)/pageSize {
				return nil
			}
			page := data[int(number-1)*pageSize:][:pageSize]
			leafGap(page)
			return page
		}
		_ = maps.Collect(looseRecords(read, 8))
	})
}
