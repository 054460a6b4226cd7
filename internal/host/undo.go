//go:build !js

package host

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/transcript"
)

// maxUntold is how many undos an agent is told of at once.
const maxUntold = 20

// ChangedFiles returns more of the list of a turn's changes.
func (h *Host) ChangedFiles(ctx context.Context, id, changes string, from int) (transcript.FileList, error) {
	s, _, err := h.find(id)
	if placed(ctx); err != nil {
		return transcript.FileList{}, err
	}
	return s.project.checkpoints.Files(ctx, id, changes, from)
}

// Diff returns one of a turn's changes, with its hunks.
func (h *Host) Diff(ctx context.Context, id, changes string, file int) (transcript.Diff, error) {
	s, _, err := h.find(id)
	if placed(ctx); err != nil {
		return transcript.Diff{}, err
	}
	return s.project.checkpoints.Diff(ctx, id, changes, file)
}

// PlanUndo says what an undo would do.
func (h *Host) PlanUndo(ctx context.Context, id string, undo transcript.Undo) (plan transcript.Plan, err error) {
	err = h.betweenTurns(ctx, id, func(s *session) error {
		plan, err = s.project.checkpoints.Plan(ctx, id, undo)
		return err
	})
	return plan, err
}

// Undo carries out the plan that has that key.
func (h *Host) Undo(ctx context.Context, id string, undo transcript.Undo, key string) error {
	return h.betweenTurns(ctx, id, func(s *session) error {
		// The user has confirmed it, so closing the tab does not call it off.
		held, err := s.project.checkpoints.Undo(context.WithoutCancel(ctx), id, undo, key)
		agent.OfferHeld(agentSide{session: s}, held)
		return err
	})
}

// betweenTurns calls do for an idle session, whose next turn waits for that.
func (h *Host) betweenTurns(ctx context.Context, id string, do func(*session) error) error {
	var s *session
	var err error
	over := make(chan struct{})
	defer close(over)
	h.mu.Lock()
	if s, err = h.findLocked(id); err == nil && s.idle != nil {
		err = refuse(control.Conflict, "undo.busy")
	}
	if err != nil {
		h.mu.Unlock()
		return err
	}
	earlier := s.undoing
	s.undoing = over
	h.mu.Unlock()

	if placed(ctx); earlier != nil {
		<-earlier
	}
	return do(s)
}

// noteUndoLocked keeps what the agent must hear with its next prompt. Its model reads this.
func (s *session) noteUndoLocked(list transcript.FileList) {
	if s.kind.Shell {
		return
	}
	verbs := map[transcript.Action]string{transcript.Create: "restored", transcript.Modify: "reverted", transcript.Delete: "removed"}
	var files []string
	for _, file := range list.Files {
		files = append(files, fmt.Sprintf("%s %q", verbs[file.Action], file.Path))
	}
	if more := list.Total - len(files); more > 0 {
		files = append(files, fmt.Sprintf("and %d more", more))
	}
	untold := append(slices.Clip(s.record.Untold), "[The user undid earlier changes to the project's files, which "+strings.Join(files, ", ")+
		". Read them again before you rely on them, and do not redo that work unless asked.]")
	s.record.Untold = untold[max(len(untold)-maxUntold, 0):]
}

// deliver gives the agent a turn's prompt, after what it has yet to be told.
func (s *session) deliver(t *turn) error {
	h := s.host
	h.mu.Lock()
	undoing := s.undoing
	h.mu.Unlock()
	if undoing != nil {
		<-undoing
	}
	h.mu.Lock()
	untold := s.record.Untold
	h.mu.Unlock()

	text := t.preface + t.entry.Text
	if strings.IndexAny(strings.TrimSpace(text), "/$") == 0 {
		untold = nil // a command works only at the start
	}
	attached, err := s.attachments(t)
	if err == nil {
		err = s.agent.Prompt(t.ctx, strings.Join(append(slices.Clip(untold), text), "\n\n"), attached...)
	}
	if err == nil && t.ctx.Err() == nil && untold != nil {
		h.mu.Lock()
		defer h.mu.Unlock()
		s.record.Untold = s.record.Untold[len(untold):]
		s.markUnsavedLocked()
	}
	return err
}
