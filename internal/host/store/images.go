//go:build !js

package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/interlock/interlock/internal/disk"
)

// Images are files, in a folder for each session, so that no read of a transcript
// passes over them. One that is only in a draft has a suffix.
const (
	imagesName   = "images"
	unsentSuffix = ".unsent"
)

func (s *Store) imageDir(session int) string {
	return filepath.Join(s.dir, imagesName, strconv.Itoa(session))
}

// imagePath takes only an id that NewID could have made.
func (s *Store) imagePath(session int, id string) (string, error) {
	if id == "" || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		return "", fs.ErrNotExist
	}
	return filepath.Join(s.imageDir(session), id), nil
}

// AddImage stores an image for a session's draft, and returns its id.
func (s *Store) AddImage(session int, data []byte) (id string, err error) {
	s.images.Lock()
	defer s.images.Unlock()
	s.mu.Lock()
	known := s.sessions[session]
	s.mu.Unlock()
	if !known {
		return "", fs.ErrNotExist
	}
	id, dir := NewID(), s.imageDir(session)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", disk.Cause(err)
	}
	part := filepath.Join(dir, "part")
	defer func() { _ = os.Remove(part) }() // it is left only after a failure
	if err = os.WriteFile(part, data, 0o600); err == nil {
		err = errors.Join(disk.Publish(part, filepath.Join(dir, id+unsentSuffix)), disk.SyncDir(filepath.Dir(dir)), disk.SyncDir(s.dir))
	}
	if err != nil {
		return "", disk.Cause(err)
	}
	return id, nil
}

// Image reads an image, sent or not.
func (s *Store) Image(session int, id string) ([]byte, error) {
	path, err := s.imagePath(session, id)
	if err != nil {
		return nil, err
	}
	// In this order, KeepImage cannot hide it from both reads.
	if data, err := os.ReadFile(path + unsentSuffix); !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	return os.ReadFile(path)
}

// KeepImage makes an image last as long as its session.
func (s *Store) KeepImage(session int, id string) error {
	path, err := s.imagePath(session, id)
	if err == nil && !exists(path) {
		err = os.Rename(path+unsentSuffix, path)
	}
	return err
}

// DiscardImage removes an image, unless it has been kept.
func (s *Store) DiscardImage(session int, id string) error {
	path, err := s.imagePath(session, id)
	if err == nil {
		err = os.Remove(path + unsentSuffix)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// purgeImagesLocked needs s.images too.
func (s *Store) purgeImagesLocked(session int) error {
	dir := s.imageDir(session)
	if !exists(dir) {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return disk.SyncDir(filepath.Dir(dir))
}
