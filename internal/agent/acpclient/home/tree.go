//go:build !js

package home

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/interlock/interlock/internal/workspace"
)

// tree is a folder whose contents may be hostile. It is an fs.FS.
type tree struct{ root *os.Root }

// Open never waits, as os.Root's own would on a named pipe.
func (t tree) Open(name string) (fs.File, error) {
	file, _, err := workspace.OpenInside(t.root, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// read returns a regular file of at most limit bytes.
func (t tree) read(name string, limit int64) ([]byte, error) {
	file, info, err := workspace.OpenInside(t.root, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if !info.Mode().IsRegular() || info.Size() > limit {
		return nil, fmt.Errorf("%s is not a regular file of at most %d bytes", name, limit)
	}
	return io.ReadAll(io.LimitReader(file, limit))
}

// write replaces whatever has the name with a whole new file.
func (t tree) write(name string, content io.Reader, mode fs.FileMode) error {
	if err := t.mkdir(path.Dir(name)); err != nil {
		return err
	}
	draft := path.Join(path.Dir(name), "."+rand.Text())
	file, err := t.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = t.root.Remove(draft) }() // it is gone, unless a step failed
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if info, err := t.root.Lstat(name); err == nil && info.IsDir() {
		if err := t.root.RemoveAll(name); err != nil {
			return err
		}
	}
	return t.root.Rename(draft, name)
}

// mkdir makes a folder and those above it, in place of anything else.
func (t tree) mkdir(name string) error {
	if name == "." {
		return nil
	}
	if err := t.mkdir(path.Dir(name)); err != nil {
		return err
	}
	if info, err := t.root.Lstat(name); err == nil {
		if info.IsDir() {
			return nil
		}
		if err := t.root.Remove(name); err != nil {
			return err
		}
	}
	return t.root.Mkdir(name, 0o700)
}

// remove deletes what has the name, if anything within reach does.
func (t tree) remove(name string) error {
	if _, err := t.root.Lstat(name); err != nil {
		return nil
	}
	return t.root.RemoveAll(name)
}
