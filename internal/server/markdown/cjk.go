package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"
)

// cjkFriendly decides anew whether a run of delimiters can open or close, by the rules at
// https://github.com/tats-u/markdown-cjk-friendly/blob/main/specification.md. CommonMark's
// own expect a space beside punctuation, which Chinese, Japanese and Korean do not write.
type cjkFriendly struct{ parser.InlineParser }

func (c cjkFriendly) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	last := block.PrecendingCharacter()
	line, at := block.PeekLine()
	node := c.InlineParser.Parse(parent, block, pc)
	run, ok := node.(*parser.Delimiter)
	if !ok {
		return node
	}
	before, after := neighbourOf(last), neighbour{space: true}
	if '\uFE00' <= last && last <= '\uFE0E' { // a variation selector counts as what it varies
		base, _ := utf8.DecodeLastRune(block.Source()[:max(at.Start-utf8.RuneLen(last), 0)])
		before = neighbourOf(base)
		before.cjk = before.cjk || last == '\uFE01' && (base == '‘' || base == '’' || base == '“' || base == '”')
	}
	before.cjk = before.cjk || '\U000E0100' <= last && last <= '\U000E01EF'
	if next, size := utf8.DecodeRune(line[run.OriginalLength:]); size > 0 {
		after = neighbourOf(next)
	}
	left, right := flanks(after, before), flanks(before, after)
	run.CanOpen, run.CanClose = left, right
	if run.Char == '_' {
		run.CanOpen, run.CanClose = left && (!right || before.punctuation), right && (!left || after.punctuation)
	}
	return run
}

// neighbour is the character on one side of a run of delimiters.
type neighbour struct{ space, punctuation, cjk bool }

func neighbourOf(r rune) neighbour {
	return neighbour{util.IsSpaceRune(r), util.IsPunctRune(r), isCJK(r)}
}

func flanks(inside, outside neighbour) bool {
	return !inside.space && (!inside.punctuation || inside.cjk || outside.space || outside.punctuation || outside.cjk)
}

func isCJK(r rune) bool {
	switch width.LookupRune(r).Kind() {
	case width.EastAsianFullwidth, width.EastAsianHalfwidth:
		return true
	case width.EastAsianWide:
		return !wideEmoji(r)
	default:
		return unicode.Is(unicode.Hangul, r)
	}
}

// wideEmoji tells the wide characters that are drawn as emoji by default from the rest.
func wideEmoji(r rune) bool {
	switch {
	case r == '\u2329', r == '\u232A', '☰' <= r && r <= '☷', '⚊' <= r && r <= '⚏':
		return false
	case 0x1F200 <= r && r <= 0x1F2FF: // enclosed ideographs
		return r == 0x1F201 || r == 0x1F21A || r == 0x1F22F || 0x1F232 <= r && r <= 0x1F23A && r != 0x1F237 || r == 0x1F250 || r == 0x1F251
	}
	return 0x2300 <= r && r <= 0x2BFF || 0x1F000 <= r && r <= 0x1FAFF
}
