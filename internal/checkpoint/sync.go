//go:build !js

package checkpoint

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"sync/atomic"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/disk"
)

// Progress can be read while a checkpoint is being taken.
type Progress struct {
	// Seen counts the paths looked at. Then Done rises to Total.
	Seen, Done, Total atomic.Int64
}

func (p *Progress) look() int64 { return p.Seen.Add(1) }

// pass is one update of the copy.
type pass struct {
	*Progress
	// also holds paths to look at, whatever the watcher says.
	also []string
	// strict fails where the disk is short of room, instead of keeping less.
	strict bool
	// unkept gathers the files that are newly left out for their size.
	unkept []change
}

// syncLocked brings the copy up to date, and settles the turns that have ended.
func (s *Store) syncLocked(ctx context.Context, p *pass) error {
	p.Progress = cmp.Or(p.Progress, new(Progress))
	err := s.openLocked()
	if err != nil {
		return err
	}
	paths, all := s.project.Touched(s.markRunning)
	want := wantedAt(append(paths, p.also...))
	if all || s.behind {
		want = nil
	}
	s.behind = false
	if want == nil || len(want) > 0 {
		err = s.updateLocked(ctx, p, want)
	}
	if err == nil {
		err = s.settleLocked()
	}
	if err != nil {
		s.behind = true
		s.trimLog()
	}
	return err
}

func (s *Store) updateLocked(ctx context.Context, p *pass, want wanted) error {
	root, err := s.project.Open()
	if err == nil {
		defer func() { _ = root.Close() }() // a folder has nothing to flush
	} else if _, missing := os.Lstat(s.project.Dir()); !gone(missing) || len(s.turns) == 0 {
		return err // a project that has gone is a change only if a turn may have deleted it
	}

	look := survey{ctx: ctx, progress: p.Progress, found: map[string]*finding{}}
	if err := database.Transact(s.db, func(tx *database.Tx) {
		look.tx = tx
		if look.top(root, want); want != nil {
			look.otherNames(root)
		}
		leaveOutLarge(tx, look.found)
	}); err != nil {
		return err
	}
	maps.DeleteFunc(look.found, func(_ string, f *finding) bool { return !f.toRead() && f.before == f.after })
	found := slices.SortedFunc(maps.Values(look.found), func(a, b *finding) int { return cmp.Compare(a.path, b.path) })
	if err := s.budgetLocked(found, p.strict); err != nil {
		return err
	}

	p.Total.Store(int64(len(found)))
	reader := &folders{top: root}
	defer reader.leave(0)
	// Each batch is read while the one before it is stored.
	next, rest := readBatch(ctx, root, found)
	defer func() { next() }()
	for batch := next(); len(batch) > 0; batch = next() {
		next, rest = readBatch(ctx, root, rest)
		var growth int64
		if err := database.Transact(s.db, func(tx *database.Tx) {
			for _, f := range batch {
				if !tx.Check(ctx.Err()) {
					return
				}
				s.takeLocked(tx, reader, f)
				if f.after.Gap != f.before.Gap && (f.after.Gap == tooLarge || f.after.Gap == noRoom) {
					p.unkept = append(p.unkept, f.change)
				}
				growth += f.after.keptSize() - f.before.keptSize()
				p.Done.Add(1)
			}
			s.evict(tx)
		}); err != nil {
			return err
		}
		s.copied += growth
	}
	return nil
}

// budgetLocked leaves out what does not fit. The copy may take half of the bound, so
// that a turn which replaces all of it can be undone, and half of what the disk has left.
func (s *Store) budgetLocked(found []*finding, strict bool) error {
	room := s.bound/2 - s.copied
	for _, f := range found {
		room += f.before.keptSize()
	}
	rows := int64(len(found)) * rowBytes
	need := fit(found, room) + rows
	free, err := disk.Free(s.dir)
	switch {
	case err != nil || need <= free/2:
	case strict:
		return messages.Text("error.diskFull", "Need", mebibytes(2*need), "Free", mebibytes(free)).Err()
	default:
		fit(found, free/2-rows)
		s.behind = true
	}
	return err
}

// takeLocked puts what was found into the copy, and credits it.
func (s *Store) takeLocked(tx *database.Tx, reader *folders, f contents) {
	if s.isScratchLocked(f.path) && !f.before.Exists {
		if dir, name, err := reader.of(f.path); err == nil && dir.Remove(name) == nil {
			f.after = version{}
		}
	}
	if f.toRead() {
		switch {
		case f.err == nil:
			f.after.Blob = putBlob(tx, f.hash[:], f.data)
		case gone(f.err):
			f.after = version{}
		case f.before.Blob != 0 && f.before.unwritten(f.after.stamp):
			f.after.Blob = f.before.Blob // only its mode has changed
		default:
			f.after.Gap = unreadable
		}
	}
	if f.before == f.after {
		return
	}
	setCurrent(tx, f.path, f.after)
	if !f.before.same(f.after) {
		s.creditLocked(tx, f.finding)
	}
	release(tx, f.before.Blob)
}
