package markdown

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A code block scrolls sideways, so the keyboard must be able to reach it.
const (
	preStart = `<pre tabindex="0"><code>`
	preEnd   = "</code></pre>\n"
)

var safeURL = regexp.MustCompile(`^(?i:https?://|mailto:)`)

// safeNodes replaces goldmark's rendering of links, images, code and table cells.
// It ignores write errors, which the writer repeats when it is flushed.
type safeNodes struct{}

func (safeNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, renderLink)
	r.Register(ast.KindImage, renderLink)
	r.Register(ast.KindAutoLink, renderLink)
	r.Register(ast.KindCodeBlock, renderCode)
	r.Register(ast.KindFencedCodeBlock, renderCode)
	r.Register(east.KindTableCell, renderCell)
}

func renderLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	url, label, _ := destination(node, source)
	linked := safeURL.Match(url) && !insideLink(node, source)
	if !entering {
		if linked {
			_, _ = w.WriteString("</a>")
		}
		return ast.WalkContinue, nil
	}
	if linked {
		_, _ = w.WriteString(`<a href="`)
		_, _ = w.Write(util.EscapeHTML(util.URLEscape(url, node.Kind() != ast.KindAutoLink)))
		_, _ = w.WriteString(`" target="_blank" rel="noopener noreferrer">`)
	}
	var err error
	if blank(node, source) {
		_, err = w.Write(util.EscapeHTML(label))
	} else {
		_, err = w.Write(nil) // stops early once the output is too long
	}
	return ast.WalkContinue, err
}

// destination returns where a link or image leads, and what to show if it has
// no text of its own.
func destination(node ast.Node, source []byte) (url, label []byte, ok bool) {
	switch n := node.(type) {
	case *ast.Link:
		return n.Destination, n.Destination, true
	case *ast.Image:
		return n.Destination, n.Destination, true
	case *ast.AutoLink:
		if url = n.URL(source); n.AutoLinkType == ast.AutoLinkEmail && !safeURL.Match(url) {
			url = append([]byte("mailto:"), url...)
		}
		return url, n.Label(source), true
	}
	return nil, nil, false
}

func insideLink(node ast.Node, source []byte) bool {
	for node = node.Parent(); node != nil; node = node.Parent() {
		if url, _, ok := destination(node, source); ok && safeURL.Match(url) {
			return true
		}
	}
	return false
}

// blank reports whether a node has only white space in it.
func blank(node ast.Node, source []byte) bool {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if t, ok := child.(*ast.Text); !ok || len(bytes.TrimSpace(t.Value(source))) > 0 {
			return false
		}
	}
	return true
}

func renderCode(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if entering {
		_, _ = w.WriteString(preStart)
		_, _ = w.Write(util.EscapeHTML(node.Lines().Value(source)))
		_, _ = w.WriteString(preEnd)
	}
	return ast.WalkContinue, nil
}

func renderCell(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	tag := "td"
	// An empty header names nothing for a screen reader.
	if node.Parent().Kind() == east.KindTableHeader && !blank(node, source) {
		tag = "th"
	}
	switch cell, _ := node.(*east.TableCell); {
	case !entering:
		_, _ = w.WriteString("</" + tag + ">\n")
	case cell.Alignment == east.AlignNone:
		_, _ = w.WriteString("<" + tag + ">")
	default:
		_, _ = w.WriteString("<" + tag + ` align="` + cell.Alignment.String() + `">`)
	}
	return ast.WalkContinue, nil
}

// outline fits a text's headings under the page's h1, with no level skipped and
// none empty, and lets the keyboard scroll its tables.
type outline struct{}

func (outline) Transform(doc *ast.Document, reader text.Reader, _ parser.Context) {
	var open []int // the written levels of the sections that have not ended
	var empty []ast.Node
	_ = ast.Walk(doc, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		heading, isHeading := node.(*ast.Heading)
		switch {
		case !entering:
		case node.Kind() == east.KindTable:
			node.SetAttributeString("tabindex", []byte("0"))
		case isHeading && blank(node, reader.Source()):
			empty = append(empty, node)
		case isHeading:
			open = append(slices.DeleteFunc(open, func(level int) bool { return level >= heading.Level }), heading.Level)
			heading.Level = min(len(open)+1, 6)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range empty {
		node.Parent().RemoveChild(node.Parent(), node)
	}
}
