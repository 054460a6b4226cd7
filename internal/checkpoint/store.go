//go:build !js

package checkpoint

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/transcript"
)

const fileName = "files.sqlite"

// Store is one project's checkpoints. It is safe for concurrent use, and touches
// the disk only when it is first needed.
type Store struct {
	project *workspace.Workspace
	dir     string
	bound   int64
	show    Show
	// running holds the markers of the turns that have not ended.
	running atomic.Pointer[[]string]

	// lock guards the rest. It is a channel so that a Stop can end the wait for it.
	lock chan struct{}
	db   *sql.DB
	// copied is the size of the files in the copy.
	copied int64
	// behind says that the copy may lack changes that the watcher will not name again.
	behind bool
	// turns are those whose changes have yet to be read to their end.
	turns   []*turn
	reports []report
}

// Show adds a turn's changes to a session's transcript. They must be on disk when it
// returns nil.
type Show func(session string, entry transcript.Entry) error

// New returns a project's store.
func New(project *workspace.Workspace, show Show) *Store {
	return &Store{project: project, dir: project.CheckpointDir(), bound: limits.CheckpointBytes, show: show, lock: make(chan struct{}, 1)}
}

// locked calls do under the lock, and then delivers whatever that has settled.
func (s *Store) locked(ctx context.Context, do func() error) error {
	select {
	case s.lock <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	err := do()
	reports := s.reports
	s.reports = nil
	<-s.lock
	for _, r := range reports {
		s.deliver(r)
	}
	return s.explain(err)
}

func (s *Store) path() string { return filepath.Join(s.dir, fileName) }

// explain says what to do about a damaged file.
func (s *Store) explain(err error) error {
	if database.Malformed(err) {
		return messages.Text("error.damaged", "Folder", s.dir, "Cause", err.Error()).Err()
	}
	return err
}

func (s *Store) openLocked() error {
	if s.db != nil {
		return nil
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(s.path(), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_ = file.Close() // nothing was written
	db, err := database.Connect(s.path(), 1, "locking_mode(exclusive)", "synchronous(full)", "journal_size_limit(1048576)", "temp_store(memory)")
	if err != nil {
		return err
	}
	if err := s.prepare(db); err != nil {
		return errors.Join(err, db.Close())
	}
	s.db, s.behind = db, true
	return nil
}

func (s *Store) prepare(db *sql.DB) error {
	var found int
	err := db.QueryRow("PRAGMA user_version").Scan(&found)
	switch {
	case err != nil:
	case found == 0:
		// With the default size, a source file of a few kilobytes would leave half its page empty.
		_, err = db.Exec(fmt.Sprintf("PRAGMA page_size = 16384; PRAGMA auto_vacuum = full; PRAGMA journal_mode = wal; BEGIN; %s; PRAGMA user_version = %d; COMMIT", schema, format))
	case found != format:
		err = messages.Text("error.newer", "Folder", s.dir).Err()
	}
	if err != nil {
		return err
	}
	return db.QueryRow("SELECT coalesce(sum(size), 0) FROM files").Scan(&s.copied)
}

// trimLog gives back the room that a failed write has taken.
func (s *Store) trimLog() {
	_, _ = s.db.Exec("PRAGMA wal_checkpoint(TRUNCATE)") // the next write tries too
}

// Close lets go of the file, until it is next needed.
func (s *Store) Close() error { return s.locked(context.Background(), s.closeLocked) }

func (s *Store) closeLocked() error {
	db := s.db
	if s.db = nil; db == nil {
		return nil
	}
	return db.Close()
}

// Prune wipes the changes of each session that no longer exists, and none of whose
// turns may be running. If that leaves no changes, the copy of the project goes too.
func (s *Store) Prune(exists func(session string) bool) error {
	return s.locked(context.Background(), func() error {
		if _, err := os.Stat(s.dir); gone(err) {
			return nil
		}
		s.setTurnsLocked(slices.DeleteFunc(s.turns, func(t *turn) bool {
			return !exists(t.session) && t.ended && (t.unkept || os.Remove(t.marker()) == nil)
		}))
		owners, err := s.ownersLocked()
		switch {
		case len(s.turns) == 0 && (database.Malformed(err) || err == nil && !slices.ContainsFunc(owners, exists)):
			return errors.Join(s.closeLocked(), os.RemoveAll(s.dir))
		case err != nil:
			return err
		}
		return s.wipeLocked(slices.DeleteFunc(owners, exists))
	})
}

// Owners returns the sessions that have changes.
func (s *Store) Owners() (sessions []string, err error) {
	if _, err := os.Stat(s.path()); gone(err) {
		return nil, nil
	}
	err = s.locked(context.Background(), func() error {
		sessions, err = s.ownersLocked()
		return err
	})
	return sessions, err
}

func (s *Store) ownersLocked() (sessions []string, err error) {
	if err := s.openLocked(); err != nil {
		return nil, err
	}
	err = database.Transact(s.db, func(tx *database.Tx) { sessions = texts(tx.Query("SELECT DISTINCT session FROM turns")) })
	return sessions, err
}

func texts(query database.Query) (all []string) {
	var text string
	for range query.Each(&text) {
		all = append(all, text)
	}
	return all
}

func (s *Store) wipeLocked(sessions []string) error {
	if len(sessions) == 0 {
		return nil
	}
	// The copy may hold what they wrote and the user has since removed.
	_ = s.syncLocked(context.Background(), &pass{}) // the project may be away
	if err := database.Transact(s.db, func(tx *database.Tx) {
		for _, session := range sessions {
			for _, id := range texts(tx.Query("SELECT id FROM turns WHERE session = ?", session)) {
				dropTurn(tx, id)
			}
		}
	}); err != nil {
		return err
	}
	// secure_delete leaves fragments where a page was repacked.
	_, err := s.db.Exec("PRAGMA temp_store = file; VACUUM; PRAGMA temp_store = memory; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
