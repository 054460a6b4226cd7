//go:build !js

package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/disk"
)

// The store's files in the data folder.
const (
	FileName = "interlock.sqlite"
	lockName = "interlock.lock"
)

// The reasons for which Open refuses a store, leaving it as it is.
var (
	ErrInUse   = errors.New("another Interlock is using it; stop that one, or choose another folder with --data")
	ErrDamaged = errors.New("the store is damaged")
	ErrNewer   = errors.New("the store was written by a newer release")
)

// Adoption is what the sessions of a format 1 store are given, which recorded
// neither their folder nor their agent.
type Adoption struct {
	Workspace string
	Agent     Agent
	AgentName string
	// Announce, if set, is called before the import, which can take a while.
	Announce func()
}

// Open opens the store in dir, and returns what it holds. It makes one if there
// is none, and imports one of format 1.
func Open(dir string, adoption Adoption) (*Store, State, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, State{}, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, State{}, err
	}
	s := &Store{dir: dir, lock: lock, reserve: reserve{path: filepath.Join(dir, reserveName)}, sessions: map[int]bool{}}
	var state State
	if err = prepare(dir, adoption); err == nil {
		state, err = s.open()
	}
	if err != nil {
		return nil, State{}, errors.Join(err, lock.Close())
	}
	for _, session := range state.Sessions {
		s.sessions[session.Number] = true
	}
	s.reserve.fill()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.deleted, state.census = state.census.Deleted, (census{}); len(s.deleted) > 0 {
		_ = s.shrinkLocked(tightBytes) // the purge that was cut short tries again
		s.retryLaterLocked()
	}
	return s, state, nil
}

func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockName))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = ErrInUse
	}
	return lock, err
}

// InUse reports whether a running host has the store in dir.
func InUse(dir string) bool {
	if !exists(filepath.Join(dir, lockName)) {
		return false
	}
	lock, err := lockFolder(dir)
	_ = lock.Close() // nothing was written
	return errors.Is(err, ErrInUse)
}

// prepare leaves dir with a store of this format, or changes nothing.
//
// Whichever file is in charge, a kill leaves it whole: a format 1 file until the
// marker replaces it, then the finished copy, which then takes its final name.
func prepare(dir string, adoption Adoption) error {
	old, err := openOld(dir)
	if old != nil {
		defer old.close()
	}
	switch current := exists(filepath.Join(dir, FileName)); {
	case errors.Is(err, ErrInUse), errors.Is(err, ErrNewer):
		return err
	case current && old != nil && old.format == 1:
		return fmt.Errorf("it has two stores, %s from an earlier release and %s; move one away", oldName, FileName)
	case current && (old != nil || err != nil):
		return nil // earlier releases refuse a damaged marker too
	case current:
		return mark(dir)
	case err != nil:
		return err
	case old != nil && old.format == 1:
		err = build(dir, func(d *draft) error { return d.importOld(old, adoption) })
		old.close()
	case exists(filepath.Join(dir, readyName)):
	case old != nil:
		return damaged(errors.New(FileName + " is missing"))
	default:
		err = build(dir, func(*draft) error { return nil })
	}
	if err != nil {
		return err
	}
	return install(dir)
}

// open connects, and loads the state.
func (s *Store) open() (state State, err error) {
	path := filepath.Join(s.dir, FileName)
	// SQLite would take an empty file for a new database.
	if info, err := os.Stat(path); err != nil {
		return state, err
	} else if info.Size() == 0 {
		return state, damaged(errors.New("it is empty"))
	}
	if s.writer, err = database.Connect(path, 1, "synchronous(full)", "wal_autocheckpoint(0)"); err != nil {
		return state, err
	}
	// Even reading makes a small file, and a full disk must not keep the user from deleting.
	if state, err = s.load(); database.ResultCode(err) != sqlite3.SQLITE_OK && !unreadable(err) {
		err = s.reserve.spendOn(func() (err error) {
			state, err = s.load()
			return err
		})
	}
	if err == nil {
		s.readers, err = database.Connect(path, 4, "query_only(on)")
	}
	switch {
	case err == nil:
		return state, nil
	case unreadable(err):
		err = damaged(err)
	default:
		err = explain(s.dir, err)
	}
	return State{}, errors.Join(err, s.writer.Close())
}

// unreadable is malformed, for the first statements: a damaged header or schema
// makes them wrong.
func unreadable(err error) bool {
	return database.Malformed(err) || database.ResultCode(err) == sqlite3.SQLITE_ERROR
}

func (s *Store) load() (state State, err error) {
	rows, err := s.writer.Query("SELECT id, record FROM state ORDER BY id")
	if err != nil {
		return state, err
	}
	defer func() { _ = rows.Close() }() // Err has any error
	count := 0
	for ; rows.Next(); count++ {
		var id int64
		var record []byte
		if err = rows.Scan(&id, &record); err == nil {
			err = state.add(id, record)
		}
		if err != nil {
			return state, damaged(err)
		}
	}
	if err := rows.Err(); err != nil {
		return state, err
	}
	if count != len(state.singles())+state.census.Sessions || len(state.Sessions) != state.census.Sessions {
		return state, damaged(errors.New("a record is missing"))
	}
	return state, nil
}

func damaged(cause error) error {
	return fmt.Errorf("%w (%w) and was left as it is", ErrDamaged, disk.Cause(cause))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
