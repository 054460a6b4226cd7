//go:build !js

package export

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// markup is what means something anywhere, and opener at the start of a line.
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|$#]")
	opener    = regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`)
	backticks = regexp.MustCompile("`+")
	// live is the start of a tag or an image, or else what is left alone: an escape, or a
	// line break after some text.
	live = regexp.MustCompile(`\\.|\b<br>|<|!\[`)
	// harmless is a link with no scheme, or one that the console would keep.
	harmless = regexp.MustCompile(`^(?i:https?://|mailto:|[\w./#%-]*$)`)
)

// line returns text as one line that shows just that.
func line(s string) string {
	s = markup.ReplaceAllString(strings.Join(strings.Fields(s), " "), `\$0`)
	return opener.ReplaceAllString(s, `$1\$2`)
}

// lines is line for a text of many, whose indents would be lost as prose.
func lines(s string) string {
	if s = strings.TrimSpace(lineEnds.Replace(s)); strings.Contains(s, "\n") {
		return fenced("", s)
	}
	return line(s)
}

// fenced returns a code block that nothing in it can end.
func fenced(language, s string) string {
	if s == "" {
		return ""
	}
	fence := "```"
	for _, run := range backticks.FindAllString(s, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence + language + "\n" + strings.TrimSuffix(lineEnds.Replace(s), "\n") + "\n" + fence
}

func quote(block string) string {
	if block == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(strings.TrimRight(block, "\n"), "\n", "\n> ")
}

// reader takes Markdown as those who open the file will: with its HTML.
var reader = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// maxParsed is the longest reply that is parsed. The parser has quadratic cases.
const maxParsed = 64 << 10

// inert returns a reply's Markdown with its tags and images escaped. One that would
// still have any, or would swallow what follows it, is given as code.
func inert(reply string) string {
	// With an indent, it would be read as part of a list above it.
	reply = strings.TrimSpace(lineEnds.Replace(reply))
	if len(reply) > maxParsed {
		return fenced("markdown", reply)
	}
	// With no tag to find, the parser finds the code as the console does.
	doc := reader.Parse(text.NewReader([]byte(strings.ReplaceAll(reply, "<", "?"))))
	var out strings.Builder
	at := 0
	for _, code := range append(codeIn(doc), text.NewSegment(len(reply), len(reply))) {
		if code.Start >= at {
			out.WriteString(live.ReplaceAllStringFunc(reply[at:code.Start], escapeLive) + reply[code.Start:code.Stop])
			at = code.Stop
		}
	}
	for _, ending := range []string{"", "\n```"} {
		if escaped := out.String() + ending; contained(escaped) {
			return escaped
		}
	}
	return fenced("markdown", reply)
}

func escapeLive(match string) string {
	if match[0] == '\\' || match == "<br>" {
		return match
	}
	return `\` + match
}

func codeIn(doc ast.Node) (code []text.Segment) {
	_ = ast.Walk(doc, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if t, ok := node.(*ast.Text); ok && entering && node.Parent().Kind() == ast.KindCodeSpan {
			code = append(code, t.Segment)
		} else if kind := node.Kind(); entering && (kind == ast.KindCodeBlock || kind == ast.KindFencedCodeBlock) {
			code = append(code, node.Lines().Sliced(0, node.Lines().Len())...)
		}
		return ast.WalkContinue, nil
	})
	return code
}

// contained reports whether Markdown runs and fetches nothing, and lets a block follow it.
func contained(markdown string) (ok bool) {
	source := []byte(markdown + "\n\n---\n")
	doc := reader.Parse(text.NewReader(source))
	ok = doc.LastChild().Kind() == ast.KindThematicBreak
	_ = ast.Walk(doc, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.HTMLBlock, *ast.Image:
			ok = false
		case *ast.RawHTML:
			ok = ok && string(node.Segments.Value(source)) == "<br>"
		case *ast.Link:
			ok = ok && harmless.Match(node.Destination)
		case *ast.LinkReferenceDefinition:
			ok = ok && harmless.Match(node.Destination)
		}
		return ast.WalkContinue, nil
	})
	return ok
}
