package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// rationed leaves a block's marks as text after maxMarks, since each may cost a
// search of the whole block.
type rationed struct {
	parser.InlineParser
	key parser.ContextKey
}

type tally struct {
	block ast.Node
	marks int
}

func ration(p parser.InlineParser) rationed { return rationed{p, parser.NewContextKey()} }

func (r rationed) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if block.Peek() != ' ' { // a bare link is looked for after each space, but only in the next word
		t, _ := pc.Get(r.key).(*tally)
		if t == nil || t.block != parent {
			t = &tally{block: parent}
			pc.Set(r.key, t)
		}
		if t.marks++; t.marks > maxMarks {
			return nil
		}
	}
	return r.InlineParser.Parse(parent, block, pc)
}

func (r rationed) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// taskParser wants a space after the box, as GitHub does, so that [x](url) stays a link.
type taskParser struct{ parser.InlineParser }

func (t taskParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) <= len("[x]") || !util.IsSpace(line[len("[x]")]) {
		return nil
	}
	return t.InlineParser.Parse(parent, block, pc)
}

var breakTag = regexp.MustCompile(`^<(?i:br) ?/?>`)

// breakParser reads <br>, which is the only way to break a line in a table.
type breakParser struct{}

func (breakParser) Trigger() []byte { return []byte{'<'} }

func (breakParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	tag := breakTag.Find(line[:min(len(line), len("<br />"))])
	if tag == nil {
		return nil
	}
	block.Advance(len(tag))
	return ast.NewRawHTML()
}
