//go:build !js

package acpclient

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

const (
	maxTitle = 300
	// maxDiffs bounds the diffs of one tool call's entry, in bytes.
	maxDiffs = 32 << 10
)

// row is the part of a call's entry that is costly to work out. It is kept from one
// update to the next.
type row struct {
	title string
	diffs []transcript.Diff
	// edit marks a call whose diffs stand for its input.
	edit, shortened bool
	// drawn marks diffs from the disk, which the agent's account does not replace.
	drawn bool
	// outside marks a call of the host's own tool, and line is its command.
	outside bool
	line    string
	// todos marks a call that only updates the to-do list.
	todos bool
}

// review brings a call's row up to date with what the agent says of it.
func (l *link) review(t *tool) {
	if t.row.outside = t.row.outside || l.identify(*t) == wayOut; t.row.outside {
		t.row.line = cmp.Or(lineIn(t.input), t.row.line)
	}
	t.row.todos = t.row.todos || l.agent.todoTool != "" && t.kind == acp.ToolKindOther && t.title == l.agent.todoTool
	t.row.title = clip.Line(cmp.Or(t.row.line, l.titleOf(*t)), maxTitle)
	if !t.row.drawn {
		changes := l.agent.changesOf(*t)
		t.row.show(changes, l.disk().accounts(changes))
	}
}

// titleOf shortens a title that is only the path of the call's file.
func (l *link) titleOf(t tool) string {
	if slices.Contains(t.paths, t.title) {
		return l.disk().locate(t.title).name
	}
	return t.title
}

// show keeps as much of some diffs as fits.
func (r *row) show(changes []change, diffs []transcript.Diff) {
	r.edit, r.diffs, r.shortened = anyDescribed(changes), nil, len(changes) > maxFiles && len(diffs) == maxFiles
	room := maxDiffs
	for _, diff := range diffs {
		if !r.edit && diff.Target == "" {
			continue // the title says as much
		}
		diff.Path, diff.From, diff.Target = clip.Line(diff.Path, maxTitle), clip.Line(diff.From, maxTitle), clip.Line(diff.Target, maxTitle)
		if room -= len(diff.Path) + len(diff.Hunks); room < 0 {
			r.shortened = true
			kept := diff.Hunks[:max(0, len(diff.Hunks)+room)]
			diff.Hunks = strings.Clone(kept[:strings.LastIndexByte(kept, '\n')+1])
		}
		if r.diffs = append(r.diffs, diff); room < 0 {
			break
		}
	}
}

// entry is a bounded summary: what came out, or until then what went in.
func (t *tool) entry() transcript.Entry {
	entry := transcript.Entry{Seq: max(t.seq, 0), Kind: transcript.Tool, Status: t.status, Title: t.row.title, Diffs: t.row.diffs}
	if t.row.shortened {
		entry.Note = messages.Text("tool.shortened")
	}
	kept := t.kept()
	entry.Text, entry.Original = kept.Text, kept.Original
	return entry
}

func (t *tool) kept() clip.Output {
	if t.printed != nil {
		return t.printed.Output()
	}
	text := t.text
	if text == "" && !t.row.edit {
		if text = fields(t.output, false); text == "" && !t.row.outside {
			text = fields(t.input, false)
		}
	}
	return clip.Of(unfence(text))
}

// unfence takes output out of the code block in which some agents wrap it.
func unfence(text string) string {
	first, rest, _ := strings.Cut(text, "\n")
	if match := fenceLine.FindStringSubmatch(first); match != nil {
		if inside, closed := strings.CutSuffix(strings.TrimRight(rest, "\n"), "\n"+match[1]); closed {
			return inside
		}
	}
	return text
}
