package transcript

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestMention is Linux's longest path.
const longestMention = 4096

// Mention returns the way in which a prompt names a file: @a.go, or @"my notes.md".
func Mention(path string) string {
	quoted := strconv.QuoteToGraphic(path)
	if len(quoted) > len(path)+2 || strings.ContainsFunc(path, unicode.IsSpace) || nextMention(path, 0) >= 0 {
		return "@" + quoted
	}
	return "@" + path
}

// Mentions yields what follows each @ that starts a mention. Punctuation, and in
// Chinese the next word, may follow a path with no space, so each mention comes as the
// paths that it could be, longest first.
func Mentions(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for at := nextMention(text, 0); at >= 0; {
			rest := text[at+1 : min(at+1+longestMention, len(text))]
			written, err := strconv.QuotedPrefix(rest)
			var paths []string
			if err == nil && rest[0] == '"' {
				path, _ := strconv.Unquote(written) // it is known to be quoted
				paths = []string{path}
			} else {
				written = rest
				if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
					written = rest[:end]
				}
				paths = readings(written)
				// Another may follow with no space.
				if next := nextMention(written, 0); next > 0 {
					written = written[:next]
				}
			}
			if written != "" && !yield(paths) {
				return
			}
			at = nextMention(text, at+1+len(written))
		}
	}
}

// readings returns a word, and its starts that end where a sentence could go on.
func readings(word string) []string {
	const most = 16
	paths := []string{word}
	for end := len(word); end > 0 && len(paths) < most; {
		next, size := utf8.DecodeLastRuneInString(word[:end])
		end -= size
		last, _ := utf8.DecodeLastRuneInString(word[:end])
		// A dot before a letter starts an extension.
		trailing := next == '.' && (end+1 == len(word) || !isASCIIWord(rune(word[end+1])))
		if end > 0 && (trailing || strings.ContainsRune(`,;:!?)]}'"#`+"`", next) || next >= utf8.RuneSelf && unicode.IsPunct(next) || unspaced(next) && isASCIIWord(last)) {
			paths = append(paths, word[:end])
		}
	}
	return paths
}

// OpenMention reports whether text ends in a mention that is still being typed. If so
// it returns where its @ is, and what has been typed of the path.
func OpenMention(text string) (at int, typed string, ok bool) {
	const longest = 256
	for at = nextMention(text, max(len(text)-longest, 0)); at >= 0; at = nextMention(text, at+1) {
		rest, quoted := strings.CutPrefix(text[at+1:], `"`)
		ended := strings.ContainsFunc(rest, func(r rune) bool { return r == '"' || r == '\n' || !quoted && unicode.IsSpace(r) })
		if !ended && (quoted || nextMention(text, at+1) < 0) {
			return at, rest, true
		}
	}
	return 0, "", false
}

// nextMention finds an @ that starts a word, as that of an e-mail address does not.
func nextMention(text string, from int) int {
	for {
		i := strings.IndexByte(text[from:], '@')
		if i < 0 {
			return -1
		}
		before, size := utf8.DecodeLastRuneInString(text[:from+i])
		if size == 0 || unicode.IsSpace(before) || unspaced(before) || strings.ContainsRune("([{,;", before) || before >= utf8.RuneSelf && unicode.IsPunct(before) {
			return from + i
		}
		from += i + 1
	}
}

func isASCIIWord(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// unspaced is true of Chinese and Japanese, which put no space between words.
func unspaced(r rune) bool { return r >= 0x3040 && r <= 0x9fff }
