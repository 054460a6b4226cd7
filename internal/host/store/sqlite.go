//go:build !js

package store

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/disk"
)

const pageSize = 4096

// batch is a transaction that writes records.
type batch struct{ *database.Tx }

func transact(db *sql.DB, write func(batch)) error {
	return database.Transact(db, func(tx *database.Tx) { write(batch{tx}) })
}

func (b batch) put(id int64, value any) {
	if record, err := seal(id, value); b.Check(err) {
		b.putRecord(id, record)
	}
}

func (b batch) putRecord(id int64, record []byte) {
	table := "state"
	if session, _ := splitID(id); session > 0 {
		table = "entries"
	}
	b.Exec("INSERT OR REPLACE INTO "+table+" VALUES (?, ?)", id, record)
}

// explain names the cause of a failed write in dir. SQLite hides the system's own
// error, so a write of one byte asks for it again.
func explain(dir string, err error) error {
	switch {
	case database.Malformed(err):
		return fmt.Errorf("%w (%w); stop Interlock, and run it once with --salvage", ErrDamaged, err)
	case database.ResultCode(err) == sqlite3.SQLITE_OK:
		return err
	}
	probe := filepath.Join(dir, "probe")
	defer func() { _ = os.Remove(probe) }() // there may be none
	if cause := os.WriteFile(probe, []byte{0}, 0o600); cause != nil {
		return disk.Cause(cause)
	}
	return err
}
