//go:build !js

package checkpoint

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/limits"
)

// rowBytes is about what a file costs besides its contents.
const rowBytes = 400

// leaveOutLarge gives a Gap to each file that is too large, or in an ignored folder
// that is. What was kept stays kept, so no new rule or neighbour can expose it.
func leaveOutLarge(tx *database.Tx, found map[string]*finding) {
	trees := map[string][]*finding{}
	for _, f := range found {
		if f.after.Tree > 0 {
			top := firstNames(f.path, f.after.Tree)
			trees[top] = append(trees[top], f)
		}
	}
	for top, members := range trees {
		large := isLarge(tx, top, members, found)
		for _, f := range members {
			if !large || f.before.Blob != 0 {
				f.after.Tree = 0
			} else if f.after.hasContents() {
				f.after.Gap = ignored
			}
		}
	}
	for _, f := range found {
		if f.toRead() && f.after.Size > limits.CheckpointFileBytes {
			f.after.Gap = tooLarge
		}
	}
}

func (f *finding) toRead() bool { return f.after.hasContents() && f.after.Gap == 0 }

func isLarge(tx *database.Tx, top string, members []*finding, found map[string]*finding) bool {
	var count, size int64
	over := func(v version) bool {
		count, size = count+1, size+v.Size
		return count > limits.IgnoredFiles || size > limits.IgnoredBytes
	}
	if slices.ContainsFunc(members, func(f *finding) bool { return over(f.after) }) {
		return true
	}
	for p, v := range descendants(tx, top) {
		if found[p] == nil && over(v) {
			return true
		}
	}
	return false
}

// fit leaves out the largest files until the rest fit in room, and returns their size.
func fit(found []*finding, room int64) (size int64) {
	files := slices.DeleteFunc(slices.Clone(found), func(f *finding) bool { return !f.toRead() })
	// One that was kept already comes before any newcomer.
	slices.SortStableFunc(files, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(min(b.before.Blob, 1), min(a.before.Blob, 1)), cmp.Compare(a.after.Size, b.after.Size))
	})
	for _, f := range files {
		if size+f.after.Size > room {
			f.after.Gap = noRoom
		} else {
			size += f.after.Size
		}
	}
	return size
}

// evict drops the oldest turns until the file is within its bound.
func (s *Store) evict(tx *database.Tx) {
	for {
		var used int64
		var oldest string
		tx.Query("SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size").One(&used)
		if used <= s.bound || !tx.Query("SELECT id FROM turns WHERE ended ORDER BY number LIMIT 1").One(&oldest) {
			return
		}
		dropTurn(tx, oldest)
	}
}

// mebibytes rounds up.
func mebibytes(bytes int64) string { return strconv.FormatInt((bytes+1<<20-1)>>20, 10) }
