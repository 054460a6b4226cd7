package conversation

import (
	"fmt"
	"strings"
	"unicode"
)

// reveal spells out, as ⟨U+202E⟩, each character that would be invisible, pass
// for a space or reorder its neighbours. What is approved is then what was read.
func reveal(s string) string {
	if !strings.ContainsFunc(s, hidden) {
		return s
	}
	var shown strings.Builder
	for _, r := range s {
		if hidden(r) {
			fmt.Fprintf(&shown, "⟨%U⟩", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// revealLine is reveal for text that should have no line breaks, such as a path.
func revealLine(s string) string { return strings.ReplaceAll(reveal(s), "\n", "⟨U+000A⟩") }

func hidden(r rune) bool {
	const brailleBlank = '\u2800'
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return !unicode.IsPrint(r) || r == brailleBlank ||
		unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
