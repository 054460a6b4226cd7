package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spellings are how people type the letters that Unicode does not decompose.
var spellings = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th", 'ø': "o", 'ł': "l", 'ŀ': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ŧ': "t",
	'ŋ': "n", 'ı': "i", 'ς': "σ", 'ё': "е", 'ѐ': "е", 'ѝ': "и", '‘': "'", '’': "'", 'ﬃ': "ﬀi", 'ﬄ': "ﬀl",
}

// isAccent includes the vowel points of Hebrew and Arabic, which most writing omits.
func isAccent(r rune) bool {
	return unicode.Is(unicode.Mn, r) && (0x300 <= r && r <= 0x36F || unicode.Is(unicode.Hebrew, r) || 0x64B <= r && r <= 0x652 || r == 0x670)
}

// isVariant reports whether r is a space, ligature or width that stands for ordinary characters.
func isVariant(r rune) bool {
	return unicode.Is(unicode.Zs, r) || strings.ContainsRune("ĳſǆǉǌǳµﬀﬁﬂﬅﬆ", r) || '！' <= r && r <= 'ﾝ' || '￠' <= r && r <= '￦'
}

// fold returns what r is searched as.
func fold(r rune) string {
	r = unicode.ToLower(r)
	parts := []rune(norm.NFD.String(string(r)))
	switch {
	case spellings[r] != "":
		return spellings[r]
	case isVariant(r):
		return strings.ToLower(norm.NFKC.String(string(r)))
	case parts[0] != r && unicode.In(parts[0], unicode.Latin, unicode.Greek, unicode.Hebrew):
		return fold(parts[0])
	case unicode.Is(unicode.Han, r):
		return string(r) // compatibility ideographs would double the table
	}
	return strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return r
	}, norm.NFC.String(string(r)))
}

func foldTable() ([]byte, error) {
	table := map[rune]string{'ﾞ': "mark", 'ﾟ': "mark"}
	var splits, pairs bytes.Buffer
	for r := rune(0x80); r <= 0xFFFF; r++ {
		parts := []rune(norm.NFD.String(string(r)))
		switch to := []rune(fold(r)); {
		case isAccent(r):
			table[r] = "accent"
		case 0x1161 <= r && r <= 0x1175, 0x11A8 <= r && r <= 0x11C2: // Hangul's vowels and tails
			table[r] = "mark"
		case len(to) > 2:
			return nil, fmt.Errorf("%q folds to %q, and the table holds two characters", r, string(to))
		case len(to) == 2:
			table[r] = "split"
			fmt.Fprintf(&splits, "{%+q, %+q, %+q},\n", r, to[0], to[1])
		case to[0] != unicode.ToLower(r) || to[0] != r && to[0] < 0x80:
			table[r] = fmt.Sprintf("%+q", to[0])
		case to[0] == r && len(parts) > 1 && !unicode.Is(unicode.Hangul, r):
			letter, mark := []rune(norm.NFC.String(string(parts[:len(parts)-1])))[0], parts[len(parts)-1]
			if unicode.In(r, unicode.L, unicode.M) {
				fmt.Fprintf(&pairs, "{%+q, %+q, %+q},\n", letter, mark, r)
				if !isAccent(mark) {
					table[mark] = "mark"
				}
			}
		}
	}
	return fmt.Appendf(nil, `// These are from Unicode %s, by way of golang.org/x/text.
var foldRuns = []foldRun{
%s}

// foldSplits holds a character, and the two that it stands for.
var foldSplits = [][3]uint16{
%s}

// foldPairs holds a letter, a mark, and the letter that they make.
var foldPairs = [][3]uint16{
%s}
`, norm.Version, runs(table), &splits, &pairs), nil
}

// runs pads over gaps, since zeros compress well and each run costs the search a step.
func runs(table map[rune]string) string {
	const longestGap = 256
	var src strings.Builder
	for keys := slices.Sorted(maps.Keys(table)); len(keys) > 0; {
		n := 1
		for n < len(keys) && keys[n]-keys[n-1] <= longestGap {
			n++
		}
		fmt.Fprintf(&src, "{%#x, []uint16{", keys[0])
		for i, r := range keys[:n] {
			if i%12 == 0 {
				src.WriteString("\n")
			}
			if i > 0 && keys[i-1] != r-1 {
				fmt.Fprintf(&src, "%d: ", r-keys[0])
			}
			src.WriteString(table[r] + ",")
		}
		src.WriteString("\n}},\n")
		keys = keys[n:]
	}
	return src.String()
}
