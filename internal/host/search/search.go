//go:build !js

// Package search finds words in transcript entries. It looks for each anywhere, so
// a language that is written without spaces needs no dictionary.
package search

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// The bytes of an excerpt on each side of its match.
const before, after = 42, 240

// widest is how many bytes fold to one, at most, in any text that people write.
const widest = 8

// Text returns what can be found in an entry.
func Text(e transcript.Entry) string {
	if e.Variant == transcript.Superseded {
		return ""
	}
	if e.Kind == transcript.Reply || e.Kind == transcript.Thought {
		return shown(e.Text)
	}
	parts := []string{e.Title, e.Text}
	for _, step := range e.Steps {
		parts = append(parts, step.Text)
	}
	for _, field := range e.Fields {
		if e.Status == transcript.Approved && len(field.Values) > 0 {
			parts = append(append(parts, field.Description), field.Values...)
		}
	}
	for _, diff := range e.Diffs {
		parts = append(parts, diff.Path, diff.Hunks)
	}
	if e.Changes != nil {
		for _, file := range e.Changes.Files {
			parts = append(parts, file.Path)
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// shown takes the marks of emphasis and code out of Markdown. It goes by the look of each
// line, since parsing every reply would take many times as long as the search.
func shown(markdown string) string {
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(markdown) {
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			fenced = !fenced
			continue
		}
		if fenced || !strings.ContainsAny(line, "*`~<") {
			out.WriteString(line)
			continue
		}
		for i, part := range strings.Split(line, "`") {
			if i%2 == 0 {
				part = marks.Replace(part)
			}
			out.WriteString(part)
		}
	}
	return out.String()
}

var marks = strings.NewReplacer(" * ", " * ", `\*`, "*", "*", "", "~~", "", "<br>", " ")

// Query is the words that an entry must all have, folded.
type Query []string

// Parse reads a query as it was typed. Words in double quotes must stand together.
func Parse(typed string) (q Query) {
	for i, part := range strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(locales.Fold(typed)), `"`) {
		if i%2 == 0 {
			q = append(q, strings.Fields(part)...)
		} else if phrase := strings.Join(strings.Fields(part), " "); phrase != "" {
			q = append(q, phrase)
		}
	}
	return q
}

// Matches takes a text that has been through locales.Fold. An empty query matches nothing.
func (q Query) Matches(folded string) bool {
	for _, word := range q {
		if !strings.Contains(folded, word) {
			return false
		}
	}
	return len(q) > 0
}

// Excerpt returns the query's first word as a text has it, and what stands around it,
// on one line. It reports false if the text lacks it.
func (q Query) Excerpt(text string) (hit transcript.Hit, ok bool) {
	folded := locales.Fold(text)
	at := strings.Index(folded, q[0])
	if at < 0 {
		return hit, false
	}
	// Folding keeps line ends, so only the match's own line needs folding again.
	for range strings.Count(folded[:at], "\n") {
		_, text, _ = strings.Cut(text, "\n")
	}
	at -= strings.LastIndexByte(folded[:at], '\n') + 1
	text = text[:runeStart(text, widest*(at+len(q[0]))+after)]
	// Folding changes lengths, so each end is found by folding up to it.
	first := func(length int) int {
		return sort.Search(len(text), func(i int) bool { return len(locales.Fold(text[:runeStart(text, i)])) >= length })
	}
	start, end := runeStart(text, first(at+1)-1), first(at+len(q[0]))
	from, to := runeStart(text, start-before), runeStart(text, end+after)
	if hit.Before, hit.Match, hit.After = oneLine(text[from:start]), text[start:end], oneLine(text[end:to]); from > 0 {
		hit.Before = "…" + hit.Before
	}
	return hit, true
}

func runeStart(text string, i int) int {
	for i = min(max(i, 0), len(text)); i > 0 && i < len(text) && !utf8.RuneStart(text[i]); {
		i--
	}
	return i
}

func oneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text)
}
