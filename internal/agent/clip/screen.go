package clip

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

// escapeState is how far into one of ECMA-48's sequences the text is.
type escapeState int

const (
	outside escapeState = iota
	afterEscape
	inIntermediates
	inControlSequence
	inControlString
)

// screen reads text roughly as a terminal does, a line at a time. It has to come before
// any clipping, or a progress bar would crowd out what was said around it.
type screen struct {
	shown ends
	line  []byte
	// long marks a line that has outgrown line, and can no longer be written over.
	long bool
	// A carriage return or backspaces take effect only if text follows on the line.
	returned bool
	back     int
	escape   escapeState

	// original has each altered line, with nothing hidden.
	original ends
	altered  bool
}

// printable writes UTF-8 that has no control characters but newline and tab.
func (s *screen) printable(p []byte) {
	for len(p) > 0 && s.escape != outside && s.inSequence(p[0]) {
		p = p[1:]
	}
	first, rest, ended := bytes.Cut(p, []byte("\n"))
	if s.add(first, first); !ended {
		return
	}
	if s.altered {
		s.original.write([]byte("\n"))
	}
	whole := bytes.LastIndexByte(rest, '\n') + 1
	s.shown.write(s.line)
	s.shown.write(p[len(first):][:1+whole])
	s.line, s.long, s.returned, s.back, s.altered = s.line[:0], false, false, 0, false
	s.add(rest[whole:], nil)
}

// add puts text on the line. printed is what it stands for in the original.
func (s *screen) add(text, printed []byte) {
	if len(text) == 0 {
		return
	}
	if s.returned && (s.long || len(s.line) > 0) {
		s.alter("⟨CR⟩\n")
		if s.line = s.line[:0]; s.long {
			s.shown.write([]byte("\n"))
			s.long = false
		}
	}
	for ; s.back > 0 && len(s.line) > 0; s.back-- {
		s.alter("⟨BS⟩")
		_, size := utf8.DecodeLastRune(s.line)
		s.line = s.line[:len(s.line)-size]
	}
	if s.returned, s.back = false, 0; s.altered {
		s.original.write(printed)
	}
	if s.line = append(s.line, text...); s.long || len(s.line) > keepBytes {
		s.shown.write(s.line)
		s.line, s.long = s.line[:0], true
	}
}

// alter notes that the line is no longer what was printed.
func (s *screen) alter(mark string) {
	if !s.altered {
		s.altered = true
		s.original.write(s.line)
	}
	s.original.write([]byte(mark))
}

// special takes a control character, or a byte that is not UTF-8.
func (s *screen) special(r rune, raw []byte) {
	const escape, bell = 0x1b, 0x07
	inString := s.escape == inControlString
	s.escape = outside
	switch {
	case r == escape:
		s.escape = afterEscape
	case r == bell && inString:
	case r == '\r':
		s.returned, s.back = true, 0
	case r == '\b':
		s.back++
	case unicode.IsControl(r):
		s.alter(spelled(raw))
	default:
		// A question mark, since the three bytes of U+FFFD would double binary output.
		s.alter("")
		s.add([]byte("?"), []byte(spelled(raw)))
	}
}

func spelled(raw []byte) string { return "⟨0x" + strings.ToUpper(hex.EncodeToString(raw)) + "⟩" }

// inSequence reports whether a byte belongs to the sequence under way. One that is
// unfinished ends with its line, so it cannot hide the rest.
func (s *screen) inSequence(c byte) bool {
	switch was := s.escape; {
	case was == inControlString && c != '\n':
		s.original.write([]byte{c})
	case c < ' ' || c > '~':
		s.escape = outside
		return false
	case was == afterEscape && c == '[':
		s.escape = inControlSequence
	case was == afterEscape && strings.IndexByte("]PX^_", c) >= 0:
		s.escape = inControlString
		s.alter("⟨ESC⟩" + string(c)) // unlike a colour, it holds text
	case was == inControlSequence:
		if c >= '@' {
			s.escape = outside
		}
	case c < '0':
		s.escape = inIntermediates
	default:
		s.escape = outside
	}
	return true
}
