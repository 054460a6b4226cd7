//go:build !js

package store

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

var (
	writeFixture = flag.Bool("fixture", false, "write the fixture of a new format")
	damages      = flag.Int("damages", 150, "how many damaged stores to try")
)

// The sample sets every stored field. It is what testdata/format-1 holds, so it
// must never change.
var (
	sampleTime  = time.Date(2027, 1, 2, 3, 4, 5, 6, time.UTC)
	sampleState = State{
		Settings: Settings{Default: preset.ReadOnly, DefaultRevision: 4, LastSession: 3, LastRequest: 7},
		Sessions: []Session{
			{ID: "first", Number: 1, Title: "Notes 笔记", Preset: preset.FullAccess, Revision: 2, Created: sampleTime, Updated: sampleTime.Add(time.Hour), Entries: 3, Resume: "abc"},
			{ID: "third", Number: 3, Preset: preset.WorkspaceWrite, Revision: 1, Created: sampleTime, Updated: sampleTime},
		},
		Secrets: Secrets{Browsers: []string{"hash-1", "hash-2"}, MCP: "hash-3"},
		Plugins: map[string]Plugin{"tidy": {Port: 20001, Granted: []string{"desktop.control"}}},
	}
	sampleEntries = []transcript.Entry{
		{Seq: 0, Kind: transcript.Prompt, Sender: "plugin:tidy", Text: "ls"},
		{Seq: 1, Kind: transcript.Output, Status: transcript.Done, Text: strings.Repeat("a line\n", 1000)},
		{
			Seq: 2, Kind: transcript.Request, Status: transcript.Approved, RequestID: 7, Title: "Edit",
			Note: locales.Text{"en": "Why", "zh": "原因"}, Diffs: []transcript.Diff{{Path: "a.txt", Hunks: "@@ -1 +1 @@\n-a\n+b\n"}},
		},
	}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeSample returns the bytes of the store that it makes in dir.
func writeSample(t *testing.T, dir string) []byte {
	t.Helper()
	s, _, err := Open(dir)
	must(t, err)
	must(t, s.Commit(Change{Sessions: []Session{{ID: "second", Number: 2}}, Entries: map[int][]transcript.Entry{2: sampleEntries}}))
	must(t, s.Commit(Change{
		Settings: &sampleState.Settings, Secrets: &sampleState.Secrets, Plugins: sampleState.Plugins,
		Sessions: sampleState.Sessions, Entries: map[int][]transcript.Entry{1: sampleEntries}, Delete: 2,
	}))
	must(t, s.Close())
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	return data
}

// openBytes opens a store with those contents. If that succeeds it must hold the
// whole sample, and if not it must be untouched.
func openBytes(t *testing.T, data []byte) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), FileName)
	must(t, os.WriteFile(path, data, 0o600))
	s, state, err := Open(filepath.Dir(path))
	if err != nil {
		if after, _ := os.ReadFile(path); !bytes.Equal(after, data) {
			t.Errorf("the store was changed, though refused with: %v", err)
		}
		return err
	}
	defer func() { must(t, s.Close()) }()
	entries, err := s.Entries(1, []int{0, 1, 2, 3})
	must(t, err)
	deleted, err := s.Entries(2, []int{0, 1, 2})
	must(t, err)
	if diff := cmp.Diff(sampleState, state) + cmp.Diff(sampleEntries, append(entries, deleted...)); diff != "" {
		t.Errorf("the store opened with other contents:\n%s", diff)
	}
	return nil
}

func TestWhatIsCommittedIsThereOnReopening(t *testing.T) {
	must(t, openBytes(t, writeSample(t, t.TempDir())))
}

func TestEveryFormatOpensWhole(t *testing.T) {
	if *writeFixture {
		writeSample(t, fmt.Sprint("testdata/format-", Format))
	}
	for format := 1; format <= Format; format++ {
		data, err := os.ReadFile(fmt.Sprintf("testdata/format-%d/%s", format, FileName))
		must(t, err)
		must(t, openBytes(t, data))
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	writeSample(t, dir)
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, fmt.Append(nil, Format+1)) }))
	must(t, db.Close())
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	if err := openBytes(t, data); !errors.Is(err, ErrNewer) {
		t.Errorf("error = %v", err)
	}
}

func TestDamageIsRefused(t *testing.T) {
	whole, page := writeSample(t, t.TempDir()), os.Getpagesize()
	flipped := func(at int) []byte {
		data := bytes.Clone(whole)
		data[at] ^= 1
		return data
	}
	for name, data := range map[string][]byte{
		"empty":                 {},
		"text":                  bytes.Repeat([]byte("not a store\n"), 5000),
		"cut inside a header":   whole[:100],
		"cut after the headers": whole[:3*page],
		"the first header":      flipped(64),
		"the second header":     flipped(page + 64),
		// The format's inline page becomes a branch, which bbolt would descend for ever.
		"a loop":  bytes.ReplaceAll(whole, []byte("meta"+strings.Repeat("\x00", 24)+"\x02"), []byte("meta"+strings.Repeat("\x00", 24)+"\x01")),
		"a value": bytes.ReplaceAll(whole, []byte(`"read-only"`), []byte(`"read-onlY"`)),
	} {
		if err := openBytes(t, data); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: error = %v", name, err)
		}
	}
}

// Damage to a free page is harmless. Any other must be noticed.
func TestRandomDamageIsNeverMisread(t *testing.T) {
	whole, page := writeSample(t, t.TempDir()), os.Getpagesize()
	used, refused := len(bytes.TrimRight(whole, "\x00")), 0
	for seed := range *damages {
		random, data := rand.New(rand.NewPCG(uint64(seed), 0)), bytes.Clone(whole)
		at := random.IntN(used)
		switch start := at / page * page; seed % 4 {
		case 0:
			data[at] ^= 1 << random.IntN(8)
		case 1: // where bbolt keeps its counts and offsets
			data[start+random.IntN(96)] = byte(random.Uint32())
		case 2:
			clear(data[at/512*512:][:512])
		case 3:
			data = data[:at]
		}
		if err := openBytes(t, data); errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) {
			refused++
		} else if err != nil || t.Failed() {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	t.Logf("%d of %d were refused, and the rest opened whole", refused, *damages)
}

func TestOneHostAtATime(t *testing.T) {
	dir := t.TempDir()
	s, _, err := Open(dir)
	must(t, err)
	if _, _, err := Open(dir); !errors.Is(err, ErrInUse) || !InUse(dir) {
		t.Errorf("error = %v", err)
	}
	must(t, s.Close())
	if InUse(dir) || InUse(t.TempDir()) {
		t.Error("a closed or missing store is in use")
	}
}
