//go:build !js

package home

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Copy makes each file or folder in the private HOME the same as the user's, and
// removes one that the user lacks. What has not changed is not copied again.
func (h *Home) Copy(names ...string) error {
	for _, name := range names {
		if err := h.copyLinked(name, h.user.Path(name), nil); err != nil {
			return err
		}
	}
	return nil
}

func (h *Home) copyLinked(name, from string, above []string) error {
	from, err := h.resolve(from)
	if err != nil {
		return h.private.remove(name)
	}
	return h.copy(name, from, above)
}

// copy takes a path with no link in it. above lists the folders on the way there,
// to which a link may lead back.
func (h *Home) copy(name, from string, above []string) error {
	switch info, err := os.Lstat(from); {
	case err == nil && info.Mode().IsRegular():
		return h.copyFile(name, from, info)
	case err == nil && info.IsDir() && !slices.Contains(above, from):
		if _, err := h.resolve(from); err != nil {
			break // it is a project
		}
		return h.copyFolder(name, from, append(above, from))
	}
	return h.private.remove(name)
}

func (h *Home) copyFile(name, from string, info fs.FileInfo) error {
	old, err := h.private.root.Lstat(name)
	if err == nil && old.Mode().IsRegular() && old.Size() == info.Size() && old.ModTime().Equal(info.ModTime()) {
		return nil
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if err := h.private.write(name, file, info.Mode().Perm()|0o600); err != nil {
		return err
	}
	return h.private.root.Chtimes(name, info.ModTime(), info.ModTime())
}

func (h *Home) copyFolder(name, from string, above []string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := h.private.mkdir(name); err != nil {
		return err
	}
	kept := map[string]bool{}
	for _, entry := range entries {
		// A clone's history is large, and its config may hold a token.
		if entry.Name() == ".git" {
			continue
		}
		kept[entry.Name()] = true
		step := h.copy
		if entry.Type() == fs.ModeSymlink {
			step = h.copyLinked
		}
		if err := step(path.Join(name, entry.Name()), filepath.Join(from, entry.Name()), above); err != nil {
			return err
		}
	}
	present, err := fs.ReadDir(h.private, name)
	if err != nil {
		return err
	}
	for _, entry := range present {
		if !kept[entry.Name()] {
			if err := h.private.remove(path.Join(name, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}
