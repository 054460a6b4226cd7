//go:build !js

package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// checkpointAt is the size at which the write-ahead log is moved into the file.
const checkpointAt = 1 << 20

func (s *Store) logPath() string { return filepath.Join(s.dir, FileName+logSuffix) }

func (s *Store) logSize() int64 {
	info, err := os.Stat(s.logPath())
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkpointLocked scrubs the pages in the log, moves them into the file and
// empties the log. No page reaches the file in any other way.
func (s *Store) checkpointLocked() error {
	log, err := os.Open(s.logPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	frames, _ := readLog(log)
	if err := errors.Join(log.Close(), scrub(s.writer, maps.Keys(frames))); err != nil {
		return err
	}
	var busy bool
	if err := s.writer.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)); err != nil || !busy {
		return err
	}
	return errors.New("another program is reading the store")
}

// scrub zeroes the unused middle of those pages that hold records.
//
// secure_delete zeroes a record where it is. But when SQLite repacks a page it
// leaves copies of records in that middle, where they would outlive their session.
func scrub(db *sql.DB, pages iter.Seq[uint32]) error {
	return transact(db, func(b batch) {
		for number := range pages {
			var page []byte
			if !b.Query("SELECT data FROM sqlite_dbpage WHERE pgno = ? AND substr(data, 1, 1) = ?", number, []byte{tableLeaf}).One(&page) {
				continue
			}
			if gap := leafGap(page); slices.ContainsFunc(gap, func(c byte) bool { return c != 0 }) {
				clear(gap)
				b.Exec("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number)
			}
		}
	})
}
