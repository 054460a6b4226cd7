//go:build !js

package workspace

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"syscall"
	"unicode/utf8"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/limits"
)

// OpenInside opens a path that someone else chose, for reading. Neither the path
// nor a link can lead out of root, and a named pipe cannot make it wait.
func OpenInside(root *os.Root, path string) (*os.File, fs.FileInfo, error) {
	file, err := root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// List returns a folder's entries by name, and whether it has more than the limit.
func (w *Workspace) List(path string) (entries []fs.DirEntry, truncated bool, err error) {
	dir, info, err := w.openPath(cmp.Or(path, "."))
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = dir.Close() }() // nothing was written
	if !info.IsDir() {
		return nil, false, refuse(control.InvalidParams, "path.notFolder")
	}
	if entries, err = dir.ReadDir(limits.FolderEntries + 1); err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	return entries[:min(len(entries), limits.FolderEntries)], len(entries) > limits.FolderEntries, nil
}

// ReadText reads a UTF-8 file.
func (w *Workspace) ReadText(path string) (string, error) {
	file, info, err := w.openPath(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if !info.Mode().IsRegular() {
		return "", refuse(control.InvalidParams, "path.notFile")
	}
	data, err := io.ReadAll(io.LimitReader(file, limits.FileBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > limits.FileBytes:
		return "", refuse(control.LimitExceeded, "limit.file", "MiB", strconv.Itoa(limits.FileBytes>>20))
	case !utf8.Valid(data):
		return "", refuse(control.InvalidParams, "path.notText")
	}
	return string(data), nil
}

func (w *Workspace) openPath(path string) (*os.File, fs.FileInfo, error) {
	root, err := w.Open()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	file, info, err := OpenInside(root, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, refuse(control.NotFound, "path.missing")
	case err != nil:
		return nil, nil, refuse(control.InvalidParams, "path.refused", "Cause", disk.Cause(err).Error())
	}
	return file, info, nil
}
