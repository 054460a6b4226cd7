//go:build !js

package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/interlock/interlock/internal/disk"
)

const pageSize = 4096

// connect returns a pool of at most that many connections to a file that exists.
func connect(path string, connections int, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// fullfsync is for macOS, whose plain fsync stops short of the disk.
	pragmas = append([]string{"busy_timeout(5000)", "cell_size_check(on)", "secure_delete(on)", "fullfsync(on)"}, pragmas...)
	name := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"mode": {"rw"}, "_txlock": {"immediate"}, "_error_rc": {"1"}, "_pragma": pragmas}.Encode(),
	}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// batch is one transaction. After an error it does nothing more.
type batch struct {
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	err        error
}

func transact(db *sql.DB, write func(*batch)) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	b := &batch{tx: tx, statements: map[string]*sql.Stmt{}}
	if write(b); b.err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return b.err
	}
	return tx.Commit()
}

func (b *batch) exec(query string, args ...any) {
	if b.err == nil && b.statements[query] == nil {
		b.statements[query], b.err = b.tx.Prepare(query)
	}
	if b.err == nil {
		_, b.err = b.statements[query].Exec(args...)
	}
}

func (b *batch) put(id int64, value any) {
	record, err := seal(id, value)
	if b.err == nil {
		b.err = err
	}
	b.putRecord(id, record)
}

func (b *batch) putRecord(id int64, record []byte) {
	table := "state"
	if session, _ := splitID(id); session > 0 {
		table = "entries"
	}
	b.exec("INSERT OR REPLACE INTO "+table+" VALUES (?, ?)", id, record)
}

func resultCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// malformed reports whether SQLite has found damage, and not just failed to read.
func malformed(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_TOOBIG
}

// explain names the cause of a failed write in dir. SQLite hides the system's own
// error, so a write of one byte asks for it again.
func explain(dir string, err error) error {
	switch {
	case malformed(err):
		return fmt.Errorf("%w (%w); stop Interlock, and run it once with --salvage", ErrDamaged, err)
	case resultCode(err) == sqlite3.SQLITE_OK:
		return err
	}
	probe := filepath.Join(dir, "probe")
	defer func() { _ = os.Remove(probe) }() // there may be none
	if cause := os.WriteFile(probe, []byte{0}, 0o600); cause != nil {
		return disk.Cause(cause)
	}
	return err
}
