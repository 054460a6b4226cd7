package conversation

import (
	"strconv"
	"strings"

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
		hunks(d.Hunks),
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
func hunks(text string) app.UI {
	return dom.When(text != "", func() app.UI {
		text = reveal(markLineEnds(text))
		var runs []app.UI
		start, end := 0, 0
		flush := func() {
			runs = append(runs, app.Div().Class("il-diff-run").DataSet("sign", text[start:start+1]).Text(text[start:end]))
			start = end
		}
		for line := range strings.Lines(text) {
			if line[0] != text[start] {
				flush()
			}
			end += len(line)
		}
		flush()
		return app.Div().Class("il-diff-lines").Attr("translate", "no").Body(runs...)
	})
}

// markLineEnds gives a CRLF file's returns a short sign, since they hide nothing.
func markLineEnds(hunks string) string { return strings.ReplaceAll(hunks, "\r\n", "⟨CR⟩\n") }
