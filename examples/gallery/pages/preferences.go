package pages

import (
	"cmp"
	"maps"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/web/live"
)

// ThemeKey is where the theme is kept in localStorage, for the loader to read.
const ThemeKey = "gallery.theme"

type preferences struct{ lang, theme, direction string }

func (p *preferences) load() {
	stored := live.LocalStorage.Get
	preferred := []string{stored("gallery.language")}
	languages := app.Window().Get("navigator").Get("languages")
	for i := range languages.Length() {
		preferred = append(preferred, languages.Index(i).String())
	}
	*p = preferences{messages.Match(preferred...), cmp.Or(stored(ThemeKey), "auto"), cmp.Or(stored("gallery.direction"), "ltr")}
	root().Set("lang", p.lang)
	root().Set("dir", p.direction)
	root().Get("dataset").Set("theme", p.theme)
}

// switches are the menus for language, theme and direction.
type switches struct {
	app.Compo
	Preferences *preferences
}

func (s *switches) Render() app.UI {
	p := s.Preferences
	t := messages.In(locales.Locale{Lang: p.lang})
	menu := func(name, value string, values ...string) app.UI {
		label := func(value string) string {
			if name == "language" {
				return messages[value]["language.name"]
			}
			return t.Get(name + "." + value)
		}
		m := &primitives.Menu{Label: label(value), Name: t.Get("choice", "Name", t.Get(name), "Value", label(value)), Value: value}
		for _, value := range values {
			m.Items = append(m.Items, primitives.MenuItem{Value: value, Label: label(value)})
		}
		m.OnPick = func(value string) {
			live.LocalStorage.Set("gallery."+name, value)
			p.load()
		}
		return m
	}
	return app.Div().Class("row").Body(
		menu("language", p.lang, slices.Sorted(maps.Keys(messages))...),
		menu("theme", p.theme, "auto", "light", "dark"),
		menu("direction", p.direction, "ltr", "rtl"),
	)
}
