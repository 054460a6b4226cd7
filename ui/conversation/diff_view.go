package conversation

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// DiffView shows what happens to one file. Invisible characters are spelled out.
type DiffView struct {
	app.Compo

	Diff   transcript.Diff
	Locale locales.Locale
}

// Render implements app.Composer.
func (v *DiffView) Render() app.UI {
	t, d := changeMessages.In(v.Locale), v.Diff
	var action string
	if d.Action != "" {
		action, _ = t.Lookup("diff." + string(d.Action))
	}
	return app.Div().Class("il-diff il-root").Body(
		app.Div().Class("il-diff-head").Body(
			fileLine(t, action, d),
			dom.When(d.Target != "", func() app.UI {
				return app.Div().Class("il-diff-target").Body(icon.Links.UI(), dom.Text(t.Get("diff.target")), pathText(d.Target))
			}),
			fileNote(d.Note.In(v.Locale.Lang)),
		),
		hunks(d),
	)
}

func diffs(all []transcript.Diff, locale locales.Locale) app.UI {
	return dom.When(len(all) > 0, func() app.UI {
		views := make([]app.UI, len(all))
		for i, d := range all {
			views[i] = &DiffView{Diff: d, Locale: locale}
		}
		return app.Div().Class("il-stack").Body(views...)
	})
}

// fileLine is an action, a path and its counts.
func fileLine(t locales.Messages, action string, d transcript.Diff) app.UI {
	path := d.Path
	if d.From != "" {
		path = d.From + " → " + path
	}
	count := func(sign string, lines int, name string) app.UI {
		return dom.When(lines > 0, func() app.UI {
			return app.Elem("span").Class("il-file-count").DataSet("sign", sign).Role("img").Aria("label", name).Text(sign + strconv.Itoa(lines))
		})
	}
	return app.Elem("span").Class("il-file-line").Body(
		dom.When(action != "", func() app.UI {
			return app.Elem("span").Class("il-file-action").DataSet("action", string(d.Action)).Body(dom.Text(action))
		}),
		pathText(path),
		count("+", d.Added, t.Plural("diff.added", d.Added)),
		count("−", d.Removed, t.Plural("diff.removed", d.Removed)),
	)
}

func pathText(path string) app.UI {
	return app.Elem("span").Class("il-diff-path").Attr("translate", "no").Text(revealLine(path))
}

func fileNote(note string) app.UI {
	return dom.When(note != "", func() app.UI { return app.Div().Class("il-file-note").Body(dom.Text(note)) })
}

// hunks draws each run of added, removed or unchanged lines as one element. The
// lines keep their signs, so the change does not rest on colour.
func hunks(d transcript.Diff) app.UI {
	return dom.When(d.Hunks != "", func() app.UI { return app.Raw(hunksHTML(d)) })
}

// hunksHTML is markup because go-app is slow to mount an element for each word.
func hunksHTML(d transcript.Diff) string {
	var out strings.Builder
	out.WriteString(`<div class="il-diff-lines" translate="no">`)
	paint, sign := colors{rest: d.Colors}, ""
	for line := range strings.Lines(d.Hunks) {
		if line[:1] != sign {
			out.WriteString(dom.Either(sign == "", "", "</div>") + `<div class="il-diff-run" data-sign="` + html.EscapeString(line[:1]) + `">`)
			sign = line[:1]
		}
		body, crlf := strings.CutSuffix(line, "\r\n")
		for body != "" {
			n, class := paint.take(body)
			text := html.EscapeString(reveal(body[:n]))
			if body = body[n:]; class != "" {
				text = `<span class="` + class + `">` + text + "</span>"
			}
			out.WriteString(text)
		}
		for end := dom.Either(crlf, "\r\n", ""); end != ""; {
			n, _ := paint.take(end)
			end = end[n:]
		}
		out.WriteString(dom.Either(crlf, markLineEnds("\r\n"), ""))
	}
	return out.String() + "</div></div>"
}

// colors reads a Diff's Colors. Whatever they hold, they only say where text is divided.
type colors struct {
	rest  string
	left  int
	class string
}

// take returns how much of the start of a text has one class. It splits no character.
func (c *colors) take(text string) (n int, class string) {
	if c.left <= 0 {
		end := strings.IndexFunc(c.rest, func(r rune) bool { return r < '0' || r > '9' })
		length, err := strconv.Atoi(c.rest[:max(end, 0)])
		if err != nil {
			return len(text), ""
		}
		c.left, c.class, c.rest = length, transcript.Syntax(c.rest[end]).ClassName(), c.rest[end+1:]
	}
	for n = min(c.left, len(text)); n < len(text) && !utf8.RuneStart(text[n]); {
		n++
	}
	c.left -= n
	return n, c.class
}

// markLineEnds gives a CRLF file's returns a short sign, since they hide nothing.
func markLineEnds(hunks string) string { return strings.ReplaceAll(hunks, "\r\n", "⟨CR⟩\n") }
