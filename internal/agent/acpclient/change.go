//go:build !js

package acpclient

import (
	"slices"

	"github.com/coder/acp-go-sdk"
)

// operation is what a call does to a file.
type operation int

const (
	// naming is all that is known of a file that an edit lists and does not describe.
	naming operation = iota
	reading
	// writing replaces a file whatever it holds, and editing needs what it holds.
	writing
	editing
	deleting
)

// change is what a call means to do to one file, in no agent's own terms.
type change struct {
	op operation
	// from is the file that an edit starts from and then removes. If it is guessed,
	// it may instead be one whose own change the agent left out.
	path, from string
	guessed    bool
	// afresh marks an edit that starts from the disk, whatever came before it in the call.
	afresh bool
	// fragments are the agent's own account, and rewrite is what it will really do.
	fragments []fragment
	rewrite   rewrite
}

// fragment is some text, before and after.
type fragment struct{ old, new string }

func fragmentOf(diff *acp.ToolCallContentDiff) fragment {
	if diff.OldText == nil {
		return fragment{new: diff.NewText}
	}
	return fragment{*diff.OldText, diff.NewText}
}

func (c change) described() bool { return c.op >= writing }

// changesOf returns what a call means to do, with every file that it lists.
func (p profile) changesOf(t tool) []change {
	changes := p.changes(t)
	if !t.usesFiles() {
		return changes
	}
	op := reading
	if edits(t.kind) {
		op = naming
	}
	for _, path := range t.paths {
		changes = append(changes, change{op: op, path: path})
	}
	return changes
}

// changesByProtocol is for an agent whose habits are not known. ACP means a diff's
// texts to be whole files, but many agents send parts.
func changesByProtocol(t tool) (changes []change) {
	for _, diff := range t.diffs {
		f := fragmentOf(diff)
		c := change{op: editing, path: diff.Path, fragments: []fragment{f}, rewrite: asClaimed(f)}
		if t.kind == acp.ToolKindDelete && f.new == "" {
			c.op = deleting
		} else if f.old == "" {
			c.op = writing
		}
		changes = append(changes, c)
	}
	if t.kind == acp.ToolKindDelete && len(t.diffs) == 0 {
		for _, path := range t.paths {
			changes = append(changes, change{op: deleting, path: path})
		}
	}
	return changes
}

// wholeFiles is for an agent whose diffs hold whole files, as it has decoded them.
// It has no way to delete one, so no text means an empty file.
func wholeFiles(encode func(before, text string) string) func(tool) []change {
	return func(t tool) (changes []change) {
		for _, diff := range t.diffs {
			f := fragmentOf(diff)
			changes = append(changes, change{op: writing, path: diff.Path, fragments: []fragment{f}, rewrite: fromCopy(f, encode)})
		}
		return changes
	}
}

// write gives a file new contents, and keeps its byte order mark.
func write(path, text string) change {
	return change{op: writing, path: path, fragments: []fragment{{new: text}}, rewrite: func(before string) outcome {
		return known(keepMark(before, text))
	}}
}

// substitute replaces some text in a file. With none to replace, it writes the file.
func substitute(path string, s substitution) change {
	if s.old == "" {
		return write(path, s.new)
	}
	return change{op: editing, path: path, fragments: []fragment{s.fragment}, rewrite: s.rewrite}
}

func anyDescribed(changes []change) bool { return slices.ContainsFunc(changes, change.described) }
