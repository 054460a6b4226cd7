package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/testkit/smalldisk"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func TestDeletingWorksOnAFullDisk(t *testing.T) {
	for name, c := range map[string]struct {
		entryBytes int
		restart    bool
	}{"small entries": {2 << 10, false}, "large entries": {2 << 20, false}, "after a restart": {100 << 10, true}} {
		t.Run(name, func(t *testing.T) {
			dir, inside := smalldisk.Run(t, 32<<20)
			if !inside {
				return
			}
			s := open(t, dir)
			sessions := []Session{{Number: 1, Preset: preset.FullAccess}, {Number: 2}}
			must(t, s.Commit(Change{Sessions: sessions}))
			// Both grow until there is no room, so that the first's pages lie among the second's.
			var err error
			for seq := 0; err == nil; seq++ {
				n := 1 + seq%2
				entry := transcript.Entry{Seq: seq / 2, Text: strings.Repeat(markerOf(n), c.entryBytes/4)}
				if err = s.Commit(Change{Entries: map[int][]transcript.Entry{n: {entry}}}); err == nil {
					sessions[n-1].Entries++
				}
			}
			if c.restart {
				must(t, s.Close())
				smalldisk.Fill(t, dir)
				s = open(t, dir)
			}
			smalldisk.Fill(t, dir)

			sessions[0].Preset = preset.ReadOnly
			must(t, s.Commit(Change{Sessions: sessions, Protective: true}))
			smalldisk.Fill(t, dir)
			must(t, s.Commit(Change{Delete: 1, Protective: true}))
			must(t, s.Purge())
			if markers, _ := traces(t, dir, 1); markers > 0 {
				t.Errorf("%d markers are left", markers)
			}
			must(t, os.WriteFile(filepath.Join(dir, "room"), make([]byte, 8<<20), 0o600))
			must(t, s.Close())
			got, err := readAll(dir)
			must(t, err)
			for _, entry := range got.Transcripts[2] {
				if !strings.HasPrefix(entry.Text, markerOf(2)) {
					t.Fatalf("the other session has %.200v", entry)
				}
			}
		})
	}
}

func TestAnImportThatFindsNoRoomChangesNothing(t *testing.T) {
	dir, inside := smalldisk.Run(t, 8<<20)
	if !inside {
		return
	}
	must(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	free := smalldisk.Fill(t, dir)
	expectRefusal(t, dir, unix.ENOSPC)
	free()
	expect(t, dir, sample(1))
}

func TestARevocationThatCannotBeStoredIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, _ := fixture(t, 2)
		s := open(t, dir)
		defer func() { must(t, s.Close()) }()
		readOnly := func(setting string) {
			s.mu.Lock()
			defer s.mu.Unlock()
			_, err := s.writer.Exec("PRAGMA query_only = " + setting)
			must(t, err)
		}
		want := sample(2)
		want.State.Secrets, want.State.Plugins = Secrets{MCP: "hash-3"}, map[string]Plugin{"tidy": {Port: 20001}}

		readOnly("on")
		for _, change := range []Change{
			{Secrets: &want.State.Secrets, Protective: true},
			{Plugins: want.State.Plugins, Protective: true},
			{Plugins: map[string]Plugin{"tidy": {Granted: []string{"refused"}}}},
		} {
			if s.Commit(change) == nil {
				t.Fatal("a change was stored")
			}
		}
		time.Sleep(time.Minute)
		readOnly("off")
		time.Sleep(time.Second)
		synctest.Wait()

		killed := t.TempDir()
		must(t, os.CopyFS(killed, os.DirFS(dir)))
		expect(t, killed, want)
	})
}
