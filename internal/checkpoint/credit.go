//go:build !js

package checkpoint

import (
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/database"
)

// creditLocked records a change in each turn that could have made it. The kernel does
// not say who wrote, so where there are two, each gets it with a doubt.
func (s *Store) creditLocked(tx *database.Tx, f *finding) {
	suspects := slices.DeleteFunc(slices.Clone(s.turns), func(t *turn) bool { return t.writes != nil && !t.writes[f.path] })
	if i := slices.IndexFunc(suspects, func(t *turn) bool { return t.writes != nil }); i >= 0 {
		suspects = suspects[i : i+1]
	}
	for _, t := range suspects {
		r := record{change: f.change}
		switch {
		case t.unkept:
			continue
		case len(suspects) > 1:
			r.doubt = shared
		case !t.lastSeen.IsZero() && f.latest > t.lastSeen.UnixNano():
			r.doubt = late
		}
		if tree := max(f.before.Tree, f.after.Tree); tree > 0 && f.before.Blob == 0 && f.after.Blob == 0 {
			t.recordTree(tx, firstNames(f.path, tree), f.change)
		} else {
			t.record(tx, r)
		}
	}
}

// record joins a change to any earlier one of the turn's at that path.
func (t *turn) record(tx *database.Tx, r record) {
	var earlier record
	if tx.Query("SELECT was, became, doubt FROM changes WHERE turn = ? AND path = ?", t.id, r.path).One(&earlier.before, &earlier.after, &earlier.doubt) {
		if !earlier.after.same(r.before) {
			r.doubt = shared // an undo came between
		}
		r.before, r.doubt = earlier.before, max(r.doubt, earlier.doubt)
	}
	if r.before.same(r.after) {
		tx.Exec("DELETE FROM changes WHERE turn = ? AND path = ?", t.id, r.path)
	} else {
		t.put(tx, "REPLACE", r)
	}
	release(tx, earlier.before.Blob)
	release(tx, earlier.after.Blob)
}

// recordTree lets one row stand for all that changes in a large ignored folder. Its
// path ends in a slash.
func (t *turn) recordTree(tx *database.Tx, top string, c change) {
	r := record{change: change{path: top + "/", before: version{Exists: true, Gap: ignored}, after: version{Exists: true, Gap: ignored}}}
	if c.path != top {
		t.put(tx, "IGNORE", r)
		return
	}
	r.before.Exists, r.after.Exists = c.before.Exists, c.after.Exists
	t.put(tx, "REPLACE", r)
}

func (c change) isTree() bool { return strings.HasSuffix(c.path, "/") }

func (t *turn) put(tx *database.Tx, onConflict string, r record) {
	tx.Exec("INSERT OR IGNORE INTO turns (id, session) VALUES (?, ?)", t.id, t.session)
	tx.Exec("INSERT OR "+onConflict+" INTO changes VALUES (?, ?, ?, ?, nullif(?, 0), nullif(?, 0), ?)",
		t.id, r.path, r.before, r.after, r.before.Blob, r.after.Blob, r.doubt)
	t.recorded = true
}
