//go:build !js

package checkpoint

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/transcript"
)

// Plan says what an undo would do.
func (s *Store) Plan(ctx context.Context, session string, undo transcript.Undo) (shown transcript.Plan, err error) {
	err = s.locked(ctx, func() error {
		p, err := s.planLocked(ctx, session, undo)
		if err == nil {
			shown = s.describe(p)
		}
		return err
	})
	return shown, err
}

// planLocked reads each of the turn's files again, so that it does not rest on the watcher.
func (s *Store) planLocked(ctx context.Context, session string, undo transcript.Undo) (p *plan, err error) {
	if err := s.project.Check(); err != nil {
		return nil, err
	}
	var again pass
	if err := s.withRecordsLocked(session, undo.Changes, func(_ *database.Tx, records []record) {
		for _, r := range records {
			if r.after.hasContents() && !r.isTree() || !r.after.Exists && r.before.Blob != 0 {
				again.also = append(again.also, r.path)
			}
		}
	}); err != nil {
		return nil, err
	}
	if err := s.syncLocked(ctx, &again); err != nil {
		return nil, err
	}
	err = s.withRecordsLocked(session, undo.Changes, func(tx *database.Tx, records []record) { p = planOf(tx, records, undo) })
	return p, err
}

// Undo takes the steps of the plan with that key, and no others. What it changes is
// shown like a turn's changes, and can be undone in its turn. It returns whatever
// the project's guard has held.
func (s *Store) Undo(ctx context.Context, session string, undo transcript.Undo, key string) (held []workspace.Held, err error) {
	err = s.locked(ctx, func() error {
		p, err := s.planLocked(ctx, session, undo)
		if err != nil {
			return err
		} else if p.key() != key {
			return refuse(control.Conflict, "error.stale")
		}
		t := &turn{store: s, id: rand.Text(), session: session, undo: true, writes: map[string]bool{}}
		for path := range p.steps {
			t.writes[path] = true
			for dir := range parents(path) {
				t.writes[dir] = true
			}
		}
		if err := s.startLocked(t); err != nil {
			return err
		}

		steps := p.inOrder()
		var failed error
		write := func() { failed = s.restoreLocked(t, steps) }
		// Files that were harmless apart can arm something together. Only a plan that has
		// warned of arming goes unguarded.
		if slices.ContainsFunc(steps, s.arms) {
			write()
		} else {
			held, err = s.project.Guarded(session, write)
		}
		return errors.Join(failed, err, t.endLocked(&pass{also: slices.Collect(maps.Keys(p.steps))}))
	})
	return held, err
}
