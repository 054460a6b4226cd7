// Package markdown renders an agent's text as HTML that is safe to put in the
// page: it runs nothing, fetches nothing, and styles nothing.
package markdown

import (
	"errors"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// Past these limits a text is shown as it was written. They are above real
// use, and hold down the parser's quadratic cases and the depth of the DOM.
const (
	maxSource  = 24 << 10
	maxHTML    = 512 << 10
	maxNesting = 64
	maxCells   = 50_000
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
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithASTTransformers(util.Prioritized(outline{}, 100)),
	)),
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough,
		extension.Linkify,
	),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(safeNodes{}, 0))),
)

// HTML renders CommonMark with GitHub's tables, strikethrough and bare links.
//
// Raw HTML is shown as text, and an image as a link to it. Only http, https and
// mailto links are kept, and they open in a new tab. Headings start at h2.
func HTML(source string) string {
	source = strings.ToValidUTF8(source, "\uFFFD")
	var out bounded
	if tooComplex(source) || converter.Convert([]byte(source), &out) != nil {
		return preStart + html.EscapeString(source) + preEnd
	}
	return out.html.String()
}

// tooComplex estimates from above, in one pass, what parsing would cost.
func tooComplex(source string) bool {
	if len(source) > maxSource {
		return true
	}
	cells, columns := 0, 0
	for line := range strings.Lines(source) {
		text := strings.TrimLeft(line, " \t>-+*.)0123456789")
		prefix := line[:len(line)-len(text)]
		// Each level of quote or list takes a ">" or at least one space.
		if strings.Count(prefix, ">")+strings.Count(prefix, " ")+4*strings.Count(prefix, "\t") > 4*maxNesting {
			return true
		}
		// A table pads every row, however short, to the width of its header.
		if strings.Trim(line, " \t\r\n") == "" {
			columns = 0
		}
		columns = max(columns, strings.Count(line, "|"))
		if cells += columns; cells > maxCells {
			return true
		}
	}
	return false
}

// bounded refuses to grow past maxHTML, as it could when one long link
// definition is used many times.
type bounded struct{ html strings.Builder }

func (b *bounded) Write(p []byte) (int, error) {
	if b.html.Len()+len(p) > maxHTML {
		return 0, errors.New("the HTML is too long")
	}
	return b.html.Write(p)
}
