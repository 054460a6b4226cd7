//go:build !js

package home

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Erase deletes the files of one conversation: In the private HOME, or Out of it.
func (h *Home) Erase(archive Archive, id string, side Direction) error {
	if err := checkID(id); err != nil {
		return err
	}
	err := h.within(archive.Folder, side, func(f folder) error {
		f, ok := f.find(h.project.Dir(), archive.Project)
		if !ok {
			return nil
		}
		return f.erase(id, append([]string{archive.Pattern}, archive.Beside...)...)
	})
	for _, dir := range archive.Elsewhere {
		err = errors.Join(err, h.within(dir, side, func(f folder) error { return f.erase(id, "ID", "ID.*") }))
	}
	return err
}

// within calls do with a folder on one side, unless the user has no such folder.
func (h *Home) within(name string, side Direction, do func(folder) error) error {
	if side == In {
		return do(folder{h.private, name})
	}
	dir, err := h.resolve(h.user.Path(name))
	var root *os.Root
	if err == nil {
		root, err = os.OpenRoot(dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing was written
	return do(folder{tree{root}, "."})
}

func (f folder) erase(id string, patterns ...string) (err error) {
	for _, pattern := range patterns {
		for _, name := range f.glob(withID(pattern, id)) {
			// Two conversations can share the start of an id.
			if name = path.Join(f.dir, name); strings.Contains(pattern, "ID") || f.startsWithID(name, id) {
				err = errors.Join(err, f.remove(name))
			}
		}
	}
	return err
}

func (t tree) startsWithID(name, id string) bool {
	file, err := t.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	head, _ := io.ReadAll(io.LimitReader(file, 200))
	return bytes.Contains(head, []byte(id))
}
