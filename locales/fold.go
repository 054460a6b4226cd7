package locales

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// Fold returns s as a search should see it: in lower case, at ordinary width, and
// without the accents that people leave out when they type. Compare one folded
// string with another; the result is not for showing.
//
// "É", "ß", "ø", "ệ", "ά", "ё" and "Ａ" become "e", "ss", "o", "e", "α", "е" and
// "a". A mark that makes another letter stays, as in "が", "й", Hangul, Thai and
// the Indic scripts. Composed and decomposed text fold alike.
func Fold(s string) string {
	folded := make([]byte, 0, 128)
	folded = slices.Grow(folded, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(s[i:])
			folded, i = appendFolded(folded, r), i+size-1
			continue
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		folded = append(folded, c)
	}
	return string(folded)
}

// foldRun says what a run of characters fold to. A 0 leaves one as it is.
type foldRun struct {
	first rune
	to    []uint16
}

// What a foldRun holds for a character that is not simply replaced.
const (
	accent = 1 // is dropped, unless it composes with the letter before it
	mark   = 2 // is kept, unless it composes
	split  = 3 // is the two characters that foldSplits gives
)

func foldOne(r rune) rune {
	for _, run := range foldRuns {
		if r < run.first {
			break
		}
		if i := int(r - run.first); i < len(run.to) && run.to[i] != 0 {
			return rune(run.to[i])
		}
	}
	return r
}

func appendFolded(folded []byte, r rune) []byte {
	if 0x3400 <= r && r <= 0x9FFF || firstSyllable <= r && r <= lastSyllable {
		return utf8.AppendRune(folded, r) // most of Chinese and Korean, which no table has
	}
	to := foldOne(r)
	switch to {
	case r:
		// Asking takes a search, and from Hebrew to Myanmar, as in Japanese, there is no case.
		if caseless := 0x590 <= r && r < 0x10A0 || 0x3000 <= r && r < 0x3400; !caseless {
			to = unicode.ToLower(r)
		}
	case accent, mark:
		if r == 'ﾞ' || r == 'ﾟ' {
			r += '\u3099' - 'ﾞ' // the same marks, at half width
		}
		last, size := utf8.DecodeLastRune(folded)
		if composed := compose(last, r); composed != 0 {
			return utf8.AppendRune(folded[:len(folded)-size], composed)
		} else if to == accent {
			return folded
		}
		to = r
	case split:
		for _, s := range foldSplits {
			if rune(s[0]) == r {
				return appendFolded(appendFolded(folded, rune(s[1])), rune(s[2]))
			}
		}
	}
	return utf8.AppendRune(folded, to)
}

// Hangul composes by arithmetic: see section 3.12 of the Unicode Standard.
const (
	firstSyllable, lastSyllable = 0xAC00, 0xD7A3
	firstLead, leads            = 0x1100, 19
	firstVowel, vowels          = 0x1161, 21
	noTail, tails               = 0x11A7, 28
)

// compose returns the one character that a letter and a mark make, or 0.
func compose(letter, r rune) rune {
	switch {
	case letter < utf8.RuneSelf:
		return 0
	case firstLead <= letter && letter < firstLead+leads && firstVowel <= r && r < firstVowel+vowels:
		return firstSyllable + ((letter-firstLead)*vowels+r-firstVowel)*tails
	case firstSyllable <= letter && letter <= lastSyllable && (letter-firstSyllable)%tails == 0 && noTail < r && r < noTail+tails:
		return letter + r - noTail
	}
	for _, pair := range foldPairs {
		if rune(pair[0]) == letter && rune(pair[1]) == r {
			return rune(pair[2])
		}
	}
	return 0
}
