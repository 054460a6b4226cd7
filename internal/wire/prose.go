package wire

import (
	"strings"
	"unicode/utf8"

	"github.com/interlock/interlock/transcript"
)

// Prose brings the Text and Pieces of a Reply or a Thought up to date. It comes with each
// such entry, which has neither, and holds only what differs from the tab's last version.
type Prose struct {
	Seq  int    `json:"seq"`
	Text Splice `json:"text"`
	// Count is how many pieces there now are.
	Count  int           `json:"count"`
	Pieces []PieceSplice `json:"pieces,omitempty"`
}

// Splice makes a string of the first Keep bytes of another, and Add.
type Splice struct {
	Keep int    `json:"keep,omitempty"`
	Add  string `json:"add,omitempty"`
}

// PieceSplice changes or adds the piece at an Index.
type PieceSplice struct {
	Splice
	Index  int  `json:"index"`
	Within bool `json:"within,omitempty"`
}

// SpliceOf returns what makes one string into another. Both must be valid UTF-8.
func SpliceOf(old, now string) Splice {
	keep := len(old)
	if !strings.HasPrefix(now, old) {
		for keep = 0; keep < min(len(old), len(now)) && old[keep] == now[keep]; {
			keep++
		}
		for keep < len(now) && !utf8.RuneStart(now[keep]) {
			keep--
		}
	}
	return Splice{keep, now[keep:]}
}

// Window is the part of one session's transcript that a tab holds.
type Window struct {
	Session string
	Total   int
	Entries []*transcript.Entry

	// text is that of the entry that last grew, with room to grow further.
	text strings.Builder
}

// Move applies a push. It keeps the pointers of entries that have not changed, so that
// their rows are not redrawn, and changes nothing that it has handed out.
func (w *Window) Move(to *Transcript) {
	held := make([]*transcript.Entry, to.To-to.From)
	inside := func(seq int) bool { return to.From <= seq && seq < to.To }
	for _, entry := range w.Entries {
		if to.Session == w.Session && inside(entry.Seq) {
			held[entry.Seq-to.From] = entry
		}
	}
	prose := to.Prose
	for _, entry := range to.Entries {
		if !inside(entry.Seq) {
			continue
		}
		if len(prose) > 0 && prose[0].Seq == entry.Seq {
			if old := held[entry.Seq-to.From]; old != nil {
				entry.Text, entry.Pieces = old.Text, old.Pieces
			}
			w.grow(&entry, prose[0])
			prose = prose[1:]
		}
		held[entry.Seq-to.From] = &entry
	}
	w.Session, w.Total, w.Entries = to.Session, to.Total, held[:0]
	for _, entry := range held {
		if entry != nil {
			w.Entries = append(w.Entries, entry)
		}
	}
}

func (w *Window) grow(e *transcript.Entry, by Prose) {
	if kept := e.Text[:by.Text.Keep]; kept != w.text.String() {
		w.text.Reset()
		w.text.WriteString(kept)
	}
	w.text.WriteString(by.Text.Add)
	pieces := make([]transcript.Piece, by.Count)
	copy(pieces, e.Pieces)
	for _, p := range by.Pieces {
		pieces[p.Index] = transcript.Piece{HTML: pieces[p.Index].HTML[:p.Keep] + p.Add, Within: p.Within}
	}
	e.Text, e.Pieces = w.text.String(), pieces
}
