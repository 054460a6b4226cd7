//go:build !js

package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// A new store is built under one name, and gets the other once it is whole.
const (
	draftName = FileName + ".draft"
	readyName = FileName + ".ready"
)

// draft is a store being built. Entries go straight to it, and state at the end.
type draft struct {
	batch
	state State
	// lengths holds the length of each transcript, by session number.
	lengths map[int]int
}

// NewID returns an id for a session.
func NewID() string { return strings.ToLower(rand.Text()[:16]) }

// build makes a store in dir under readyName.
func build(dir string, fill func(*draft) error) error {
	path := filepath.Join(dir, draftName)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	defer func() { _ = os.Remove(path) }() // a draft that is left over is never read
	if err := write(path, fill); err != nil {
		return explain(dir, err)
	}
	return disk.Publish(path, filepath.Join(dir, readyName))
}

func write(path string, fill func(*draft) error) (err error) {
	// A draft that fails is thrown away, so it needs no journal.
	db, err := database.Connect(path, 1, "journal_mode(off)", "synchronous(off)")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	if _, err := db.Exec(fmt.Sprintf("PRAGMA page_size = %d; PRAGMA auto_vacuum = incremental; %s", pageSize, schema)); err != nil {
		return err
	}
	err = transact(db, func(b batch) {
		d := &draft{batch: b, lengths: map[int]int{}}
		d.state.Settings, d.state.Plugins = Settings{Default: preset.WorkspaceWrite, DefaultRevision: 1}, map[string]Plugin{}
		b.Check(fill(d))
		d.finish()
	})
	var pages uint32
	if err == nil {
		err = db.QueryRow("PRAGMA page_count").Scan(&pages)
	}
	if err == nil {
		err = scrub(db, func(yield func(uint32) bool) {
			for page := range pages {
				if !yield(page + 1) {
					return
				}
			}
		})
	}
	if err == nil {
		_, err = db.Exec("PRAGMA journal_mode = wal")
	}
	return err
}

// add takes a sealed record of any kind.
func (d *draft) add(id int64, record []byte) error {
	session, seq := splitID(id)
	if session <= 0 {
		return d.state.add(id, record)
	}
	d.lengths[session] = max(d.lengths[session], seq+1)
	d.putRecord(id, record)
	return d.Err()
}

// note adds a notice to the end of a transcript.
func (d *draft) note(s *Session, notice transcript.Entry) {
	notice.Seq, notice.Kind = max(s.Entries, d.lengths[s.Number]), transcript.Notice
	s.Entries = notice.Seq + 1
	d.put(entryID(s.Number, notice.Seq), notice)
}

func (d *draft) finish() {
	state := &d.state
	slices.SortFunc(state.Sessions, func(a, b Session) int { return a.Number - b.Number })
	for _, session := range state.Sessions {
		d.put(int64(session.Number), session)
	}
	state.census.Sessions = len(state.Sessions)
	for id, single := range state.singles() {
		d.put(id, single)
	}
}

// install puts the store that build has made in charge.
func install(dir string) error {
	if err := mark(dir); err != nil {
		return err
	}
	// The log of a file that has been taken away would be replayed into this one.
	if err := os.Remove(filepath.Join(dir, FileName+logSuffix)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return disk.Publish(filepath.Join(dir, readyName), filepath.Join(dir, FileName))
}
