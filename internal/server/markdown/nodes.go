package markdown

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// codeMarkup is the attribute that holds what is inside a code block.
const codeMarkup = "markup"

var safeURL = regexp.MustCompile(`^(?i:https?://|mailto:)`)

// safeNodes replaces goldmark's rendering of links, images, code, headings, tasks and cells.
// It ignores write errors, which the writer repeats when it is flushed.
type safeNodes struct{}

func (safeNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, renderLink)
	r.Register(ast.KindImage, renderLink)
	r.Register(ast.KindAutoLink, renderLink)
	r.Register(ast.KindCodeBlock, renderCode)
	r.Register(ast.KindFencedCodeBlock, renderCode)
	r.Register(ast.KindRawHTML, renderBreak)
	r.Register(ast.KindHeading, renderHeading)
	r.Register(east.KindTaskCheckBox, renderTask)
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

func renderCode(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if entering {
		value, _ := node.AttributeString(codeMarkup)
		markup, _ := value.([]byte)
		_, _ = w.WriteString(preStart + string(markup) + preEnd)
	}
	return ast.WalkContinue, nil
}

// renderBreak is for the one tag that is parsed.
func renderBreak(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	if entering {
		_, _ = w.WriteString("<br>")
	}
	return ast.WalkContinue, nil
}

func renderTask(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch box, _ := node.(*east.TaskCheckBox); {
	case !entering:
		_, _ = w.WriteString("</label>")
	case box.IsChecked:
		_, _ = w.WriteString(`<label class="il-task"><input type="checkbox" disabled checked>`)
	default:
		_, _ = w.WriteString(`<label class="il-task"><input type="checkbox" disabled>`)
	}
	return ast.WalkContinue, nil
}

// renderHeading leaves out an empty one, which names nothing for a screen reader.
func renderHeading(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch heading, _ := node.(*ast.Heading); {
	case blank(node, source):
		return ast.WalkSkipChildren, nil
	case entering:
		_, _ = w.WriteString("<h" + strconv.Itoa(heading.Level) + ">")
	default:
		_, _ = w.WriteString("</h" + strconv.Itoa(heading.Level) + ">")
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
