package demos

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Finder searches a few lines.
type Finder struct {
	app.Compo
	Locale locales.Locale

	open   bool
	picked string
}

// Render implements app.Composer.
func (d *Finder) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		row(&primitives.Button{Label: t.Get("finder.open"), OnClick: dom.Do(func() { d.open = true })}),
		result(d.picked),
		dom.When(d.open, func() app.UI {
			return &conversation.Search{
				Locale:  d.Locale,
				Find:    d.find,
				OnPick:  func(hit transcript.Hit) { d.open, d.picked = false, hit.Before+hit.Match+hit.After },
				OnClose: func() { d.open = false },
			}
		}),
	)
}

func (d *Finder) find(words string) (found transcript.Found, err error) {
	t := messages.In(d.Locale)
	for seq, line := range strings.Split(t.Get("finder.lines"), "|") {
		if before, after, ok := strings.Cut(line, words); ok && words != "" {
			found.Hits = append(found.Hits, transcript.Hit{Number: 3, Title: t.Get("projects.cart"), Seq: seq, Before: before, Match: words, After: after})
		}
	}
	return found, nil
}
