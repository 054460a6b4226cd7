//go:build !js

package host

import (
	"maps"
	"slices"
	"time"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/transcript"
)

// saveDelay is how much of a stream a crash can lose. Prompts do not wait for it.
const saveDelay = 500 * time.Millisecond

// saveSoon marks a session as unsaved. The caller holds h.mu. The timer runs
// only while something waits to be saved, so an idle host never wakes.
func (h *Host) saveSoon(s *session) {
	h.unsaved[s] = struct{}{}
	if h.saveTimer == nil && !h.closed {
		h.saveTimer = time.AfterFunc(saveDelay, h.saveNow)
	}
}

// saveNow saves with nobody to return an error to, so the first of a spell of
// failures is told in the transcripts that it puts at risk.
func (h *Host) saveNow() {
	h.changing.Lock()
	defer h.changing.Unlock()
	wasFailing := h.saveFailing
	err := h.save()
	if err == nil || wasFailing {
		return
	}
	h.log.Error("cannot store the transcript; it is kept in memory", "error", err)
	h.apply(func() {
		for s := range h.unsaved {
			s.append(transcript.Entry{Kind: transcript.Notice, Status: transcript.Failed, Note: messages.Text("transcript.unsaved", "Cause", err.Error())})
		}
	})
}

// save stores every unsaved session in one transaction. What fails to be stored
// stays marked, for the next save. The caller holds h.changing.
func (h *Host) save() error {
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
		// bbolt inserts in key order in linear time, and in any other in quadratic.
		change.Entries[record.Number] = slices.SortedFunc(maps.Values(s.log.unsaved), bySeq)
		points[s] = savepoint{s.log.clock, record.Entries}
	}
	h.mu.Unlock()
	if len(points) == 0 {
		return nil
	}

	err := h.store.Commit(change)
	if h.saveFailing = err != nil; err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for s, saved := range points {
		s.record.Entries = saved.length
		maps.DeleteFunc(s.log.unsaved, func(seq int, _ transcript.Entry) bool { return !s.log.changedSince(seq, saved.clock) })
		if len(s.log.unsaved) == 0 {
			s.log.unsaved = nil
			delete(h.unsaved, s)
		}
	}
	return nil
}

func bySeq(a, b transcript.Entry) int { return a.Seq - b.Seq }
