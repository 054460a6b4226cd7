// Package clip turns what a program printed into bounded, plain text.
package clip

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Buffer keeps the start and the end of what is written to it. The zero value is
// ready, and safe for concurrent use.
type Buffer struct {
	mu     sync.Mutex
	screen screen
	// partial is the start of a character whose end is yet to come.
	partial []byte
}

// Write never fails.
func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	rest := p
	if len(b.partial) > 0 {
		rest = append(b.partial, p...) //nolint:gocritic // partial is set afresh below
	}
	for len(rest) > 0 && utf8.FullRune(rest) {
		size := printableLength(rest)
		if size > 0 {
			b.screen.printable(rest[:size])
		} else {
			var r rune
			r, size = utf8.DecodeRune(rest)
			b.screen.special(r, rest[:size])
		}
		rest = rest[size:]
	}
	b.partial = slices.Clone(rest)
	return len(p), nil
}

func printableLength(p []byte) (n int) {
	for n < len(p) {
		if c := p[n]; c-' ' <= '~'-' ' || c == '\n' || c == '\t' {
			n++
		} else if r, size := utf8.DecodeRune(p[n:]); size > 1 && !unicode.IsControl(r) {
			n += size
		} else {
			break
		}
	}
	return n
}

// Output is what a Buffer has kept.
type Output struct {
	// Text is valid UTF-8 with no terminal escapes, and no control characters but
	// newline and tab.
	Text string
	// Omitted is the size of what is left out of its middle, such as "1.5 MB", if any.
	Omitted string
	// Original has each line in which something was overwritten, replaced or dropped,
	// other than colours and the like, with that spelled out.
	Original string
}

// Output returns what has been written so far.
func (b *Buffer) Output() (o Output) {
	b.mu.Lock()
	s, partial := b.screen, b.partial
	s.line, s.shown, s.original = slices.Clone(s.line), s.shown.clone(), s.original.clone()
	b.mu.Unlock()
	for i := range partial {
		s.special(utf8.RuneError, partial[i:i+1])
	}
	s.shown.write(s.line)
	o.Text, o.Omitted = s.shown.text()
	o.Original, _ = s.original.text()
	return o
}

func (b *Buffer) String() string { return b.Output().Text }

// Of returns what a Buffer would keep of s.
func Of(s string) Output {
	var b Buffer
	_, _ = b.Write([]byte(s))
	return b.Output()
}

// Line returns s as one plain line of about limit bytes at most. It has no room to
// offer what was overwritten, so it overwrites nothing.
func Line(s string, limit int) string {
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return strings.Join(strings.Fields(Of(strings.NewReplacer("\r", "\n", "\b", "").Replace(s)).Text), " ")
}

// Size writes a number of bytes for people.
func Size(bytes int64) string {
	switch {
	case bytes >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	case bytes >= 1e3:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%d B", bytes)
}
