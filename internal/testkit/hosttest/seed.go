//go:build !js

package hosttest

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/auditlog"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Size is how much Seed writes.
type Size struct {
	// Sessions is at least 1. Session n is titled "Session n", and was last used
	// a day before session n+1.
	Sessions int
	// Entries is the length of the newest session's transcript.
	Entries int
	// Padding is how many bytes of other words each output has.
	Padding int
	Audit   int
	// Workspace is every session's. The default is the sample, in the data folder.
	Workspace string
}

// SessionID returns the id that Seed gives to a session, counted from 1.
func SessionID(number int) string { return fmt.Sprintf("seed%012d", number) }

// Seed fills a new data folder, far quicker than a host could be made to.
func Seed(dir string, size Size) error {
	project, err := workspace.Resolve(cmp.Or(size.Workspace, filepath.Join(dir, "workspace")))
	if err != nil {
		return err
	}
	db, state, err := store.Open(dir, store.Adoption{})
	if err != nil {
		return err
	}
	state.Settings.LastSession = size.Sessions
	change := store.Change{Settings: &state.Settings, Entries: map[int][]transcript.Entry{}}
	for n := 1; n <= size.Sessions; n++ {
		at := time.Now().UTC().AddDate(0, 0, n-size.Sessions)
		change.Sessions = append(change.Sessions, store.Session{
			ID: SessionID(n), Number: n, Title: fmt.Sprint("Session ", n), Preset: preset.WorkspaceWrite, Revision: 1, Created: at, Updated: at,
			Workspace: project,
		})
	}
	change.Sessions[size.Sessions-1].Entries = size.Entries
	const filler = "Some Words, 还有一些文字 \"quoted\".\n"
	padding := strings.Repeat(filler, size.Padding/len(filler))
	for seq := range size.Entries {
		entry := transcript.Entry{Seq: seq, Kind: transcript.Prompt, Sender: "user", Text: fmt.Sprint("echo line ", seq/2)}
		if seq%2 == 1 {
			entry = transcript.Entry{Seq: seq, Kind: transcript.Output, Status: transcript.Done, Text: fmt.Sprintln("line", seq/2) + padding}
		}
		change.Entries[size.Sessions] = append(change.Entries[size.Sessions], entry)
	}
	return errors.Join(db.Commit(change), seedAudit(dir, size.Audit), db.Close())
}

func seedAudit(dir string, count int) error {
	log, err := auditlog.Open(dir, slog.Default())
	if err != nil {
		return err
	}
	kinds := []audit.Entry{
		{Caller: "plugin:tidy", Operation: "session/list", Risk: "read", Outcome: audit.OK},
		{Caller: "plugin:tidy", Operation: "session/rename", Risk: "write", Outcome: audit.OK},
		{Caller: "mcp", Operation: "session/get", Risk: "read", Outcome: "NOT_FOUND"},
		{Caller: "plugin:tidy", Operation: "session/delete", Risk: "dangerous", Outcome: "PERMISSION_DENIED"},
		{Caller: "user", Operation: "session/configure", Risk: "dangerous", Outcome: audit.OK},
	}
	start := time.Now().UTC().Add(-time.Duration(count) * time.Second)
	for i := 0; i < count && err == nil; i++ {
		entry := kinds[i%len(kinds)]
		entry.Time = start.Add(time.Duration(i) * time.Second)
		err = log.Record(entry)
	}
	return errors.Join(err, log.Close())
}
