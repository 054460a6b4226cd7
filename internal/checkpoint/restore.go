//go:build !js

package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/locales"
)

// scratch is the name under which an undo writes each file, before it gets its own.
func (t *turn) scratch() string { return ".interlock-undo-" + t.id }

// isScratchLocked reports whether a killed undo has left a file behind.
func (s *Store) isScratchLocked(path string) bool {
	_, name := split(path)
	return slices.ContainsFunc(s.turns, func(t *turn) bool { return t.undo && name == t.scratch() })
}

// restorer takes an undo's steps. One that fails does not stop the rest.
type restorer struct {
	folders
	tx      *database.Tx
	scratch string
	failed  map[string]bool
	first   change
	cause   error
}

func (s *Store) restoreLocked(t *turn, steps []record) error {
	root, err := s.project.Open()
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // a folder has nothing to flush
	r := &restorer{folders: folders{top: root}, scratch: t.scratch(), failed: map[string]bool{}}
	defer r.leave(0)
	inward, outward := slices.All(steps), slices.Backward(steps)

	err = database.Transact(s.db, func(tx *database.Tx) {
		r.tx = tx
		for _, step := range inward {
			if step.before.isFolder() && step.after.isFolder() {
				r.take(step.change, func(dir *os.Root, name string) error { return chmodFolder(dir, name, step.after.Mode|0o700) })
			}
		}
		for _, step := range outward {
			if step.clears() {
				r.take(step.change, func(dir *os.Root, name string) error { return remove(dir, name, step.before) })
			}
		}
		for _, step := range inward {
			if step.after.hasContents() || step.after.isFolder() && !step.before.isFolder() {
				r.makeWay(step.path)
				r.take(step.change, func(dir *os.Root, name string) error { return r.put(dir, name, step.change) })
			}
		}
		for _, step := range outward {
			if step.after.isFolder() {
				r.take(step.change, func(dir *os.Root, name string) error { return chmodFolder(dir, name, step.after.Mode) })
			}
		}
	})
	if r.cause == nil {
		return err
	}
	return locales.Join(
		messages.PluralText("error.partly", len(r.failed), "Path", r.first.name()), locales.TextOf(disk.Cause(r.cause)),
	).Err()
}

// clears reports whether what is there must go first. A file can replace a file in one step.
func (c change) clears() bool {
	return c.before.Exists && (!c.after.Exists || c.before.isFolder() != c.after.isFolder())
}

func (r *restorer) take(step change, act func(dir *os.Root, name string) error) {
	if r.failed[step.path] {
		return
	}
	dir, name, err := r.of(step.path)
	if err == nil {
		err = evenIfReadOnly(dir, func() error { return act(dir, name) })
	}
	if err != nil {
		if r.failed[step.path] = true; r.cause == nil {
			r.first, r.cause = step, err
		}
	}
}

func evenIfReadOnly(dir *os.Root, act func() error) error {
	err := act()
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	info, statErr := dir.Stat(".")
	if statErr != nil || dir.Chmod(".", info.Mode()|0o700) != nil {
		return err
	}
	return errors.Join(act(), dir.Chmod(".", info.Mode()))
}

// makeWay makes any folder above a path that has gone since the turn.
func (r *restorer) makeWay(path string) {
	if _, _, err := r.of(path); gone(err) {
		parent, _ := split(path)
		r.makeWay(parent)
		if dir, name, err := r.of(parent); err == nil {
			_ = evenIfReadOnly(dir, func() error { return dir.Mkdir(name, 0o777) }) // the step will say what is wrong
		}
	}
}

// expect checks, at the last moment, that a name still has what the plan saw.
func expect(dir *os.Root, name string, v version) error {
	info, err := dir.Lstat(name)
	switch {
	case gone(err) && !v.Exists:
		return nil
	case err != nil && !gone(err):
		return err
	case err == nil && info.Mode() == v.Mode && stampOf(info).unwritten(v.stamp) && v.Exists:
		return nil
	}
	return messages.Text("skip.changed").Err()
}

func remove(dir *os.Root, name string, v version) error {
	if err := expect(dir, name, v); err != nil {
		return err
	}
	return dir.Remove(name)
}

func chmodFolder(dir *os.Root, name string, mode fs.FileMode) error {
	if info, err := dir.Lstat(name); err != nil || !info.IsDir() {
		return errors.Join(err, errReplaced)
	}
	return dir.Chmod(name, mode&permissions)
}

// put never writes into a file that exists, which may have a name outside the project too.
func (r *restorer) put(dir *os.Root, name string, step change) error {
	if step.after.isFolder() {
		return dir.Mkdir(name, 0o700)
	}
	if step.clears() {
		step.before = version{}
	}
	data, err := getBlob(r.tx, step.after.Blob)
	if err != nil {
		return err
	}
	if step.after.isLink() {
		err = dir.Symlink(string(data), r.scratch)
	} else {
		err = writeNew(dir, r.scratch, data, step.after.Mode&permissions)
	}
	if err == nil {
		err = expect(dir, name, step.before)
	}
	if err == nil {
		err = dir.Rename(r.scratch, name)
	}
	if err != nil {
		_ = dir.Remove(r.scratch) // there may be none
	}
	return err
}

func writeNew(dir *os.Root, name string, data []byte, mode fs.FileMode) error {
	file, err := dir.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Chmod(mode), file.Close())
}
