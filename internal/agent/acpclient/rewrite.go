//go:build !js

package acpclient

import (
	"slices"
	"strings"
	"unicode"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/locales"
)

// rewrite works out what a file will hold, as one agent's tool would.
type rewrite func(before string) outcome

// outcome is a file's new text, if that is known. The note says why it is not, or
// what else might happen.
type outcome struct {
	text  string
	known bool
	note  locales.Text
}

func known(text string) outcome { return outcome{text: text, known: true} }

func exactly(text string) rewrite { return func(string) outcome { return known(text) } }

const byteOrderMark = "\uFEFF"

func keepMark(before, text string) string {
	if strings.HasPrefix(before, byteOrderMark) {
		return byteOrderMark + strings.TrimPrefix(text, byteOrderMark)
	}
	return text
}

// keepEndings ends each line of text in CRLF, if any line did before.
func keepEndings(before, text string) string {
	if strings.Contains(before, "\r\n") {
		return strings.ReplaceAll(withLF(text), "\n", "\r\n")
	}
	return text
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func decoded(text string) string { return withLF(strings.TrimPrefix(text, byteOrderMark)) }

// fromCopy writes a file that the agent has worked out from its own copy.
func fromCopy(f fragment, encode func(before, text string) string) rewrite {
	return func(before string) outcome {
		result := known(encode(before, f.new))
		if decoded(before) != decoded(f.old) {
			result.note = messages.Text("diff.stale")
		}
		return result
	}
}

// asClaimed believes a diff only as far as the disk bears it out.
func asClaimed(f fragment) rewrite {
	return func(before string) outcome {
		result := known(f.new)
		switch {
		case f.old != before && f.old != "":
			return outcome{note: messages.Text("diff.differs")}
		case f.old != before:
			result.note = messages.Text("diff.notNew")
		case f.new == "" && before != "":
			result.note = messages.Text("diff.emptied")
		}
		return result
	}
}

// substitution replaces text wherever it stands in a line.
type substitution struct {
	fragment
	all bool
	// takesNewline marks a tool that removes the line's end along with deleted text.
	takesNewline bool
}

func (s substitution) rewrite(before string) outcome {
	from, to := keepEndings(before, s.old), keepEndings(before, s.new)
	count, once := strings.Count(before, from), strings.Index(before, from) == strings.LastIndex(before, from)
	if line := keepEndings(before, s.old+"\n"); s.takesNewline && to == "" && !strings.HasSuffix(from, "\n") &&
		strings.Contains(withLF(before), s.old+"\n") {
		from = line
	}
	switch {
	case keepEndings(before, before) != before && strings.Contains(from+to, "\n"):
		return outcome{note: messages.Text("diff.mixed")}
	case count == 0:
		return outcome{note: messages.Text("diff.notFound")}
	case !once && !s.all:
		return outcome{note: messages.Text("diff.ambiguous")}
	case count > 1 && count*len(to) > limits.FileBytes:
		return outcome{note: messages.Text("diff.vast")}
	}
	return known(strings.ReplaceAll(before, from, to))
}

// hunk replaces whole lines, somewhere after the hunk before it. With no lines to
// replace, it adds to the end.
type hunk struct {
	fragment
	// first marks a tool that takes the first place that fits, and failing that, the
	// first that fits but for the space around its lines.
	first bool
	// seek marks a hunk that only says where to look for the next.
	seek bool
}

// inOrder applies hunks that do not say where they belong.
func inOrder(fragments []fragment) rewrite {
	hunks := make([]hunk, len(fragments))
	for i, f := range fragments {
		hunks[i].fragment = f
	}
	return func(before string) outcome { return applyHunks(before, hunks) }
}

func applyHunks(before string, hunks []hunk) outcome {
	var after, end strings.Builder
	rest := slices.Collect(strings.Lines(before))
	for _, h := range hunks {
		if h.old == "" {
			end.WriteString(h.new)
			continue
		}
		old := slices.Collect(strings.Lines(h.old))
		at := findLines(rest, old, asIs)
		for _, trim := range []func(string) string{trimEnd, strings.TrimSpace} {
			if at < 0 && h.first {
				at = findLines(rest, old, trim)
			}
		}
		switch {
		case at < 0:
			return outcome{note: messages.Text("diff.notFound")}
		case !h.first && findLines(rest[at+1:], old, asIs) >= 0:
			return outcome{note: messages.Text("diff.ambiguous")}
		case h.seek:
			h.new = strings.Join(rest[at:at+len(old)], "")
		}
		after.WriteString(strings.Join(rest[:at], "") + h.new)
		rest = rest[at+len(old):]
	}
	return known(after.String() + strings.Join(rest, "") + end.String())
}

func asIs(line string) string { return line }

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }

func findLines(lines, wanted []string, trim func(string) string) int {
	same := func(a, b string) bool { return trim(a) == trim(b) }
	for at := range len(lines) - len(wanted) + 1 {
		if slices.EqualFunc(lines[at:at+len(wanted)], wanted, same) {
			return at
		}
	}
	return -1
}

// endLine ends the last line of a text, if it has one.
func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
