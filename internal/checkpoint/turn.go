//go:build !js

package checkpoint

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/transcript"
)

// turn is a time during which a session can write the project.
//
// Until its changes have been shown it has a marker: an empty file, whose time is
// that of the last change seen. So after a kill, later changes can be told from its own.
type turn struct {
	store       *Store
	id, session string
	undo        bool
	// unkept marks one that runs with no checkpoint. It only casts doubt on others.
	unkept bool
	// writes holds the only paths that a running undo changes.
	writes map[string]bool

	ended, recorded bool
	// lastSeen is set if its changes could not be read when it ended.
	lastSeen time.Time
}

var markerKinds = map[bool]string{false: "turn", true: "undo"}

func (t *turn) marker() string {
	return filepath.Join(t.store.dir, markerKinds[t.undo]+"."+t.id+"."+t.session)
}

// End shows what a turn has changed, if anything. After an error that is done at the
// next chance.
type End func(*Progress) error

// Begin takes a checkpoint. It also returns the files that are newly left out of the
// copy for their size.
func (s *Store) Begin(ctx context.Context, session string, progress *Progress) (_ End, unkept transcript.FileList, err error) {
	t := &turn{store: s, id: rand.Text(), session: session}
	p := pass{Progress: progress, strict: true}
	if err := s.locked(ctx, func() error {
		if err := s.syncLocked(ctx, &p); err != nil {
			return err
		}
		return s.startLocked(t)
	}); err != nil {
		return nil, unkept, err
	}
	for _, c := range p.unkept {
		add(&unkept, firstFiles, func() transcript.File { return transcript.File{Diff: transcript.Diff{Path: c.name()}} })
	}
	return t.end, unkept, nil
}

// BeginUnkept is for a turn that runs although Begin has failed.
func (s *Store) BeginUnkept(ctx context.Context, session string) (End, error) {
	t := &turn{store: s, session: session, unkept: true}
	if err := s.locked(ctx, func() error { return s.startLocked(t) }); err != nil {
		return nil, err
	}
	return t.end, nil
}

func (s *Store) startLocked(t *turn) error {
	if !t.unkept {
		if err := os.WriteFile(t.marker(), nil, 0o600); err != nil {
			return err
		}
	}
	s.setTurnsLocked(append(s.turns, t))
	return nil
}

// setTurnsLocked also takes note of any that has ended.
func (s *Store) setTurnsLocked(turns []*turn) {
	var markers []string
	for _, t := range turns {
		if !t.ended && !t.unkept {
			markers = append(markers, t.marker())
		}
	}
	s.turns = turns
	s.running.Store(&markers)
}

func (s *Store) markRunning() {
	if markers := s.running.Load(); markers != nil {
		for _, marker := range *markers {
			_ = os.Chtimes(marker, time.Time{}, time.Now()) // an older time only adds doubt
		}
	}
}

func (t *turn) end(progress *Progress) error {
	return t.store.locked(context.Background(), func() error { return t.endLocked(&pass{Progress: progress}) })
}

func (t *turn) endLocked(p *pass) error {
	s, now := t.store, time.Now()
	t.ended = true
	s.setTurnsLocked(s.turns)
	if !slices.ContainsFunc(s.turns, func(other *turn) bool { return !other.unkept }) {
		s.setTurnsLocked(slices.DeleteFunc(s.turns, func(other *turn) bool { return other.ended }))
		return nil
	}
	err := s.syncLocked(context.Background(), p)
	if t.unkept {
		return nil
	}
	t.lastSeen = now
	return err
}

// report is a turn that is over, on its way to the transcript.
type report struct {
	turn  *turn
	entry *transcript.Entry
}

// settleLocked closes the turns that have ended. The copy must be up to date.
func (s *Store) settleLocked() error {
	for _, t := range slices.Clone(s.turns) {
		if !t.ended {
			continue
		}
		r := report{turn: t}
		if t.recorded {
			if err := database.Transact(s.db, func(tx *database.Tx) { r.entry = t.close(tx) }); err != nil {
				return err
			}
		}
		s.setTurnsLocked(slices.DeleteFunc(s.turns, func(other *turn) bool { return other == t }))
		if !t.unkept {
			s.reports = append(s.reports, r)
		}
	}
	return nil
}

func (t *turn) close(tx *database.Tx) *transcript.Entry {
	rows := rowsOf(recordsOf(tx, t.id))
	if len(rows) == 0 {
		dropTurn(tx, t.id)
		return nil
	}
	tx.Exec("UPDATE turns SET ended = 1 WHERE id = ?", t.id)
	entry := &transcript.Entry{Kind: transcript.Changed, Changes: &transcript.Changes{
		ID: t.id, Undo: t.undo, FileList: listOf(tx, rows, 0, firstFiles),
		Restorable: slices.ContainsFunc(rows, func(r record) bool { return r.undoable() }),
	}}
	if !t.lastSeen.IsZero() {
		entry.Note = messages.Text("changes.late")
	}
	return entry
}

// deliver keeps a marker until its changes are safely in the transcript.
func (s *Store) deliver(r report) {
	if r.entry == nil || s.show(r.turn.session, *r.entry) == nil {
		_ = os.Remove(r.turn.marker()) // one that is left is shown again
	}
}

// Recover shows the changes of the turns that a kill cut short. Call it before any other
// method. It returns their sessions, and after an error they are shown at the next chance.
func (s *Store) Recover() (sessions []string, err error) {
	entries, _ := os.ReadDir(s.dir) // most projects have none
	var turns []*turn
	for _, entry := range entries {
		parts := strings.SplitN(entry.Name(), ".", 3)
		if info, err := entry.Info(); err == nil && len(parts) == 3 {
			t := &turn{store: s, id: parts[1], session: parts[2], undo: parts[0] == markerKinds[true], ended: true, recorded: true, lastSeen: info.ModTime()}
			turns, sessions = append(turns, t), append(sessions, t.session)
		}
	}
	if turns == nil {
		return nil, nil
	}
	return sessions, s.locked(context.Background(), func() error {
		s.setTurnsLocked(turns)
		return errors.Join(s.setAsideClosedLocked(), s.syncLocked(context.Background(), &pass{}))
	})
}

// setAsideClosedLocked reports the turns that were killed only on their way to the
// transcript, so that they are credited with nothing more.
func (s *Store) setAsideClosedLocked() error {
	if err := s.openLocked(); err != nil {
		return err
	}
	return database.Transact(s.db, func(tx *database.Tx) {
		s.setTurnsLocked(slices.DeleteFunc(s.turns, func(t *turn) (closed bool) {
			if tx.Query("SELECT ended FROM turns WHERE id = ?", t.id).One(&closed); closed {
				t.lastSeen = time.Time{}
				s.reports = append(s.reports, report{t, t.close(tx)})
			}
			return closed
		}))
	})
}
