package clip

import (
	"slices"
	"strings"
)

// How much survives at each end of a long text. It is lines that slow a page.
const (
	keepBytes = 24 << 10
	keepLines = 500
)

// ends keeps the start and the end of a text.
type ends struct {
	head, tail []byte
	total      int64
}

func (e *ends) write(p []byte) {
	e.total += int64(len(p))
	room := min(keepBytes-len(e.head), len(p))
	e.head = append(e.head, p[:room]...)
	e.tail = append(e.tail, last(p[room:])...)
	if len(e.tail) > 2*keepBytes {
		e.tail = append(e.tail[:0], last(e.tail)...)
	}
}

func last(p []byte) []byte { return p[max(0, len(p)-keepBytes):] }

func (e *ends) clone() ends { return ends{slices.Clone(e.head), slices.Clone(e.tail), e.total} }

// text marks a middle that it leaves out with a line that needs no translation, and
// returns the size too.
func (e *ends) text() (text, omitted string) {
	kept := string(e.head) + string(last(e.tail))
	end, lines := 0, 0
	for ; end < min(len(kept), keepBytes) && lines < keepLines; end++ {
		if kept[end] == '\n' {
			lines++
		}
	}
	start := len(kept)
	for lines = 0; start > max(end, len(kept)-keepBytes); start-- {
		if kept[start-1] == '\n' {
			if lines++; lines > keepLines {
				break
			}
		}
	}
	if e.total == int64(end+len(kept)-start) {
		return kept, ""
	}
	// Either cut may be in the middle of a character.
	head, tail := strings.ToValidUTF8(kept[:end], ""), strings.ToValidUTF8(kept[start:], "")
	omitted = Size(e.total - int64(len(head)+len(tail)))
	return strings.TrimSuffix(head, "\n") + "\n[… " + omitted + " …]\n" + tail, omitted
}
