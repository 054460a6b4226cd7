//go:build !js

package host

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/interlock/interlock/internal/host/search"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// searcher keeps folded transcripts in memory between searches. An index on disk
// would be one more place from which a deleted session had to be wiped.
type searcher struct {
	// mu is held for a whole search, and guards each session's folded. Take it first.
	mu   sync.Mutex
	idle *time.Timer
}

// folded is a transcript's text by Seq, as it was at a tick of its log's clock.
type folded struct {
	texts        []string
	clock, bytes int
}

// candidate is a session during one search.
type candidate struct {
	*session
	title   string
	updated time.Time
	// stale is what has changed since it was folded.
	stale         reading
	length, clock int
	// seqs are its matches, latest first.
	seqs []int
}

// Search finds entries and titles, with those of the session named first, and then
// those of the sessions last used. With no words it only gets ready.
func (h *Host) Search(ctx context.Context, typed, first string) (transcript.Found, error) {
	placed(ctx)
	h.searcher.mu.Lock()
	defer h.searcher.mu.Unlock()
	defer h.dropFoldedLater()

	query, all := search.Parse(typed), h.candidates(first)
	var kept atomic.Int64
	group := workers()
	for _, c := range all {
		group.Go(func() error {
			if err := c.refresh(); err != nil {
				return err
			}
			if c.match(query); kept.Add(int64(c.folded.bytes)) > limits.SearchBytes {
				c.folded = folded{}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return transcript.Found{}, err
	}
	return h.hits(query, slices.DeleteFunc(all, func(c *candidate) bool { return c.seqs == nil }))
}

func workers() *errgroup.Group {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	return &group
}

func (h *Host) candidates(first string) []*candidate {
	h.mu.Lock()
	all := make([]*candidate, len(h.oldest))
	for i, s := range h.oldest {
		c := &candidate{session: s, title: s.titleLocked(), updated: s.record.Updated, length: s.log.length(), clock: s.log.clock}
		if has := s.folded; has.clock != c.clock || len(has.texts) != c.length {
			c.stale = s.readLocked(0, c.length, func(seq int) bool { return seq >= len(has.texts) || s.log.changedSince(seq, has.clock) })
		}
		if all[i] = c; s.id == first {
			c.updated = time.Now().AddDate(1, 0, 0)
		}
	}
	h.mu.Unlock()
	slices.SortFunc(all, func(a, b *candidate) int { return b.updated.Compare(a.updated) })
	return all
}

func (c *candidate) refresh() error {
	const batch = 1000
	f := &c.folded
	if len(c.stale.entries)+len(c.stale.stored) == 0 {
		f.clock = c.clock
		return nil
	}
	texts := append(slices.Clone(f.texts), make([]string, c.length-len(f.texts))...)
	fold := func(entries []transcript.Entry) {
		for _, entry := range entries {
			texts[entry.Seq] = locales.Fold(search.Text(entry))
		}
	}
	fold(c.stale.entries)
	group := workers()
	for seqs := range slices.Chunk(c.stale.stored, batch) {
		group.Go(func() error {
			entries, err := c.host.store.Entries(c.number, seqs)
			fold(entries)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	*f = folded{texts: texts, clock: c.clock}
	for _, text := range texts {
		f.bytes += len(text)
	}
	return nil
}

// match finds one more than can be shown, if there are that many.
func (c *candidate) match(query search.Query) {
	if query.Matches(locales.Fold(c.title)) {
		c.seqs = []int{transcript.InTitle}
	}
	for seq, text := range slices.Backward(c.folded.texts) {
		if len(c.seqs) > limits.SearchHits {
			return
		} else if query.Matches(text) {
			c.seqs = append(c.seqs, seq)
		}
	}
}

// hits shares out the room in turns, so that one session cannot crowd out the rest.
func (h *Host) hits(query search.Query, matched []*candidate) (transcript.Found, error) {
	found, shares, room := transcript.Found{Hits: []transcript.Hit{}}, make([]int, len(matched)), limits.SearchHits
	for round := 0; round <= limits.SearchHits && !found.More; round++ {
		for i, c := range matched {
			if round < len(c.seqs) {
				if found.More = room == 0; !found.More {
					shares[i], room = shares[i]+1, room-1
				}
			}
		}
	}
	for i, c := range matched {
		for _, seq := range c.seqs[:shares[i]] {
			text := c.title
			if seq != transcript.InTitle {
				// The session may have gone, or the entry changed, since it matched.
				entries, _ := h.Transcript(c.id, seq, 1)
				if len(entries) == 0 {
					continue
				}
				text = search.Text(entries[0])
			}
			if hit, ok := query.Excerpt(text); ok {
				hit.SessionID, hit.Number, hit.Title, hit.Seq = c.id, c.number, c.title, seq
				found.Hits = append(found.Hits, hit)
			}
		}
	}
	return found, nil
}

func (h *Host) dropFoldedLater() {
	if h.searcher.idle != nil {
		h.searcher.idle.Stop()
	}
	h.searcher.idle = time.AfterFunc(limits.SearchIdle, func() {
		h.searcher.mu.Lock()
		defer h.searcher.mu.Unlock()
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, s := range h.oldest {
			s.folded = folded{}
		}
	})
}
