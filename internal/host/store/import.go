//go:build !js

package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/transcript"
)

// oldName is the bbolt file that was the whole store in format 1. Since then it
// is a marker, which holds only the format's number. Every release reads that
// first, and refuses a folder that is newer than itself.
const oldName = "interlock.db"

// Format 1's buckets, and the keys in two of them.
const (
	metaBucket     = "meta"
	singlesBucket  = "singles"
	sessionsBucket = "sessions" // by number
	entriesBucket  = "entries"  // by number and Seq

	formatKey = "format"
)

var singleIDs = map[string]int64{"settings": settingsID, "secrets": secretsID, "plugins": pluginsID}

// oldFile is a marker or a format 1 store, which no running release has open.
type oldFile struct {
	boltFile
	format int
	close  func()
}

// openOld returns nil and no error if there is no such file.
func openOld(dir string) (*oldFile, error) {
	path := filepath.Join(dir, oldName)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// This takes format 1's lock, and reads no more than the headers. A timeout of
	// zero would mean for ever.
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: 100 * time.Millisecond})
	if err != nil {
		_ = file.Close() // nothing was written
		if errors.Is(err, bolterrors.ErrTimeout) {
			return nil, ErrInUse
		}
		return nil, damaged(err)
	}
	old := &oldFile{boltFile: boltFile{file: file, pageSize: uint64(db.Info().PageSize)}}
	old.close = sync.OnceFunc(func() { _, _ = db.Close(), file.Close() })
	_, _ = old.walk(metaBucket, func(key, value []byte) { // damage leaves no format
		if string(key) == formatKey {
			old.format, _ = strconv.Atoi(string(value))
		}
	})
	switch {
	case old.format > Format:
		err = fmt.Errorf("%w (format %d, and this one reads %d) and was left as it is; upgrade Interlock", ErrNewer, old.format, Format)
	case old.format == 0:
		err = damaged(errors.New(oldName + " has no format version"))
	}
	return old, err
}

// mark writes the marker, in place of whatever has its name.
func mark(dir string) error {
	path := filepath.Join(dir, oldName+".draft")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket([]byte(metaBucket))
		if err != nil {
			return err
		}
		return meta.Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return disk.Publish(path, filepath.Join(dir, oldName))
}

// importOld copies a format 1 store. Damage to an entry costs that entry, and any
// other refuses the import.
func (d *draft) importOld(old *oldFile, adoption Adoption) error {
	if adoption.Announce != nil {
		adoption.Announce()
	}
	if err := d.copyOld(old, adoption); err != nil && d.Err() == nil {
		return damaged(err)
	}
	return nil
}

// copyOld copies all that is intact, and returns the first sign of worse damage.
func (d *draft) copyOld(old *oldFile, adoption Adoption) (damage error) {
	fault := func(err error) {
		if damage == nil {
			damage = err
		}
	}
	for _, bucket := range []string{singlesBucket, sessionsBucket, entriesBucket} {
		var count uint64
		want, err := old.walk(bucket, func(key, value []byte) {
			count++
			switch id, ok := oldID(bucket, key); {
			case ok && intact(key, value):
				fault(d.add(id, sealJSON(id, value[crc32.Size:])))
			case bucket != entriesBucket:
				fault(errChecksum)
			case ok && d.expects(id):
				// What is left of it is kept, since the old file is not.
				d.Exec("INSERT OR IGNORE INTO entries VALUES (?, ?)", id, append([]byte{0}, value...))
			}
		})
		if fault(err); count != want {
			fault(fmt.Errorf("it has %d %s out of %d", count, bucket, want))
		}
	}
	for i := range d.state.Sessions {
		s := &d.state.Sessions[i]
		s.Workspace, s.Agent = adoption.Workspace, adoption.Agent
		id := "session.adopted"
		if s.Entries == 0 {
			id, s.Preamble = "session.adoptedEmpty", 1
		}
		d.note(s, transcript.Entry{Note: messages.Text(id, "Folder", s.Workspace, "Agent", adoption.AgentName)})
	}
	return damage
}

// expects reports whether an entry's id lies within a known transcript.
func (d *draft) expects(id int64) bool {
	number, seq := splitID(id)
	for _, s := range d.state.Sessions {
		if s.Number == number {
			return seq < s.Entries
		}
	}
	return false
}

func oldID(bucket string, key []byte) (id int64, ok bool) {
	switch {
	case bucket == singlesBucket:
		id, ok = singleIDs[string(key)]
		return id, ok
	case bucket == sessionsBucket && len(key) == 8:
		return int64(big.Uint64(key)), true
	case bucket == entriesBucket && len(key) == 16:
		return entryID(int(big.Uint64(key)), int(big.Uint64(key[8:]))), true
	}
	return 0, false
}
