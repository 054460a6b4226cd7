package conversation

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
)

// maxSpoken is how many characters of one entry's text are announced.
const maxSpoken = 400

// announcement words an item. It always names a subject first: Orca takes a text that
// is the same as the one just added to the log for a duplicate, and drops it.
func (it item) announcement(l locales.Locale) string {
	t, e := messages.In(l), it.entry
	note, state := e.Note.In(l.Lang), ""
	if e.Status != "" {
		state = t.Get("status." + string(e.Status))
	}
	say := func(subject string, parts ...string) string {
		text := sentences(t, parts...)
		return dom.Either(text == "", "", t.Get("announce.entry", "Subject", subject, "Text", text))
	}
	switch e.Kind {
	case transcript.Prompt:
		if queued(e) {
			return say(sender(t, e.Sender), t.Get("transcript.queued")) // its text comes with its turn
		}
		return say(sender(t, e.Sender), state, brief(t, e.Text))
	case transcript.Reply:
		text := func(e *transcript.Entry) string {
			if html := opening(e); html != "" {
				return brief(t, proseText(html))
			}
			return brief(t, e.Text)
		}
		rest := text(e)
		if it.was != nil {
			rest = strings.TrimSpace(strings.TrimPrefix(rest, text(it.was)))
		}
		return say(t.Get("announce.reply"), rest)
	case transcript.Output:
		if e.Status == transcript.Done && e.Text != "" {
			state = ""
		}
		return say(t.Get("announce.output"), state, brief(t, e.Text), brief(t, note))
	case transcript.Tool:
		return say(t.Get("announce.tool"), brief(t, e.Title), state, brief(t, note))
	case transcript.Changed:
		if e.Changes != nil {
			return say(t.Get("announce.changed"), strconv.Itoa(e.Changes.Total), brief(t, note))
		}
	case transcript.Todo:
		return say(t.Get("plan.title"), planProgress(t, e.Steps))
	case transcript.Request:
		if e.Variant == transcript.Question {
			return say(t.Get("announce.question"), questionState(t, e), dom.Either(it.was == nil, brief(t, sentences(t, e.Title, e.Text)), ""))
		}
		name := t.Get("request.title", "Number", strconv.Itoa(e.RequestID))
		if it.was != nil {
			return say(name, state)
		}
		subject := []string{e.Title, dom.Either(e.Text == e.Title, "", e.Text)}
		for _, diff := range e.Diffs {
			subject = append(subject, diff.Path)
		}
		return say(name, state, brief(t, note), brief(t, reveal(sentences(t, subject...))), dom.Either(hidesAnything(e), t.Get("request.hidden"), ""))
	}
	return say(t.Get("announce.notice"), brief(t, note), brief(t, e.Text))
}

// sentences joins the parts that are not empty, with a pause after each but the last.
func sentences(t locales.Messages, parts ...string) (text string) {
	for _, part := range parts {
		switch last, _ := utf8.DecodeLastRuneInString(text); {
		case part == "":
		case text == "":
			text = part
		case strings.ContainsRune(".!?:…。！？：", last):
			text += " " + part
		default:
			text = t.Get("announce.then", "First", text, "Second", part)
		}
	}
	return text
}

// brief puts text on one line, and says so if it has to cut it short.
func brief(t locales.Messages, text string) string {
	var line []rune
	for _, r := range strings.TrimSpace(text) {
		switch {
		case len(line) == maxSpoken:
			return t.Get("announce.cut", "Text", string(line))
		case !unicode.IsSpace(r):
			line = append(line, r)
		case line[len(line)-1] != ' ':
			line = append(line, ' ')
		}
	}
	return string(line)
}

func questionState(t locales.Messages, e *transcript.Entry) string {
	switch e.Status {
	case transcript.Approved:
		return t.Get("announce.answered")
	case transcript.Rejected:
		return t.Get("announce.declined")
	default:
		return t.Get("status." + string(e.Status))
	}
}

// opening returns more of the start of an entry's markup than is ever spoken.
func opening(e *transcript.Entry) (html string) {
	const enough = 16 << 10
	for _, piece := range e.Pieces {
		if html += piece.HTML + " "; len(html) > enough {
			break
		}
	}
	return cmp.Or(html, e.HTML)
}

// proseText returns the text of some HTML, with its blocks and cells kept apart.
func proseText(html string) string {
	content := parseHTML(html)
	blocks := content.Call("querySelectorAll", "p, div, li, br, pre, th, td, h1, h2, h3, h4, h5, h6")
	for i := range blocks.Length() {
		blocks.Index(i).Call("before", " ")
		blocks.Index(i).Call("after", " ")
	}
	return content.Get("textContent").String()
}
