package markdown

import (
	"bufio"
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/interlock/interlock/internal/syntax"
	"github.com/interlock/interlock/transcript"
)

// Document renders a text that grows. It keeps the blocks that more text cannot change,
// and reads only what follows them. Its zero value is ready to use.
type Document struct {
	source  string
	pieces  []transcript.Piece
	settled mark
	// defined has the link definitions before that mark, and asked where each label
	// that has been looked up led, which a later definition can change.
	defined map[string]parser.Reference
	asked   map[string]string

	painter syntax.Painter
	painted map[int]painted
}

// mark is a place at which rendering can resume.
type mark struct {
	at, pieces, bytes int
	// fence is the line that opened the code block that it is in, if any.
	fence    string
	headings outline
}

// Render returns the markup of a text, which is good until the next call. Code that there is
// no time to colour before a deadline is left plain, and done is false: call it again.
func (d *Document) Render(source string, deadline time.Time) (pieces []transcript.Piece, done bool) {
	if d.painted == nil || !strings.HasPrefix(source, d.source) {
		*d = Document{painted: map[int]painted{}}
		d.restart()
	}
	d.source, d.painter.Until, d.painter.Late = source, deadline, false
	if !d.resume() {
		d.restart()
		d.resume()
	}
	return d.pieces, !d.painter.Late
}

func (d *Document) restart() {
	d.settled, d.defined, d.asked = mark{}, map[string]parser.Reference{}, map[string]string{}
}

// resume renders from the settled mark, unless it finds that a link before it has changed.
func (d *Document) resume() bool {
	from := d.settled
	tail := from.fence + d.source[from.at:]
	d.pieces = d.pieces[:from.pieces]
	if tooComplex(tail) {
		d.plain(from)
		return true
	}
	p := pass{Document: d, source: []byte(tail), offset: from.at - len(from.fence), now: from, next: from}
	links := &links{parser.NewContext(), d.defined, map[string]string{}}
	root := converter.Parser().Parse(text.NewReader(p.source), parser.WithContext(links))
	for label, was := range d.asked {
		if _, now := links.find(label); now != was {
			return false
		}
	}
	p.out = bufio.NewWriter(&p)
	for block := root.FirstChild(); block != nil; block = block.NextSibling() {
		if p.block(block); p.err != nil {
			d.plain(from)
			return true
		}
	}
	if p.next.at > from.at && !d.painter.Late {
		d.settled = p.next
		maps.Copy(d.asked, links.asked)
		for _, definition := range p.definitions[:p.settledDefinitions] {
			if label := util.ToLinkReference(definition.Label); d.defined[label] == nil {
				d.defined[label] = parser.NewReference(definition.Label, definition.Destination, nil)
			}
		}
	}
	return true
}

// plain shows the text from a mark on as it was written.
func (d *Document) plain(from mark) {
	if d.pieces = d.pieces[:from.pieces]; from.fence == "" {
		d.pieces = append(d.pieces, transcript.Piece{HTML: preStart + preEnd})
	}
	for _, code := range stretches(d.source[from.at:]) {
		d.pieces = append(d.pieces, transcript.Piece{HTML: valid(stretchHTML(code, nil)), Within: true})
	}
}

func valid(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

// links gives the parser the definitions that it no longer reads, and notes what it asks for.
type links struct {
	parser.Context
	earlier map[string]parser.Reference
	asked   map[string]string
}

func (l *links) find(label string) (found parser.Reference, leads string) {
	if found = l.earlier[label]; found == nil {
		if found, _ = l.Context.Reference(label); found == nil {
			return nil, ""
		}
	}
	return found, "to " + string(found.Destination())
}

func (l *links) Reference(label string) (found parser.Reference, ok bool) {
	found, l.asked[label] = l.find(label)
	return found, found != nil
}

// pass is one reading of the end of a Document.
type pass struct {
	*Document
	source []byte
	// offset is where source starts in the whole text.
	offset int
	// now is how far it has come, and next the last mark that more text cannot undo.
	now, next          mark
	definitions        []*ast.LinkReferenceDefinition
	settledDefinitions int

	out  *bufio.Writer
	html []byte
	err  error
}

var errTooLong = errors.New("the HTML is too long")

// Write refuses to go past maxHTML, as it could when one long link definition is used many times.
func (p *pass) Write(b []byte) (int, error) {
	if p.now.bytes+len(p.html)+len(b) > maxHTML {
		return 0, errTooLong
	}
	p.html = append(p.html, b...)
	return len(b), nil
}

func (p *pass) render(node ast.Node) string {
	if p.html = p.html[:0]; p.err == nil {
		p.err = converter.Renderer().Render(p.out, p.source, node)
	}
	return strings.TrimSpace(string(p.html))
}

func (p *pass) add(html string, within bool) {
	if html == "" {
		return
	}
	p.pieces = append(p.pieces, transcript.Piece{HTML: valid(html), Within: within})
	if p.now.pieces, p.now.bytes = len(p.pieces), p.now.bytes+len(html); p.now.pieces > maxPieces || p.now.bytes > maxHTML {
		p.err = errTooLong
	}
}

// line returns the line that holds a place, and whether it has ended.
func (p *pass) line(at int) (start, end int, ended bool) {
	length := bytes.IndexByte(p.source[at:], '\n')
	return bytes.LastIndexByte(p.source[:at], '\n') + 1, at + length + 1, length >= 0
}

func (p *pass) settle(at int, fence string) {
	p.next, p.settledDefinitions = p.now, len(p.definitions)
	p.next.at, p.next.fence = p.offset+at, fence
}

func (p *pass) block(block ast.Node) {
	_, fenced := block.(*ast.FencedCodeBlock)
	start, end, ended := p.line(min(max(block.Pos(), 0), len(p.source)))
	if ended && start > 0 {
		if above, _, _ := p.line(start - 1); fenced || util.IsBlank(p.source[above:start]) {
			p.settle(start, "")
		}
	}
	switch block := block.(type) {
	case *ast.FencedCodeBlock:
		if start > 0 || p.settled.fence == "" {
			p.add(preStart+preEnd, false)
		}
		p.code(block, func(html string, at int) {
			if line, _, ended := p.line(at); ended {
				p.settle(line, string(p.source[start:end]))
			}
			p.add(html, true)
		})
	case *ast.List:
		if p.prepare(block); block.IsOrdered() {
			p.add(`<ol start="`+strconv.Itoa(block.Start)+`"></ol>`, false)
		} else {
			p.add("<ul></ul>", false)
		}
		for item := block.FirstChild(); item != nil; item = item.NextSibling() {
			p.add(p.render(item), true)
		}
	case *east.Table:
		head := strings.TrimSuffix(p.render(block.FirstChild()), "\n<tbody>")
		p.add(`<table tabindex="0">`+head+"<tbody></tbody></table>", false)
		for row := block.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			p.add(strings.TrimSuffix(p.render(row), "\n</tbody>"), true)
		}
	default:
		p.prepare(block)
		p.add(p.render(block), false)
	}
}

// code yields the markup of each stretch of a code block, with where it starts.
func (p *pass) code(block ast.Node, yield func(html string, at int)) {
	language, line := "", 0
	if fenced, ok := block.(*ast.FencedCodeBlock); ok {
		language = string(fenced.Language(p.source))
	}
	for _, code := range stretches(string(block.Lines().Value(p.source))) {
		at := block.Lines().At(min(line, block.Lines().Len()-1)).Start
		yield(p.paint(p.offset+at, language, code), at)
		line += strings.Count(code, "\n")
	}
}

// prepare gives the nodes of a block what safeNodes needs to render them.
func (p *pass) prepare(block ast.Node) {
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.LinkReferenceDefinition:
			p.definitions = append(p.definitions, node)
		case *east.Table: // it scrolls sideways, so the keyboard must be able to reach it
			node.SetAttributeString("tabindex", []byte("0"))
		case *ast.Heading:
			if !blank(node, p.source) {
				p.now.headings = p.now.headings.with(node.Level)
				node.Level = min(len(p.now.headings)+1, 6)
			}
		case *east.TaskCheckBox: // the text after it is its label
			for next := node.NextSibling(); next != nil; next = node.NextSibling() {
				node.AppendChild(node, next)
			}
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			var markup []byte
			p.code(node, func(html string, _ int) { markup = append(markup, html...) })
			node.SetAttributeString(codeMarkup, markup)
		}
		return ast.WalkContinue, nil
	})
}

// outline has the written levels of the sections that have not ended. By its length, a
// text's headings fit under the page's h1 with no level skipped.
type outline []int

func (o outline) with(level int) outline {
	return append(slices.DeleteFunc(slices.Clone(o), func(open int) bool { return open >= level }), level)
}
