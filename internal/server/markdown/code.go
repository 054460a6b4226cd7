package markdown

import (
	"html"
	"strings"

	"github.com/interlock/interlock/internal/syntax"
	"github.com/interlock/interlock/transcript"
)

const (
	preStart = "<pre><code>"
	preEnd   = "</code></pre>"
)

// A code block is coloured, sent and laid out a stretch of lines at a time. A stretch
// ends after shortStretch bytes where a lexer can well start afresh, or else after longStretch.
const (
	shortStretch = 1 << 10
	longStretch  = 6 << 10
)

// stretches divides code, by rules that look no further than the next line's first byte.
func stretches(code string) (all []string) {
	start, end, blank := 0, 0, false
	for line := range strings.Lines(code) {
		size := end - start
		fresh := blank && line[0] > ' ' && size >= shortStretch || blank && size >= longStretch/2
		if size >= longStretch || fresh && balanced(code[start:end]) {
			all, start = append(all, code[start:end]), end
		}
		end, blank = end+len(line), strings.TrimSpace(line) == ""
	}
	if start < end {
		all = append(all, code[start:])
	}
	return all
}

// balanced guesses that no string or comment of several lines is left open.
func balanced(code string) bool {
	return strings.Count(code, "`")%2 == 0 && strings.Count(code, `"""`)%2 == 0 && strings.LastIndex(code, "/*") <= strings.LastIndex(code, "*/")
}

// painted is a stretch of code with its markup.
type painted struct{ language, code, html string }

// paint returns the markup of a stretch that starts at a place in the text.
func (d *Document) paint(at int, language, code string) string {
	if was := d.painted[at]; was.code == code && was.language == language {
		return was.html
	}
	markup := stretchHTML(code, d.painter.Spans(language, code))
	if !d.painter.Late {
		d.painted[at] = painted{language, code, markup}
	}
	return markup
}

func stretchHTML(code string, spans []syntax.Span) string {
	var out strings.Builder
	out.WriteString(`<span class="il-lines">`)
	for _, span := range spans {
		text := html.EscapeString(code[:span.Bytes])
		if code = code[span.Bytes:]; span.Class != transcript.Plain {
			text = `<span class="` + span.Class.ClassName() + `">` + text + "</span>"
		}
		out.WriteString(text)
	}
	out.WriteString(html.EscapeString(code) + "</span>")
	return out.String()
}
