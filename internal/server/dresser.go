//go:build !js

package server

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/server/markdown"
	"github.com/interlock/interlock/internal/syntax"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

const (
	// colorTime is how long a push waits for colour. The rest follows in later ones.
	colorTime = 30 * time.Millisecond
	// colorRounds is how many of those one entry may take.
	colorRounds = 200
)

// dresser gives entries their markup and colour on their way to one tab, and remembers
// what the tab holds, so that a reply that grows is sent as its growth.
type dresser struct {
	window wire.Transcript // without entries
	held   map[int]*dressed
}

type dressed struct {
	folds bool
	// owed is the entry, while some of its colour has yet to be sent.
	owed   *transcript.Entry
	rounds int

	document markdown.Document
	text     string
	pieces   []transcript.Piece
}

// dress returns what to send for a change of the window, which may be nil, or else nil.
func (d *dresser) dress(change *wire.Transcript) *wire.Transcript {
	entries := map[int]transcript.Entry{}
	if change != nil {
		if change.Session != d.window.Session || d.held == nil {
			d.held = map[int]*dressed{}
		}
		d.window = wire.Transcript{Session: change.Session, From: change.From, To: change.To, Total: change.Total}
		maps.DeleteFunc(d.held, func(seq int, _ *dressed) bool { return seq < change.From || seq >= change.To })
		for _, e := range change.Entries {
			if entries[e.Seq] = e; d.held[e.Seq] == nil {
				d.held[e.Seq] = &dressed{}
			}
			d.held[e.Seq].owed = nil
		}
	}
	for seq, held := range d.held {
		if held.owed != nil {
			entries[seq] = *held.owed
		}
	}
	if change == nil && len(entries) == 0 {
		return nil
	}
	out, deadline := d.window, time.Now().Add(colorTime)
	// The newest are the likeliest to be in view.
	for _, seq := range slices.Backward(slices.Sorted(maps.Keys(entries))) {
		held := d.held[seq]
		if held.owed != nil && time.Now().After(deadline) {
			continue
		}
		entry, prose := held.dress(entries[seq], deadline)
		if out.Entries = append(out.Entries, entry); prose != nil {
			out.Prose = append(out.Prose, *prose)
		}
	}
	slices.Reverse(out.Entries)
	slices.Reverse(out.Prose)
	return &out
}

// dress overwrites every field that is shown as markup or colour, whatever was stored.
func (d *dressed) dress(source transcript.Entry, deadline time.Time) (e transcript.Entry, prose *wire.Prose) {
	e, done := source, true
	e.HTML, e.Diffs, d.folds = "", slices.Clone(e.Diffs), e.Folds()
	for i := range e.Diffs {
		e.Diffs[i].Colors = ""
	}
	if len(e.Diffs) > 0 {
		if done = time.Now().Before(deadline); done {
			e.Diffs = syntax.Diffs(e.Diffs...)
		}
	}
	if e.Kind == transcript.Reply || e.Kind == transcript.Thought {
		text := e.Text
		if rest, grown := strings.CutPrefix(text, d.text); !grown || rest != strings.ToValidUTF8(rest, "") {
			text = strings.ToValidUTF8(text, "\uFFFD") // as JSON would, which moves the bytes after it
		}
		var pieces []transcript.Piece
		pieces, done = d.document.Render(text, deadline)
		e.Text, prose = "", d.growth(e.Seq, text, pieces)
	} else {
		d.text, d.pieces = "", nil
	}
	if d.owed = nil; !done && d.rounds < colorRounds {
		d.owed, d.rounds = &source, d.rounds+1
	}
	return e, prose
}

func (d *dressed) growth(seq int, text string, pieces []transcript.Piece) *wire.Prose {
	prose := &wire.Prose{Seq: seq, Text: wire.SpliceOf(d.text, text), Count: len(pieces)}
	d.text, d.pieces = text, d.pieces[:min(len(d.pieces), len(pieces))]
	for i, piece := range pieces {
		if i == len(d.pieces) {
			d.pieces = append(d.pieces, transcript.Piece{})
		}
		if d.pieces[i] != piece {
			prose.Pieces = append(prose.Pieces, wire.PieceSplice{Splice: wire.SpliceOf(d.pieces[i].HTML, piece.HTML), Index: i, Within: piece.Within})
		}
		d.pieces[i] = piece
	}
	return prose
}

// owes reports whether there is colour left to send.
func (d *dresser) owes() bool {
	for _, held := range d.held {
		if held.owed != nil {
			return true
		}
	}
	return false
}

// slack is how many entries the tab may hold beyond wire.WindowEntries. Those that fold
// take no room on the screen, and nor may the next that it asks for.
func (d *dresser) slack() (entries int) {
	for seq, held := range d.held {
		if above := d.held[seq-1]; held.folds && above != nil && above.folds {
			entries++
		}
	}
	if entries == 0 {
		return 0
	}
	return min(entries+wire.WindowEntries, wire.FoldedWindowEntries-wire.WindowEntries)
}
