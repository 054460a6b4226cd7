//go:build !js

package host

import (
	"maps"
	"slices"
	"time"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/transcript"
)

// saveDelay is how much of a stream a crash can lose, and how soon a save that
// failed is tried again. Prompts do not wait for it.
const saveDelay = 500 * time.Millisecond

// markUnsavedLocked has the session saved soon, as it is by then.
func (s *session) markUnsavedLocked() {
	s.log.clock++
	s.host.unsaved[s] = struct{}{}
	s.host.saveSoonLocked()
}

// saveSoonLocked sets the timer only while something waits to be saved, so an idle
// host never wakes.
func (h *Host) saveSoonLocked() {
	if h.saveTimer == nil && !h.closed {
		h.saveTimer = time.AfterFunc(saveDelay, h.saveNow)
	}
}

// saveNow saves with nobody to return an error to, so the first of a spell of
// failures is told in the transcripts that it puts at risk.
func (h *Host) saveNow() {
	h.disk.Lock()
	defer h.disk.Unlock()
	h.saveOrWarnHoldingDisk()
}

func (h *Host) saveOrWarnHoldingDisk() (saved bool) {
	wasFailing := h.saveFailing
	err := h.saveHoldingDisk()
	if err == nil || wasFailing {
		return err == nil
	}
	h.log.Error("cannot store the transcript; it is kept in memory, and tried again", "error", err)
	h.apply(func() {
		for s := range h.unsaved {
			if len(s.log.unsaved) > 0 {
				s.noteLocked(failure(messages.Text("transcript.unsaved", "Cause", err.Error())))
			}
		}
	})
	return false
}

// saveLowering stores a preset that is already in force: with its line in the
// transcript, or failing that without.
func (s *session) saveLowering() error {
	s.host.disk.Lock()
	defer s.host.disk.Unlock()
	if s.host.saveOrWarnHoldingDisk() {
		return nil
	}
	if err := s.protectHoldingDisk(); err != nil {
		_, record, _ := s.host.find(s.id) // it was there to be stored, and h.disk keeps it there
		return unsaved("preset.unsaved", "Label", record.Preset.Label(), "Cause", err.Error())
	}
	return nil
}

// saveHoldingDisk stores every unsaved session and removal in one transaction.
func (h *Host) saveHoldingDisk() error {
	type savepoint struct{ clock, length int }
	points := map[*session]savepoint{}
	change := store.Change{Entries: map[int][]transcript.Entry{}}

	h.mu.Lock()
	if h.saveTimer != nil {
		h.saveTimer.Stop()
		h.saveTimer = nil
	}
	for s := range h.unsaved {
		record := s.record
		record.Entries = s.log.length()
		change.Sessions = append(change.Sessions, record)
		change.Entries[record.Number] = slices.SortedFunc(maps.Values(s.log.unsaved), bySeq)
		points[s] = savepoint{s.log.clock, record.Entries}
	}
	change.Settings = h.unsavedSettingsLocked()
	h.mu.Unlock()
	if len(points) == 0 && change.Settings == nil {
		return nil
	}

	err := h.store.Commit(change)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.saveFailing = err != nil; err != nil {
		h.saveSoonLocked()
		return err
	}
	if change.Settings != nil {
		h.settings = *change.Settings
	}
	for s, saved := range points {
		s.record.Entries = saved.length
		maps.DeleteFunc(s.log.unsaved, func(seq int, _ transcript.Entry) bool { return !s.log.changedSince(seq, saved.clock) })
		if s.log.clock == saved.clock {
			s.log.unsaved = nil
			delete(h.unsaved, s)
		}
	}
	return nil
}

// protectHoldingDisk stores a session from which access has already been taken. It
// goes by itself, since a transcript that waits to be saved may not fit the reserve.
func (s *session) protectHoldingDisk() error {
	s.host.mu.Lock()
	record, deleted := s.record, s.deletedLocked()
	s.host.mu.Unlock()
	if deleted {
		return nil
	}
	return s.host.store.Commit(store.Change{Sessions: []store.Session{record}, Protective: true})
}

func bySeq(a, b transcript.Entry) int { return a.Seq - b.Seq }
