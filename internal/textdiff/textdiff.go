//go:build !js

// Package textdiff compares two versions of a file, line by line.
package textdiff

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// patience bounds the search for the shortest diff. Past it the diff is still
// true, and only longer.
const patience = 100 * time.Millisecond

// IsText reports whether contents can be shown as they are.
func IsText(contents string) bool {
	return utf8.ValidString(contents) && !strings.Contains(contents, "\x00")
}

// Between returns a unified diff without its two header lines, and counts its lines.
func Between(before, after string) (hunks string, added, removed int) {
	// udiff's own search gives up after 100 differences.
	search := diffmatchpatch.New()
	search.DiffTimeout = patience
	a, b, lines := search.DiffLinesToRunes(before, after)

	var edits []udiff.Edit
	at := 0
	for _, run := range search.DiffCharsToLines(search.DiffMainRunes(a, b, false), lines) {
		count := strings.Count(strings.TrimSuffix(run.Text, "\n"), "\n") + 1
		switch {
		case run.Text == "":
		case run.Type == diffmatchpatch.DiffInsert:
			edits, added = append(edits, udiff.Edit{Start: at, End: at, New: run.Text}), added+count
		case run.Type == diffmatchpatch.DiffDelete:
			edits, removed = append(edits, udiff.Edit{Start: at, End: at + len(run.Text)}), removed+count
			fallthrough
		default:
			at += len(run.Text)
		}
	}
	// It fails only on edits that overlap.
	unified, _ := udiff.ToUnified("a", "b", before, edits, udiff.DefaultContextLines)
	return strings.TrimPrefix(unified, "--- a\n+++ b\n"), added, removed
}
