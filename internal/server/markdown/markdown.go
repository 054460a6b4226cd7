// Package markdown renders an agent's text as HTML that is safe to put in the
// page: it runs nothing, fetches nothing, and styles nothing but by class.
//
// It reads CommonMark with the CJK-friendly amendment, and GitHub's tables, task lists,
// strikethrough and bare links. Raw HTML other than <br> is shown as text, and an image
// as a link to it. Only http, https and mailto links are kept, and they open in a new
// tab. Headings start at h2.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// Past these limits a text is shown as it was written. They are above real
// use, and hold down the parser's quadratic cases and the size of the DOM.
const (
	maxHTML        = 8 << 20
	maxPieces      = 20_000
	maxNesting     = 64
	maxCells       = 100_000
	maxDefinitions = 1_000
	// maxMarks is for each kind of inline mark, in one paragraph or cell.
	maxMarks = 500
)

// The parser is goldmark's own without its two HTML parsers, so a tag is text.
var converter = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(taskParser{extension.NewTaskCheckBoxParser()}, 0),
			util.Prioritized(ration(parser.NewCodeSpanParser()), 100),
			util.Prioritized(ration(parser.NewLinkParser()), 200),
			util.Prioritized(breakParser{}, 250),
			util.Prioritized(ration(parser.NewAutoLinkParser()), 300),
			util.Prioritized(ration(cjkFriendly{parser.NewEmphasisParser()}), 500),
			util.Prioritized(ration(cjkFriendly{extension.NewStrikethroughParser()}), 500),
			util.Prioritized(ration(extension.NewLinkifyParser()), 999),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(
		util.Prioritized(safeNodes{}, 0),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
	)),
)

// tooComplex estimates from above, in one pass, what parsing the blocks would cost.
func tooComplex(source string) bool {
	cells, columns, definitions := 0, 0, 0
	for line := range strings.Lines(source) {
		text := strings.TrimLeft(line, " \t>-+*.)0123456789")
		prefix := line[:len(line)-len(text)]
		// Each level of quote or list takes a ">" or at least one space.
		if strings.Count(prefix, ">")+strings.Count(prefix, " ")+4*strings.Count(prefix, "\t") > 4*maxNesting {
			return true
		}
		// A table pads every row, however short, to the width of its header.
		switch {
		case strings.Trim(line, " \t\r\n") == "":
			columns, definitions = 0, 0
		case strings.Trim(text, " \t\r\n|:-") == "":
			columns = max(columns, strings.Count(line, "|"))
		case strings.Contains(text, "]:"):
			definitions++
		}
		if cells += columns; cells > maxCells || definitions > maxDefinitions {
			return true
		}
	}
	return false
}
