//go:build !js

package checkpoint

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/textdiff"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

const (
	// firstFiles is how many a transcript holds, and pageFiles how many more come at a time.
	firstFiles = 10
	pageFiles  = 100
)

// Files returns some of a turn's changes, starting at a place in their list.
func (s *Store) Files(ctx context.Context, session, id string, from int) (list transcript.FileList, err error) {
	err = s.withRecords(ctx, session, id, func(tx *database.Tx, records []record) {
		list = listOf(tx, rowsOf(records), max(from, 0), pageFiles)
	})
	return list, err
}

// Diff returns the change at a place in a turn's list, with its hunks.
func (s *Store) Diff(ctx context.Context, session, id string, file int) (diff transcript.Diff, err error) {
	err = s.withRecords(ctx, session, id, func(tx *database.Tx, records []record) {
		if r, err := rowAt(records, file); tx.Check(err) {
			diff = r.file(tx).Diff
		}
	})
	return diff, err
}

func (s *Store) withRecords(ctx context.Context, session, id string, do func(*database.Tx, []record)) error {
	return s.locked(ctx, func() error { return s.withRecordsLocked(session, id, do) })
}

func (s *Store) withRecordsLocked(session, id string, do func(*database.Tx, []record)) error {
	if err := s.openLocked(); err != nil {
		return err
	}
	return database.Transact(s.db, func(tx *database.Tx) {
		if tx.Query("SELECT 1 FROM turns WHERE id = ? AND session = ? AND ended", id, session).One(new(int)) {
			do(tx, recordsOf(tx, id))
		} else {
			tx.Check(refuse(control.NotFound, "error.dropped", "MiB", mebibytes(s.bound)))
		}
	})
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}

// rowsOf leaves out each folder that only came or went with the files in it.
func rowsOf(records []record) []record {
	holders := map[string]bool{}
	for _, r := range records {
		for dir := range parents(r.path) {
			holders[dir] = true
		}
	}
	rows := slices.DeleteFunc(slices.Clone(records), func(r record) bool {
		return holders[r.path] && (r.before.isFolder() && !r.after.Exists || r.after.isFolder() && !r.before.Exists)
	})
	pairMoves(rows)
	return rows
}

// pairMoves takes a file that went for the source of another that got its contents.
func pairMoves(rows []record) {
	gone := map[int64][]*record{}
	for i, r := range rows {
		if !r.after.Exists && r.before.Blob != 0 && r.before.Size > 0 {
			gone[r.before.Blob] = append(gone[r.before.Blob], &rows[i])
		}
	}
	for i, r := range rows {
		if sources := gone[r.after.Blob]; len(sources) > 0 && r.before.Blob != r.after.Blob {
			rows[i].twin, sources[0].twin, gone[r.after.Blob] = sources[0].path, r.path, sources[1:]
		}
	}
}

func (r record) moved() locales.Text {
	switch {
	case r.twin == "":
		return nil
	case r.after.Exists:
		return messages.Text("file.movedFrom", "Path", strconv.Quote(r.twin))
	}
	return messages.Text("file.movedTo", "Path", strconv.Quote(r.twin))
}

func rowAt(records []record, file int) (record, error) {
	rows := rowsOf(records)
	if file < 0 || file >= len(rows) {
		return record{}, refuse(control.NotFound, "error.noFile")
	}
	return rows[file], nil
}

func listOf(tx *database.Tx, rows []record, from, count int) transcript.FileList {
	list := transcript.FileList{Total: len(rows)}
	from = min(from, len(rows))
	for _, r := range rows[from:min(from+count, len(rows))] {
		file := r.file(tx)
		file.Hunks = ""
		list.Files = append(list.Files, file)
	}
	return list
}

// add counts a file in a list, and describes it if it is among the first.
func add(list *transcript.FileList, first int, describe func() transcript.File) {
	if list.Total++; list.Total <= first {
		list.Files = append(list.Files, describe())
	}
}

// undoable reports whether both sides were kept, so that going back loses nothing.
func (c change) undoable() bool { return !c.isTree() && c.before.restorable() && c.after.restorable() }

// name is the path as people see it.
func (c change) name() string {
	name := c.path
	if c.after.Mode.IsDir() || !c.after.Exists && c.before.Mode.IsDir() {
		name += "/"
	}
	if !utf8.ValidString(name) {
		return strconv.Quote(name)
	}
	return name
}

func (c change) action() transcript.Action {
	switch {
	case !c.before.Exists:
		return transcript.Create
	case !c.after.Exists, c.after.Mode.IsDir() && c.before.Gap == gitsOwn && c.after.Gap == gitsOwn && c.before.Size > c.after.Size:
		return transcript.Delete
	}
	return transcript.Modify
}

func (r record) file(tx *database.Tx) transcript.File {
	file := transcript.File{Diff: transcript.Diff{Path: r.name(), Action: r.action()}, Unkept: !r.undoable()}
	if file.Unkept {
		file.Note = r.whyUnkept()
	} else {
		file.Note = locales.Join(r.moved(), r.shape(), r.compare(tx, &file.Diff), r.doubt.note())
	}
	return file
}

// shape says what has changed about a file besides its contents.
func (c change) shape() locales.Text {
	switch both := c.before.Exists && c.after.Exists; {
	case both && c.before.Mode.Type() != c.after.Mode.Type():
		return locales.Join(messages.Text("file.was"+c.before.kind()), messages.Text("file.is"+c.after.kind()))
	case both && c.before.Mode != c.after.Mode:
		return messages.Text("file.mode", "From", fmt.Sprint(c.before.Mode&permissions), "To", fmt.Sprint(c.after.Mode&permissions))
	case c.before.isLink() || c.after.isLink():
		return messages.Text("file.link")
	}
	return nil
}

func (v version) kind() string {
	switch {
	case v.isFolder():
		return "Folder"
	case v.isLink():
		return "Link"
	}
	return "File"
}

// compare fills in a diff, or says why it cannot.
func (c change) compare(tx *database.Tx, diff *transcript.Diff) locales.Text {
	if c.before.Blob == c.after.Blob {
		return nil
	}
	var texts [2]string
	for i, v := range []version{c.before, c.after} {
		if v.Blob == 0 {
			continue
		} else if v.Size > limits.ComparedBytes {
			return messages.Text("file.huge")
		}
		data, err := getBlob(tx, v.Blob)
		if err != nil {
			return locales.TextOf(err)
		}
		if texts[i] = string(data); v.isLink() {
			texts[i] = "→ " + texts[i] + "\n"
		}
		if !textdiff.IsText(texts[i]) {
			return messages.Text("file.binary")
		}
	}
	diff.Hunks, diff.Added, diff.Removed = textdiff.Between(texts[0], texts[1])
	if len(diff.Hunks) <= limits.DiffBytes {
		return nil
	}
	diff.Hunks = diff.Hunks[:strings.LastIndexByte(diff.Hunks[:limits.DiffBytes], '\n')+1]
	return messages.Text("file.shortened")
}

func (c change) whyUnkept() locales.Text {
	why := c.before.Gap
	if c.before.restorable() && !c.isTree() {
		why = c.after.Gap
	}
	switch why {
	case ignored:
		return messages.Text("unkept.ignored")
	case tooLarge:
		return messages.Text("unkept.tooLarge", "MiB", mebibytes(limits.CheckpointFileBytes))
	case noRoom:
		return messages.Text("unkept.noRoom")
	case gitsOwn:
		return messages.Text("unkept.git")
	case special:
		return messages.Text("unkept.special")
	}
	return messages.Text("unkept.unreadable")
}

func (d doubt) note() locales.Text {
	switch d {
	case late:
		return messages.Text("doubt.late")
	case shared:
		return messages.Text("doubt.shared")
	}
	return nil
}
