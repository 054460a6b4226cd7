//go:build !js

package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/interlock/interlock/internal/database"
)

// A purge goes in rounds, between which other changes get their turn. On a full
// disk each of a round's steps must fit the reserve.
const (
	roundBytes = 4 << 20
	roundRows  = 5000
	tightBytes = 256 << 10
)

// Purge takes the text and images of deleted sessions out of the data folder, and gives
// their room back. What it cannot finish is tried again by itself.
func (s *Store) Purge() error {
	s.purging.Lock()
	defer s.purging.Unlock()
	for {
		if done, err := s.purgeRound(); done || err != nil {
			return explain(s.dir, err)
		}
	}
}

func (s *Store) purgeRound() (done bool, err error) {
	s.images.Lock()
	defer s.images.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.deleted) == 0 {
		return true, nil
	}
	budget := roundBytes
	err = s.reserve.spendOn(func() error {
		defer func() { budget = tightBytes }()
		return s.purgeLocked(s.deleted[0], budget)
	})
	if err != nil && !database.Malformed(err) {
		s.retryLaterLocked()
	}
	if done = len(s.deleted) == 0; done {
		s.reserve.fill()
	}
	return done, err
}

// purgeLocked removes about budget bytes of a session, and forgets the session
// once nothing of it is left.
func (s *Store) purgeLocked(session, budget int) error {
	if err := s.purgeImagesLocked(session); err != nil {
		return err
	}
	// Emptying the log first gives back what a failed write left in it.
	_ = s.checkpointLocked() // on a full disk, it may need the room that this round makes
	ids, more, err := s.lastEntriesLocked(session, budget)
	if err != nil {
		return err
	}
	// Zeroing the freed pages would take as much room as they hold. They are
	// instead gone from the file before any other write can reuse one.
	if _, err := s.writer.Exec("PRAGMA secure_delete = fast"); err != nil {
		return err
	}
	err = transact(s.writer, func(b batch) {
		for _, id := range ids {
			b.Exec("DELETE FROM entries WHERE id = ?", id)
		}
	})
	_, restoreErr := s.writer.Exec("PRAGMA secure_delete = on")
	if err := cmp.Or(err, restoreErr); err != nil {
		return err
	}
	if err := s.shrinkLocked(budget); err != nil || more {
		return err
	}
	rest := slices.Clone(s.deleted[1:])
	err = transact(s.writer, func(b batch) { b.put(censusID, census{Sessions: len(s.sessions), Deleted: rest}) })
	if err == nil {
		s.deleted = rest
	}
	return err
}

// lastEntriesLocked starts from the end, where pages are likeliest to be the
// file's last and so need no moving.
func (s *Store) lastEntriesLocked(session, budget int) (ids []int64, more bool, err error) {
	rows, err := s.writer.Query("SELECT id, length(record) FROM entries WHERE id >= ? AND id < ? ORDER BY id DESC", entryID(session, 0), entryID(session+1, 0))
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = rows.Close() }() // Err has any error
	for rows.Next() {
		if budget <= 0 || len(ids) == roundRows {
			return ids, true, nil
		}
		var id int64
		var size sql.NullInt64
		if err := rows.Scan(&id, &size); err != nil {
			return nil, false, err
		}
		// In a damaged tree, a search can land among another session's entries.
		if owner, _ := splitID(id); owner == session {
			ids, budget = append(ids, id), budget-int(size.Int64)
		}
	}
	return ids, false, rows.Err()
}

// shrinkLocked moves pages from the end of the file into the free ones, a step of
// so many bytes at a time, and leaves the log empty.
func (s *Store) shrinkLocked(step int) error {
	for before := -1; ; {
		var free int
		if err := s.writer.QueryRow("PRAGMA freelist_count").Scan(&free); err != nil {
			return err
		}
		if free == before {
			return errors.New("the file's free pages cannot be given back")
		}
		if before = free; free > 0 {
			if _, err := s.writer.Exec(fmt.Sprintf("PRAGMA incremental_vacuum(%d)", step/pageSize)); err != nil {
				return err
			}
		}
		// Until the last step, a checkpoint that finds no room can wait for more.
		if err := s.checkpointLocked(); free == 0 {
			return err
		}
	}
}
