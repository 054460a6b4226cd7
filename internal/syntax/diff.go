package syntax

import (
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/transcript"
)

// diffTime is how long the diffs of one entry may take. What is left stays plain.
const diffTime = 500 * time.Millisecond

// Diffs returns a copy of some diffs with their Colors overwritten.
func Diffs(diffs ...transcript.Diff) (colored []transcript.Diff) {
	p := Painter{Until: time.Now().Add(diffTime)}
	for _, d := range diffs {
		d.Colors = p.hunks(Language(d.Path), d.Hunks)
		colored = append(colored, d)
	}
	return colored
}

func (p *Painter) hunks(language, hunks string) string {
	var spans []Span
	var lines []string
	size := 0
	for line := range strings.Lines(hunks) {
		if line[0] == '@' || size+len(line) > MaxBytes {
			spans, lines, size = p.hunk(spans, language, lines), nil, 0
		}
		lines, size = append(lines, line), size+len(line)
	}
	spans = p.hunk(spans, language, lines)
	if len(spans) == 1 {
		return ""
	}
	var colors []byte
	for _, span := range spans {
		colors = append(strconv.AppendInt(colors, int64(span.Bytes), 10), byte(span.Class))
	}
	return string(colors)
}

// hunk reads the old and the new text apart, since a quote that is changed would
// otherwise open twice.
func (p *Painter) hunk(spans []Span, language string, lines []string) []Span {
	side := func(sign byte) []Span {
		var code strings.Builder
		for _, line := range lines {
			if line[0] == ' ' || line[0] == sign {
				code.WriteString(line[1:])
			}
		}
		if code.Len() == 0 {
			return nil
		}
		return p.Spans(language, code.String())
	}
	before, after := side('-'), side('+')
	for _, line := range lines {
		spans = extend(spans, Span{1, transcript.Plain})
		switch n := len(line) - 1; line[0] {
		case '-':
			spans = move(spans, &before, n)
		case ' ':
			move(nil, &before, n)
			fallthrough
		case '+':
			spans = move(spans, &after, n)
		default:
			spans = extend(spans, Span{n, transcript.Plain})
		}
	}
	return spans
}

// move takes n bytes' worth from the start of some spans, and adds it to others.
func move(to []Span, from *[]Span, n int) []Span {
	for n > 0 && len(*from) > 0 {
		first := &(*from)[0]
		taken := min(n, first.Bytes)
		to, n = extend(to, Span{taken, first.Class}), n-taken
		if first.Bytes -= taken; first.Bytes == 0 {
			*from = (*from)[1:]
		}
	}
	return extend(to, Span{n, transcript.Plain})
}
