//go:build !js

// Package database is how the host opens and uses an SQLite file.
package database

import (
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Connect returns a pool of at most that many connections to a file that exists.
func Connect(path string, connections int, pragmas ...string) (*sql.DB, error) {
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

// ResultCode returns SQLite's primary code for an error, or SQLITE_OK if it is not SQLite's.
func ResultCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// Malformed reports whether SQLite has found damage, and not just failed to read.
func Malformed(err error) bool {
	code := ResultCode(err)
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_TOOBIG
}

// Tx is one transaction. After an error it does nothing more.
type Tx struct {
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	err        error
}

// Transact commits all that do does, or nothing.
func Transact(db *sql.DB, do func(*Tx)) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	t := &Tx{tx: tx, statements: map[string]*sql.Stmt{}}
	if do(t); t.err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return t.err
	}
	return tx.Commit()
}

// Check fails the transaction on an error, and reports whether it is still sound.
func (t *Tx) Check(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

// Err returns the error that has failed the transaction, if any.
func (t *Tx) Err() error { return t.err }

func (t *Tx) prepare(query string) bool {
	if t.err == nil && t.statements[query] == nil {
		t.statements[query], t.err = t.tx.Prepare(query)
	}
	return t.err == nil
}

// Exec runs a statement.
func (t *Tx) Exec(query string, args ...any) { t.Insert(query, args...) }

// Insert is Exec for a statement that adds a row, and returns the id of that, or 0 if it added none.
func (t *Tx) Insert(query string, args ...any) (id int64) {
	if !t.prepare(query) {
		return 0
	}
	if result, err := t.statements[query].Exec(args...); t.Check(err) {
		if rows, err := result.RowsAffected(); t.Check(err) && rows > 0 {
			id, t.err = result.LastInsertId()
		}
	}
	return id
}

// Query is a statement that gives rows.
type Query struct {
	tx    *Tx
	query string
	args  []any
}

// Query runs nothing until its rows are asked for.
func (t *Tx) Query(query string, args ...any) Query { return Query{t, query, args} }

// Each yields once for each row, which it has scanned into the columns.
func (q Query) Each(columns ...any) func(yield func() bool) {
	return func(yield func() bool) {
		if !q.tx.prepare(q.query) {
			return
		}
		rows, err := q.tx.statements[q.query].Query(q.args...)
		if !q.tx.Check(err) {
			return
		}
		for more := true; more && rows.Next(); {
			more = q.tx.Check(rows.Scan(columns...)) && yield()
		}
		q.tx.Check(rows.Err())
		q.tx.Check(rows.Close())
	}
}

// One scans the first row, and reports whether there is one.
func (q Query) One(columns ...any) bool {
	for range q.Each(columns...) {
		return true
	}
	return false
}
