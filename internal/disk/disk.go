//go:build !js

// Package disk has the careful file steps that several parts of the host share.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// SyncDir makes the names in a folder survive a power cut.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be synced there, and NTFS journals its names
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Publish gives a finished file its name, in place of any other. After a crash or
// a power cut, that name has the old file or the whole of the new one.
func Publish(draft, path string) error {
	file, err := os.OpenFile(draft, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return SyncDir(filepath.Dir(path))
}

// Cause strips the system call and the path from a file error, for a message
// that names the path in its own way.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
