//go:build !js

package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/transcript"
)

// retryDelay is how soon work that the disk refused is tried again.
const retryDelay = 500 * time.Millisecond

// Store is an open store. It is safe for concurrent use.
type Store struct {
	dir     string
	lock    *flock.Flock
	readers *sql.DB
	reserve reserve

	// purging is held for the whole of a purge. Take it first.
	purging sync.Mutex
	// images keeps an image from being added during a round of one. Take it before mu.
	images sync.Mutex

	mu       sync.Mutex
	writer   *sql.DB
	sessions map[int]bool
	deleted  []int
	// owed holds the secrets and plugins of protective changes that are not yet stored.
	owed   Change
	retry  *time.Timer
	closed bool
}

// Change is a set of writes that reach the disk together, or not at all.
type Change struct {
	Settings *Settings
	Secrets  *Secrets
	// Plugins, unless nil, replaces every plugin's record.
	Plugins  map[string]Plugin
	Sessions []Session
	// Entries holds new and changed entries, by session number.
	Entries map[int][]transcript.Entry
	// Delete, unless 0, is the number of a session to remove. Its text stays in
	// the file until [Store.Purge].
	Delete int

	// Protective marks a change that takes access or data away. On a full disk it
	// may use the reserve. If it fails all the same, its Secrets and Plugins are
	// tried again until they are stored or replaced.
	Protective bool
}

// Commit writes a change and syncs it.
func (s *Store) Commit(change Change) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !change.Protective {
		return explain(s.dir, s.commitLocked(change))
	}
	s.owed.Secrets = cmp.Or(change.Secrets, s.owed.Secrets)
	if change.Plugins != nil {
		s.owed.Plugins = change.Plugins
	}
	if err = s.reserve.spendOn(func() error { return s.commitLocked(change) }); err != nil {
		s.retryLaterLocked()
	}
	return explain(s.dir, err)
}

func (s *Store) commitLocked(change Change) error {
	after := census{Sessions: len(s.sessions), Deleted: s.deleted}
	err := transact(s.writer, func(b batch) {
		if change.Settings != nil {
			b.put(settingsID, change.Settings)
		}
		if change.Secrets != nil {
			b.put(secretsID, change.Secrets)
		}
		if change.Plugins != nil {
			b.put(pluginsID, change.Plugins)
		}
		for _, session := range change.Sessions {
			if b.put(int64(session.Number), session); !s.sessions[session.Number] {
				after.Sessions++
			}
		}
		for number, entries := range change.Entries {
			for _, entry := range entries {
				b.put(entryID(number, entry.Seq), entry)
			}
		}
		if s.sessions[change.Delete] {
			b.Exec("DELETE FROM state WHERE id = ?", change.Delete)
			after.Sessions, after.Deleted = after.Sessions-1, append(slices.Clip(after.Deleted), change.Delete)
		}
		if after.Sessions != len(s.sessions) || change.Delete != 0 {
			b.put(censusID, after)
		}
	})
	if err != nil {
		return err
	}
	for _, session := range change.Sessions {
		s.sessions[session.Number] = true
	}
	delete(s.sessions, change.Delete)
	s.deleted = after.Deleted
	if change.Secrets != nil {
		s.owed.Secrets = nil
	}
	if change.Plugins != nil {
		s.owed.Plugins = nil
	}
	if s.logSize() > checkpointAt {
		_ = s.checkpointLocked() // the change is safe in the log, and the next one tries again
	}
	return nil
}

// WithReserve runs a write to the data folder that a deletion depends on. If
// that fails, it is run once more with the reserve's room.
func (s *Store) WithReserve(write func() error) error { return s.reserve.spendOn(write) }

func (s *Store) retryLaterLocked() {
	if s.retry == nil && !s.closed {
		s.retry = time.AfterFunc(retryDelay, func() {
			s.mu.Lock()
			s.retry = nil
			if s.payLocked() != nil {
				s.retryLaterLocked()
			}
			s.mu.Unlock()
			_ = s.Purge() // it asks for its own retry
		})
	}
}

func (s *Store) payLocked() error {
	if s.closed || s.owed.Secrets == nil && s.owed.Plugins == nil {
		return nil
	}
	return s.commitLocked(s.owed)
}

// Entries returns stored entries of a session. A notice stands in for each one
// that is damaged or lost.
func (s *Store) Entries(session int, seqs []int) ([]transcript.Entry, error) {
	if len(seqs) == 0 {
		return nil, nil
	}
	// One transaction takes the file's locks once.
	tx, err := s.readers.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // nothing was written
	query, err := tx.Prepare("SELECT record FROM entries WHERE id = ?")
	if err != nil {
		return nil, err
	}
	defer func() { _ = query.Close() }()
	entries := make([]transcript.Entry, len(seqs))
	for i, seq := range seqs {
		// One at a time, so that a bad page costs only the entries on it.
		var record []byte
		id := entryID(session, seq)
		err := query.QueryRow(id).Scan(&record)
		if err != nil && !errors.Is(err, sql.ErrNoRows) && !database.Malformed(err) {
			return nil, err
		}
		if unseal(id, record, &entries[i]) != nil {
			entries[i] = transcript.Entry{Seq: seq, Kind: transcript.Notice, Status: transcript.Failed, Note: messages.Text("entry.damaged")}
		}
	}
	return entries, nil
}

// Close releases the folder. A purge that is under way goes on at the next Open.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := explain(s.dir, s.payLocked())
	if s.closed = true; s.retry != nil {
		s.retry.Stop()
	}
	_ = s.checkpointLocked() // failing that, the log is kept for the next start
	return errors.Join(err, s.readers.Close(), s.writer.Close(), s.lock.Close())
}
