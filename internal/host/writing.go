//go:build !js

package host

import (
	"context"
	"slices"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// FindFiles returns the paths in a session's project that best match a query.
func (h *Host) FindFiles(ctx context.Context, id, query string) ([]string, error) {
	s, _, err := h.find(id)
	if placed(ctx); err != nil {
		return nil, err
	}
	return s.project.index.Find(ctx, s.project.Workspace, query)
}

// History returns the user's messages in a session, newest first and each once.
func (h *Host) History(ctx context.Context, id string) (texts []string, err error) {
	s, _, err := h.find(id)
	if placed(ctx); err != nil {
		return nil, err
	}
	size := 0
	err = h.store.Prompts(s.number, func(e transcript.Entry) bool {
		if e.Sender == string(control.User) && strings.TrimSpace(e.Text) != "" && !slices.Contains(texts, e.Text) {
			texts, size = append(texts, e.Text), size+len(e.Text)
		}
		return len(texts) < limits.HistoryPrompts && size < limits.HistoryBytes
	})
	return texts, err
}

// Deleted returns those of the ids that no session has.
func (h *Host) Deleted(ids []string) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return h.byID[id] != nil })
}

// TakeBack takes a prompt off the queue and out of the transcript, unless its turn
// has begun. It returns it, if it was the user's.
func (h *Host) TakeBack(ctx context.Context, id string, seq int) ([]wire.Unsent, error) {
	return h.unqueue(ctx, id, func(s *session) ([]*turn, error) {
		i := slices.IndexFunc(s.queue, func(t *turn) bool { return t.entry.Seq == seq })
		if i < 0 {
			return nil, refuse(control.Conflict, "queue.gone")
		}
		t := s.queue[i]
		s.queue = slices.Delete(s.queue, i, i+1)
		s.supersedeLocked(t)
		return []*turn{t}, nil
	})
}

// StopAndTakeBack is Stop, and returns those of the dropped prompts that were the user's.
func (h *Host) StopAndTakeBack(ctx context.Context, id string) ([]wire.Unsent, error) {
	return h.unqueue(ctx, id, func(s *session) ([]*turn, error) {
		queued := slices.Clone(s.queue)
		s.stopLocked()
		return queued, nil
	})
}

func (h *Host) unqueue(ctx context.Context, id string, takeLocked func(*session) ([]*turn, error)) (unsent []wire.Unsent, err error) {
	var taken []*turn
	h.apply(func() {
		var s *session
		if s, err = h.findLocked(id); err == nil {
			taken, err = takeLocked(s)
		}
	})
	placed(ctx)
	for _, t := range taken {
		if t.sender != control.User {
			continue
		}
		// One that the disk refuses goes back to its sender as a failure, so not here too.
		if <-t.stored; !t.refused {
			unsent = append(unsent, wire.Unsent{Text: t.entry.Text, Images: t.entry.Images})
		}
	}
	return unsent, err
}
