//go:build !js

package store

import (
	"crypto/rand"
	"io"
	"os"
	"sync"

	"github.com/interlock/interlock/internal/database"
)

const (
	reserveName = "reserve"
	// reserveSize fits a checkpoint of the log, and then a small step of a purge.
	reserveSize = 4 << 20
)

// reserve is a file that holds room on the disk. Making room takes a little room,
// and so does recording that access was taken away.
type reserve struct {
	mu   sync.Mutex
	path string
}

// spendOn runs write. If that fails, it gives up the room and runs it again.
func (r *reserve) spendOn(write func() error) error {
	err := write()
	if err == nil || database.Malformed(err) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.fillLocked()
	_ = os.Remove(r.path) // without its room, the write says what is wrong
	return write()
}

func (r *reserve) fill() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fillLocked()
}

// fillLocked takes as much as there is. Zeros would take no room on a file system
// that compresses.
func (r *reserve) fillLocked() {
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	if size, err := file.Seek(0, io.SeekEnd); err == nil {
		_, _ = io.CopyN(file, rand.Reader, reserveSize-size)
	}
	_ = file.Close()
}
