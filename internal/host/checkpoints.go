//go:build !js

package host

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/interlock/interlock/internal/checkpoint"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// Checkpoints is one project's [checkpoint.Store].
type Checkpoints interface {
	Begin(ctx context.Context, session string, progress *checkpoint.Progress) (checkpoint.End, transcript.FileList, error)
	BeginUnkept(ctx context.Context, session string) (checkpoint.End, error)
	Recover() (sessions []string, err error)

	Files(ctx context.Context, session, id string, from int) (transcript.FileList, error)
	Diff(ctx context.Context, session, id string, file int) (transcript.Diff, error)
	Plan(ctx context.Context, session string, undo transcript.Undo) (transcript.Plan, error)
	Undo(ctx context.Context, session string, undo transcript.Undo, key string) ([]workspace.Held, error)

	Owners() (sessions []string, err error)
	Prune(exists func(session string) bool) error
	Close() error
}

// A checkpoint shows its progress once it has taken progressDelay.
const (
	progressDelay = 300 * time.Millisecond
	progressStep  = time.Second
)

// turnCheckpoint is taken when a turn first needs it.
type turnCheckpoint struct {
	once sync.Once
	// end is nil unless the turn may write.
	end checkpoint.End
}

// Checkpoint makes the running turn undoable. If it cannot, the user decides whether
// the turn goes on.
func (s *session) Checkpoint(ctx context.Context) (proceed bool) {
	s.host.mu.Lock()
	t := s.turn
	s.host.mu.Unlock()
	if t == nil {
		return false
	}
	t.checkpoint.once.Do(func() {
		if t.checkpoint.end = s.beginCheckpoint(t.ctx); t.checkpoint.end == nil {
			t.cancel()
		}
	})
	return t.checkpoint.end != nil && ctx.Err() == nil
}

func (s *session) beginCheckpoint(ctx context.Context) checkpoint.End {
	progress, stop := s.showProgress("checkpoint.before")
	end, unkept, err := s.project.checkpoints.Begin(ctx, s.id, progress)
	if stop(); unkept.Total > 0 {
		var paths []string
		for _, file := range unkept.Files {
			paths = append(paths, file.Path)
		}
		s.Append(transcript.Entry{Kind: transcript.Notice, Note: messages.PluralText("checkpoint.unkept", unkept.Total), Text: strings.Join(paths, "\n")})
	}
	if err == nil || ctx.Err() != nil {
		return end
	}
	if s.newRequest(transcript.Entry{Note: locales.Join(messages.Text("checkpoint.failed"), locales.TextOf(err))}, "").ask(ctx) {
		end, _ = s.project.checkpoints.BeginUnkept(ctx, s.id) // only a Stop can fail it
	}
	return end
}

// endCheckpoint is for a turn that can write no more.
func (s *session) endCheckpoint(t *turn) {
	if t.checkpoint.once.Do(func() {}); t.checkpoint.end == nil {
		return
	}
	progress, stop := s.showProgress("checkpoint.after")
	err := t.checkpoint.end(progress)
	if stop(); err != nil {
		s.unlisted(err)
	}
}

func (s *session) unlisted(cause error) {
	s.Append(failure(locales.Join(messages.Text("checkpoint.unlisted"), locales.TextOf(cause))))
}

// showProgress keeps a notice up to date until stop, if that is long in coming.
func (s *session) showProgress(id string) (progress *checkpoint.Progress, stop func()) {
	progress = new(checkpoint.Progress)
	over, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		entry := transcript.Entry{Seq: -1, Kind: transcript.Notice, Status: transcript.Running}
		for wait := progressDelay; ; wait = progressStep {
			select {
			case <-over:
				entry.Status, entry.Variant = transcript.Done, transcript.Superseded
				s.Update(entry)
				return
			case <-time.After(wait):
			}
			count := messages.Text("checkpoint.seen", "Seen", strconv.FormatInt(progress.Seen.Load(), 10))
			if total := progress.Total.Load(); total > 0 {
				count = messages.Text("checkpoint.done", "Done", strconv.FormatInt(progress.Done.Load(), 10), "Total", strconv.FormatInt(total, 10))
			}
			if entry.Note = locales.Join(messages.Text(id), count); entry.Seq < 0 {
				entry.Seq = s.Append(entry)
			} else {
				s.Update(entry)
			}
		}
	}()
	return progress, func() {
		close(over)
		<-stopped
	}
}

// showChanges adds a turn's or an undo's changes to a transcript, and stores them.
func (h *Host) showChanges(id string, entry transcript.Entry) error {
	h.apply(func() {
		if s := h.byID[id]; s != nil {
			s.appendLocked(entry)
			if entry.Changes.Undo {
				s.noteUndoLocked(entry.Changes.FileList)
			}
		}
	})
	h.disk.Lock()
	defer h.disk.Unlock()
	return h.saveHoldingDisk()
}

// wipeCheckpoints is for a deleted session, whose last turn may yet be ending.
func (s *session) wipeCheckpoints() error {
	s.host.mu.Lock()
	idle, empty := s.idle, s.emptyLocked()
	s.host.mu.Unlock()
	if empty {
		return nil
	} else if idle != nil {
		<-idle
	}
	return s.project.checkpoints.Prune(s.host.exists)
}

func (h *Host) exists(id string) bool {
	_, _, err := h.find(id)
	return err == nil
}

// recoverCheckpoints finishes the turns, undos and deletions that a kill cut short.
func (h *Host) recoverCheckpoints(p *project) {
	if ids, err := p.checkpoints.Recover(); err != nil {
		for _, id := range ids {
			if s, _, missing := h.find(id); missing == nil {
				s.unlisted(err)
			}
		}
	}
	h.work.Go(func() {
		owners, err := p.checkpoints.Owners()
		if slices.ContainsFunc(owners, func(id string) bool { return !h.exists(id) }) {
			err = p.checkpoints.Prune(h.exists)
		}
		if err != nil {
			h.log.Warn("cannot read a project's checkpoints", "project", p.Dir(), "error", err)
		}
	})
}
