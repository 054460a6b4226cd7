//go:build !js

package store

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// inspect reads the whole file without writing to it.
func inspect(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return err
	} else if info.Size() == 0 {
		return damaged(errors.New("it is empty"))
	}

	// This takes the lock, and reads no more than the headers.
	db, err := open(path, bolt.Options{ReadOnly: true})
	if errors.Is(err, ErrInUse) {
		return err
	} else if err != nil {
		return damaged(err)
	}
	defer func() { _ = db.Close() }() // nothing was written

	// A host that held the lock until just now may have grown the file.
	if info, err = file.Stat(); err == nil {
		err = checkPages(file, info.Size(), db.Info().PageSize)
	}
	if err == nil {
		err = db.View(checkContents)
	}
	if err != nil && !errors.Is(err, ErrNewer) {
		return damaged(err)
	}
	return err
}

func checkContents(tx *bolt.Tx) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return errors.New("it is not an Interlock store")
	}
	switch format, _ := strconv.Atoi(string(meta.Get(formatKey))); {
	case format > Format:
		return fmt.Errorf("%w (format %d, and this one reads %d) and was left as it is; upgrade Interlock", ErrNewer, format, Format)
	case format != Format:
		return errors.New("it has no format version")
	}

	for _, name := range [][]byte{singlesBucket, sessionsBucket, entriesBucket} {
		bucket := tx.Bucket(name)
		if bucket == nil {
			return fmt.Errorf("it has no %s", name)
		}
		// The sequence counts the bucket's records, so a lost one is noticed too.
		var count uint64
		if err := bucket.ForEach(func(key, value []byte) error { count++; return verify(key, value) }); err != nil {
			return err
		}
		if count != bucket.Sequence() {
			return fmt.Errorf("it has %d %s out of %d", count, name, bucket.Sequence())
		}
	}

	// Check adds the order of keys. Its channel must be read to the end.
	var first error
	for err := range tx.Check() {
		if first == nil {
			first = err
		}
	}
	return first
}
