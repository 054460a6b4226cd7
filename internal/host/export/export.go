//go:build !js

// Package export writes a transcript as a Markdown document. A reply keeps its
// Markdown, but brings no HTML or image with it. Everything else stays text.
package export

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// Heading starts a document.
func Heading(title string, number int, agent, workspace, lang string) string {
	t := messages.In(locales.Locale{Lang: lang})
	about := t.Get("export.about", "Number", strconv.Itoa(number), "Agent", agent, "Folder", workspace)
	return "# " + line(cmp.Or(title, t.Get("export.untitled"))) + "\n\n" + line(about) + "\n\n"
}

// Entries continues one.
func Entries(entries []transcript.Entry, lang string) string {
	d := document{t: messages.In(locales.Locale{Lang: lang}), lang: lang}
	for _, e := range entries {
		if e.Variant != transcript.Superseded {
			d.entry(e)
		}
	}
	return d.String()
}

type document struct {
	strings.Builder
	t    locales.Messages
	lang string
}

func (d *document) add(blocks ...string) {
	for _, block := range blocks {
		if strings.TrimSpace(block) != "" {
			d.WriteString(strings.TrimRight(block, "\n") + "\n\n")
		}
	}
}

func (d *document) entry(e transcript.Entry) {
	note := line(e.Note.In(d.lang))
	switch e.Kind {
	case transcript.Prompt:
		d.add("## "+d.sender(e), quote(lines(e.Text)))
		if len(e.Images) > 0 {
			d.add(d.t.Plural("export.images", len(e.Images)))
		}
	case transcript.Reply:
		d.add(inert(e.Text))
	case transcript.Thought:
		d.add(quote(d.label("thought", e) + "\n\n" + inert(e.Text)))
	case transcript.Todo:
		d.add(d.label("todo", e), list(e.Steps, func(step transcript.Step) string {
			return map[bool]string{false: "[ ] ", true: "[x] "}[step.Status == transcript.Done] + line(step.Text)
		}))
	case transcript.Changed:
		d.add(d.label("changed", e), note)
		d.changes(e.Changes)
	case transcript.Notice:
		d.add(note, fenced("", e.Text))
	case transcript.Output, transcript.Tool, transcript.Request:
		if e.Variant == transcript.Question {
			d.question(e)
			return
		}
		d.add(strings.TrimSpace(d.label(string(e.Kind), e)+" "+line(e.Title)), note, fenced("", e.Text))
		for _, diff := range e.Diffs {
			d.add(path(diff), line(diff.Note.In(d.lang)), fenced("diff", diff.Hunks))
		}
	}
}

func (d *document) label(id string, e transcript.Entry) string {
	return "**" + d.t.Get("export."+id) + "**" + d.status(e)
}

func (d *document) status(e transcript.Entry) string {
	if e.Status == "" || e.Status == transcript.Done {
		return ""
	}
	return " (" + d.t.Get("export.status."+string(e.Status)) + ")"
}

func (d *document) sender(e transcript.Entry) string {
	if e.Sender == "user" {
		return d.t.Get("export.you") + d.status(e)
	}
	return line(e.Sender) + d.status(e)
}

func (d *document) question(e transcript.Entry) {
	if e.Status != transcript.Approved {
		d.add(d.label("question", e), lines(e.Text))
		return
	}
	answered := slices.DeleteFunc(slices.Clone(e.Fields), func(f transcript.Field) bool { return len(f.Values) == 0 })
	d.add(d.label("question", transcript.Entry{}), lines(e.Text), list(answered, func(f transcript.Field) string {
		return line(cmp.Or(f.Description, f.Title, f.Name) + " → " + strings.Join(f.Values, ", "))
	}))
}

func (d *document) changes(changes *transcript.Changes) {
	if changes == nil {
		return
	}
	d.add(list(changes.Files, func(f transcript.File) string {
		return path(f.Diff) + " +" + strconv.Itoa(f.Added) + " −" + strconv.Itoa(f.Removed)
	}))
	if more := changes.Total - len(changes.Files); more > 0 {
		d.add(d.t.Get("export.more", "Count", strconv.Itoa(more)))
	}
}

func path(diff transcript.Diff) string {
	if diff.From != "" {
		return line(diff.From + " → " + diff.Path)
	}
	return line(diff.Path)
}

func list[T any](items []T, write func(T) string) string {
	var out strings.Builder
	for _, item := range items {
		out.WriteString("- " + write(item) + "\n")
	}
	return out.String()
}
