//go:build !js

package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"iter"
	"path"

	"github.com/interlock/interlock/internal/database"
)

// format is the version of the schema, and of the layout of a version.
const format = 1

// files is the copy of the project, and changes what each turn did to it. A turn
// has a row only once it has changed something.
const schema = `
	CREATE TABLE blobs (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
	CREATE TABLE files (
		dir TEXT, name TEXT, version BLOB NOT NULL, blob INTEGER, size INTEGER NOT NULL, inode INTEGER NOT NULL,
		PRIMARY KEY (dir, name)) WITHOUT ROWID;
	CREATE INDEX files_by_blob ON files (blob) WHERE blob IS NOT NULL;
	CREATE INDEX files_by_inode ON files (inode) WHERE blob IS NOT NULL;
	CREATE TABLE turns (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, session TEXT NOT NULL, ended INTEGER NOT NULL DEFAULT 0);
	CREATE TABLE changes (
		turn TEXT, path TEXT, was BLOB NOT NULL, became BLOB NOT NULL, was_blob INTEGER, became_blob INTEGER, doubt INTEGER NOT NULL,
		PRIMARY KEY (turn, path)) WITHOUT ROWID;
	CREATE INDEX changes_by_was ON changes (was_blob) WHERE was_blob IS NOT NULL;
	CREATE INDEX changes_by_became ON changes (became_blob) WHERE became_blob IS NOT NULL;`

// current returns what the copy has at a path.
func current(tx *database.Tx, p string) (v version) {
	dir, name := split(p)
	tx.Query("SELECT version FROM files WHERE dir = ? AND name = ?", dir, name).One(&v)
	return v
}

func setCurrent(tx *database.Tx, p string, v version) {
	dir, name := split(p)
	if !v.Exists {
		tx.Exec("DELETE FROM files WHERE dir = ? AND name = ?", dir, name)
		return
	}
	tx.Exec("INSERT OR REPLACE INTO files VALUES (?, ?, ?, nullif(?, 0), ?, ?)", dir, name, v, v.Blob, v.keptSize(), int64(v.Inode))
}

// children yields what the copy has in a folder, by name.
func children(tx *database.Tx, dir string) iter.Seq2[string, version] {
	return func(yield func(string, version) bool) {
		var name string
		var v version
		for range tx.Query("SELECT name, version FROM files WHERE dir = ?", dir).Each(&name, &v) {
			if !yield(name, v) {
				return
			}
		}
	}
}

// descendants yields what the copy has under a folder, by path.
func descendants(tx *database.Tx, top string) iter.Seq2[string, version] {
	// 0 is the character after the slash.
	query := tx.Query(`SELECT dir, name, version FROM files WHERE dir = ?1
		UNION ALL SELECT dir, name, version FROM files WHERE dir > ?1 || '/' AND dir < ?1 || '0'`, top)
	if top == "" {
		query = tx.Query("SELECT dir, name, version FROM files")
	}
	return func(yield func(string, version) bool) {
		var dir, name string
		var v version
		for range query.Each(&dir, &name, &v) {
			if !yield(path.Join(dir, name), v) {
				return
			}
		}
	}
}

// record is a change that is credited to a turn.
type record struct {
	change
	doubt doubt
	// twin is the other end of a move. Only a row has it.
	twin string
}

// doubt says why a change may not be the turn's own.
type doubt int

const (
	// late is after the host last saw the turn run.
	late doubt = iota + 1
	// shared is while another turn ran too.
	shared
)

// recordsOf returns a turn's changes, each folder before what is in it.
func recordsOf(tx *database.Tx, turn string) (all []record) {
	var r record
	for range tx.Query("SELECT path, was, became, doubt FROM changes WHERE turn = ? ORDER BY path", turn).Each(&r.path, &r.before, &r.after, &r.doubt) {
		all = append(all, r)
	}
	return all
}

func putBlob(tx *database.Tx, hash, data []byte) (id int64) {
	if id = tx.Insert("INSERT INTO blobs (hash, data) VALUES (?, coalesce(?, x'')) ON CONFLICT (hash) DO NOTHING", hash, data); id == 0 {
		tx.Query("SELECT id FROM blobs WHERE hash = ?", hash).One(&id)
	}
	return id
}

func getBlob(tx *database.Tx, id int64) ([]byte, error) {
	var hash, data []byte
	tx.Query("SELECT hash, data FROM blobs WHERE id = ?", id).One(&hash, &data)
	if sum := sha256.Sum256(data); !bytes.Equal(sum[:], hash) {
		return nil, messages.Text("error.damagedCopy").Err()
	}
	return data, nil
}

// release drops a blob, unless something still needs it.
func release(tx *database.Tx, id int64) {
	if id != 0 {
		tx.Exec(`DELETE FROM blobs WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM files WHERE blob = ?1)
			AND NOT EXISTS (SELECT 1 FROM changes WHERE was_blob = ?1) AND NOT EXISTS (SELECT 1 FROM changes WHERE became_blob = ?1)`, id)
	}
}

func dropTurn(tx *database.Tx, id string) {
	records := recordsOf(tx, id)
	tx.Exec("DELETE FROM changes WHERE turn = ?", id)
	tx.Exec("DELETE FROM turns WHERE id = ?", id)
	for _, r := range records {
		release(tx, r.before.Blob)
		release(tx, r.after.Blob)
	}
}
