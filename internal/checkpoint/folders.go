//go:build !js

package checkpoint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
)

var errReplaced = errors.New("it has just been replaced")

// enter opens the folder that has a name, and not one that a link there leads to.
// A link could lead into .git, even though it cannot lead out of the project.
func enter(in *os.Root, name string) (*os.Root, error) {
	named, err := in.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !named.IsDir() {
		return nil, errReplaced
	}
	dir, err := in.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	opened, err := dir.Stat(".")
	if err == nil && !os.SameFile(named, opened) {
		err = errReplaced
	}
	if err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return dir, nil
}

// folders keeps the way to the last path open, since the next is usually near it.
type folders struct {
	top   *os.Root
	names []string
	open  []*os.Root
}

// of returns the folder that a path is in, and its name there.
func (f *folders) of(path string) (dir *os.Root, name string, err error) {
	names := strings.Split(path, "/")
	names, name = names[:len(names)-1], names[len(names)-1]
	shared := 0
	for shared < min(len(names), len(f.names)) && names[shared] == f.names[shared] {
		shared++
	}
	f.leave(shared)
	if dir = f.top; shared > 0 {
		dir = f.open[shared-1]
	}
	for _, next := range names[shared:] {
		if dir, err = enter(dir, next); err != nil {
			return nil, "", err
		}
		f.names, f.open = append(f.names, next), append(f.open, dir)
	}
	return dir, name, nil
}

// leave closes all but the first few.
func (f *folders) leave(keep int) {
	for _, dir := range f.open[keep:] {
		_ = dir.Close() // a folder has nothing to flush
	}
	f.names, f.open = f.names[:keep], f.open[:keep]
}

// read returns a file's contents, or a link's target.
func (f *folders) read(path string, link bool) ([]byte, error) {
	dir, name, err := f.of(path)
	if err != nil {
		return nil, err
	}
	if link {
		target, err := dir.Readlink(name)
		return []byte(target), err
	}
	return readFile(dir, name, limits.CheckpointFileBytes)
}

func readFile(dir *os.Root, name string, limit int64) ([]byte, error) {
	file, info, err := workspace.OpenInside(dir, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if !info.Mode().IsRegular() || info.Size() > limit {
		return nil, errReplaced
	}
	data := make([]byte, info.Size())
	size, err := io.ReadFull(file, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // it has shrunk, and will be read again
	}
	return data[:size], err
}

func gone(err error) bool { return errors.Is(err, fs.ErrNotExist) }
