//go:build !js

package store

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	bolt "go.etcd.io/bbolt"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

var writeFixture = flag.Bool("fixture", false, "write the fixture of a new format")

// The sample sets every stored field. It is what the fixtures hold, so it must
// never change.
var (
	adoption    = Adoption{Workspace: "/projects/shop", Agent: Agent{Env: []string{"A=b"}, Args: []string{"qwen", "-m", "big one"}}, AgentName: "Qwen Code"}
	sampleTime  = time.Date(2027, 1, 2, 3, 4, 5, 6, time.UTC)
	sampleState = State{
		Settings: Settings{Default: preset.ReadOnly, DefaultRevision: 4, LastSession: 3, LastRequest: 7, Projects: []string{"/projects/blog"}},
		Sessions: []Session{
			{
				ID: "first", Number: 1, Title: "Notes 笔记", Preset: preset.FullAccess, Revision: 2, Created: sampleTime, Updated: sampleTime.Add(time.Hour),
				Workspace: adoption.Workspace, Agent: adoption.Agent, Entries: 3, Resume: "abc",
			},
			{ID: "third", Number: 3, Preset: preset.WorkspaceWrite, Revision: 1, Created: sampleTime, Updated: sampleTime, Workspace: "/projects/blog"},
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

// contents is all that a store shows.
type contents struct {
	State       State
	Transcripts map[int][]transcript.Entry
}

// sample returns what a store of that format must open as.
func sample(format int) contents {
	c := contents{sampleState, map[int][]transcript.Entry{1: slices.Clone(sampleEntries), 3: nil}}
	c.State.Sessions = slices.Clone(c.State.Sessions)
	if format > 1 {
		return c
	}
	c.State.Settings.Projects = nil
	c.State.Sessions[1].Preamble = 1
	for i, id := range []string{"session.adopted", "session.adoptedEmpty"} {
		note := messages.Text(id, "Folder", "/projects/shop", "Agent", "Qwen Code")
		s := &c.State.Sessions[i]
		c.Transcripts[s.Number] = append(c.Transcripts[s.Number], transcript.Entry{Seq: s.Entries, Kind: transcript.Notice, Note: note})
		s.Workspace, s.Agent, s.Entries = adoption.Workspace, adoption.Agent, s.Entries+1
	}
	return c
}

func (c contents) diff(got contents) string {
	return cmp.Diff(c, got, cmpopts.IgnoreUnexported(State{}))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, _, err := Open(dir, adoption)
	must(t, err)
	return s
}

func upTo(n int) (seqs []int) {
	for seq := range n {
		seqs = append(seqs, seq)
	}
	return seqs
}

func readAll(dir string) (c contents, err error) {
	s, state, err := Open(dir, adoption)
	if err != nil {
		return c, err
	}
	c = contents{state, map[int][]transcript.Entry{}}
	for _, session := range state.Sessions {
		if c.Transcripts[session.Number], err = s.Entries(session.Number, upTo(session.Entries)); err != nil {
			break
		}
	}
	return c, errors.Join(err, s.Close())
}

func expect(t *testing.T, dir string, want contents) {
	t.Helper()
	got, err := readAll(dir)
	must(t, err)
	if diff := want.diff(got); diff != "" {
		t.Errorf("the store opened with other contents:\n%s", diff)
	}
}

func writeSample(t *testing.T, dir string) {
	t.Helper()
	s := open(t, dir)
	must(t, s.Commit(Change{Sessions: []Session{{ID: "second", Number: 2}}, Entries: map[int][]transcript.Entry{2: sampleEntries}}))
	must(t, s.Commit(Change{
		Settings: &sampleState.Settings, Secrets: &sampleState.Secrets, Plugins: sampleState.Plugins,
		Sessions: sampleState.Sessions, Entries: map[int][]transcript.Entry{1: sampleEntries}, Delete: 2,
	}))
	must(t, errors.Join(s.Purge(), s.Close()))
}

// fixture returns a copy of a format's folder, and the name of its main file.
func fixture(t *testing.T, format int) (dir, file string) {
	t.Helper()
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(fmt.Sprint("testdata/format-", format))))
	if format == 1 {
		return dir, filepath.Join(dir, oldName)
	}
	return dir, filepath.Join(dir, FileName)
}

// files returns the contents of the store's files in a folder, by name.
func files(t testing.TB, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	found := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, "interlock.") && name != lockName {
			data, err := os.ReadFile(filepath.Join(dir, name))
			must(t, err)
			found[name] = string(data)
		}
	}
	return found
}

func expectRefusal(t *testing.T, dir string, want error) {
	t.Helper()
	before := files(t, dir)
	if _, err := readAll(dir); err == nil || want != nil && !errors.Is(err, want) {
		t.Errorf("error = %v, want %v", err, want)
	}
	if !maps.Equal(before, files(t, dir)) {
		t.Error("the folder was changed")
	}
}

func TestWhatIsCommittedIsThereOnReopening(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a folder? 100% #1")
	writeSample(t, dir)
	expect(t, dir, sample(Format))
}

func TestEveryFormatOpensWhole(t *testing.T) {
	if *writeFixture {
		dir := fmt.Sprint("testdata/format-", Format)
		writeSample(t, dir)
		must(t, errors.Join(os.Remove(filepath.Join(dir, lockName)), os.Remove(filepath.Join(dir, reserveName))))
	}
	for format := 1; format <= Format; format++ {
		dir, _ := fixture(t, format)
		expect(t, dir, sample(format))
		expect(t, dir, sample(format))
	}
}

// marker runs a transaction on the file that every release reads first.
func marker(t *testing.T, dir string, do func(meta *bolt.Bucket) error) {
	t.Helper()
	db, err := bolt.Open(filepath.Join(dir, oldName), 0o600, nil)
	must(t, err)
	must(t, errors.Join(db.Update(func(tx *bolt.Tx) error { return do(tx.Bucket([]byte("meta"))) }), db.Close()))
}

func TestTheFirstReleaseFindsANewerFormat(t *testing.T) {
	imported, _ := fixture(t, 1)
	unmarked, _ := fixture(t, 2)
	must(t, os.Remove(filepath.Join(unmarked, oldName)))
	for _, dir := range []string{t.TempDir(), imported, unmarked} {
		must(t, open(t, dir).Close())
		marker(t, dir, func(meta *bolt.Bucket) error {
			if format := string(meta.Get([]byte("format"))); format != "2" || meta.Tx().Bucket([]byte("entries")) != nil {
				t.Errorf("format = %q, or the old entries are still there", format)
			}
			return nil
		})
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	dir, _ := fixture(t, Format)
	marker(t, dir, func(meta *bolt.Bucket) error { return meta.Put([]byte("format"), fmt.Append(nil, Format+1)) })
	expectRefusal(t, dir, ErrNewer)
	if _, err := Salvage(dir, adoption); !errors.Is(err, ErrNewer) {
		t.Errorf("salvaging it: %v", err)
	}
}

// Each case is the folder as a kill leaves it, after one more step of an import.
func TestAnImportThatWasCutShortIsFinished(t *testing.T) {
	before, _ := fixture(t, 1)
	after, _ := fixture(t, 1)
	must(t, open(t, after).Close())
	old, mark, whole := files(t, before)[oldName], files(t, after)[oldName], files(t, after)[FileName]
	for _, left := range []map[string]string{
		{oldName: old, draftName: whole[:len(whole)/2]},
		{oldName: old, readyName: whole},
		{oldName: old, readyName: whole, oldName + ".draft": mark[:100]},
		{oldName: mark, readyName: whole},
	} {
		dir := t.TempDir()
		for name, data := range left {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600))
		}
		expect(t, dir, sample(1))
		if names := slices.Sorted(maps.Keys(files(t, dir))); !slices.Equal(names, []string{oldName, FileName}) {
			t.Errorf("the folder holds %q", names)
		}
	}
}

func TestABackupOfFormat1DoesNotReplaceLaterWork(t *testing.T) {
	dir, _ := fixture(t, 2)
	_, backup := fixture(t, 1)
	must(t, os.Rename(backup, filepath.Join(dir, oldName)))
	expectRefusal(t, dir, nil)
}

func TestAMissingFileIsNotANewStore(t *testing.T) {
	dir, file := fixture(t, 2)
	must(t, os.Remove(file))
	expectRefusal(t, dir, ErrDamaged)
}

func TestOneHostAtATime(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	_, _, openErr := Open(dir, adoption)
	if _, err := Salvage(dir, adoption); !errors.Is(openErr, ErrInUse) || !errors.Is(err, ErrInUse) || !InUse(dir) {
		t.Errorf("errors = %v, %v", openErr, err)
	}
	must(t, s.Close())
	if InUse(dir) || InUse(t.TempDir()) {
		t.Error("a closed or missing store is in use")
	}

	dir, _ = fixture(t, 1)
	marker(t, dir, func(*bolt.Bucket) error {
		expectRefusal(t, dir, ErrInUse) // by the first release
		return nil
	})
}
