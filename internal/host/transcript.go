//go:build !js

package host

import (
	"slices"
	"time"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// entryLog is the part of a transcript that is in memory: the entries that are
// not yet stored, and when each entry of this run last changed.
type entryLog struct {
	// inherited is how many entries came from earlier runs. They never change.
	inherited int
	// clock ticks at each change that is yet to be saved. changed[i] is its value at
	// the last change of entry inherited+i.
	clock   int
	changed []int
	unsaved map[int]transcript.Entry
}

func (l *entryLog) length() int { return l.inherited + len(l.changed) }

func (l *entryLog) changedSince(seq, clock int) bool {
	return seq >= l.inherited && l.changed[seq-l.inherited] > clock
}

// Append adds an entry, and returns its Seq.
func (s *session) Append(entry transcript.Entry) int {
	defer s.host.changes.Stream()
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.appendLocked(entry)
}

// Update replaces an entry that Append added.
func (s *session) Update(entry transcript.Entry) {
	defer s.host.changes.Stream()
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	s.updateLocked(entry)
}

func (s *session) appendLocked(entry transcript.Entry) int {
	entry.Seq = s.log.length()
	s.log.changed = append(s.log.changed, 0)
	s.record.Updated = time.Now().UTC()
	s.updateLocked(entry)
	return entry.Seq
}

func (s *session) updateLocked(entry transcript.Entry) {
	l := &s.log
	if entry.Seq < l.inherited || entry.Seq >= l.length() || s.deletedLocked() {
		return
	}
	// HTML is shown as markup, so only the host's own renderer may supply it.
	entry.HTML = ""
	entry.Diffs = slices.Clone(entry.Diffs)
	if l.unsaved == nil {
		l.unsaved = map[int]transcript.Entry{}
	}
	s.markUnsavedLocked()
	l.changed[entry.Seq-l.inherited], l.unsaved[entry.Seq] = l.clock, entry
}

// noteLocked appends a notice that leaves an empty session empty.
func (s *session) noteLocked(entry transcript.Entry) {
	if s.emptyLocked() {
		s.record.Preamble++
	}
	s.appendLocked(entry)
}

func notice(note locales.Text) transcript.Entry {
	return transcript.Entry{Kind: transcript.Notice, Note: note}
}

// failure is the host's notice of something that went wrong.
func failure(note locales.Text) transcript.Entry {
	return transcript.Entry{Kind: transcript.Notice, Status: transcript.Failed, Note: note}
}

// reading is a set of entries on their way out. Those in memory are copied under
// the lock, and the rest are fetched from the store after it is released.
type reading struct {
	session, inherited int
	entries            []transcript.Entry
	stored             []int
}

func (s *session) readLocked(from, to int, wanted func(seq int) bool) reading {
	r := reading{session: s.record.Number, inherited: s.log.inherited}
	for seq := from; seq < to; seq++ {
		if !wanted(seq) {
			continue
		}
		if entry, ok := s.log.unsaved[seq]; ok {
			r.entries = append(r.entries, entry)
		} else {
			r.stored = append(r.stored, seq)
		}
	}
	return r
}

func (h *Host) fetch(r reading) ([]transcript.Entry, error) {
	entries, err := h.store.Entries(r.session, r.stored)
	for i, entry := range entries {
		// What an earlier run left unfinished ended with that run.
		if entry.Seq < r.inherited && (entry.Status == transcript.Pending || entry.Status == transcript.Running) {
			entries[i].Status = transcript.Stopped
		}
	}
	entries = append(entries, r.entries...)
	slices.SortFunc(entries, bySeq)
	return entries, err
}

// Transcript returns up to count entries, starting at from.
func (h *Host) Transcript(id string, from, count int) ([]transcript.Entry, error) {
	h.mu.Lock()
	s, err := h.findLocked(id)
	if err != nil {
		h.mu.Unlock()
		return nil, err
	}
	from = min(from, s.log.length())
	r := s.readLocked(from, min(from+count, s.log.length()), func(int) bool { return true })
	h.mu.Unlock()
	return h.fetch(r)
}
