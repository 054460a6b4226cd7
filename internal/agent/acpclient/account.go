//go:build !js

package acpclient

import (
	"strings"

	"github.com/interlock/interlock/internal/textdiff"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// account returns a change as the agent tells it. It never claims that a file is
// new, since agents say that of any file that they write whole.
func (c change) account(at place) transcript.Diff {
	diff := transcript.Diff{Path: at.name, Target: at.target, Note: locales.Join(at.doubt, c.disclaimer())}
	var all strings.Builder
	for _, f := range c.fragments {
		// Where a part of a file ends says nothing of how the file does.
		if c.op == editing && !strings.HasSuffix(f.old, "\n") && !strings.HasSuffix(f.new, "\n") {
			f = fragment{endLine(f.old), endLine(f.new)}
		}
		hunks, added, removed := textdiff.Between(f.old, f.new)
		all.WriteString(hunks)
		diff.Added, diff.Removed = diff.Added+added, diff.Removed+removed
	}
	switch diff.Hunks = all.String(); {
	case c.op == reading:
		diff.Action = transcript.Read
	case c.op == deleting:
		diff.Action = transcript.Delete
	case c.op == editing, c.op == writing && !c.blind():
		diff.Action = transcript.Modify
	}
	return diff
}

// blind reports whether a change writes a file with no word on what was in it.
func (c change) blind() bool { return c.op == writing && c.fragments[0].old == "" }

// disclaimer goes with an account.
func (c change) disclaimer() locales.Text {
	switch {
	case c.op == naming:
		return messages.Text("diff.unsaid")
	case c.blind():
		return locales.Join(messages.Text("diff.account"), messages.Text("diff.replaces"))
	case len(c.fragments) > 0:
		return messages.Text("diff.account")
	}
	return nil
}

// accounts is for a call that may have run already, when the disk no longer shows
// what it found. It stops once a row is full.
func (d disk) accounts(changes []change) (diffs []transcript.Diff) {
	listed, size := listing{}, 0
	for _, c := range changes[:min(len(changes), maxFiles)] {
		at := d.locate(c.path)
		if listed.has(at) && !c.described() {
			continue
		}
		diff := c.account(at)
		if c.from != "" {
			from := d.locate(c.from)
			listed.add(from)
			diff.Action, diff.From = transcript.Move, from.name
			diff.Note = locales.Join(from.asSource(), from.doubt, at.doubt, messages.Text("diff.account"), messages.Text("diff.replaces"))
		}
		diffs = append(diffs, diff)
		listed.add(at)
		if size += len(diff.Hunks); size > maxDiffs {
			break
		}
	}
	return diffs
}
