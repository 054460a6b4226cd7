package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// What the page keeps in localStorage. The loader reads the theme too.
const (
	secretKey   = "interlock.secret"
	languageKey = "interlock.language"
	themeKey    = "interlock.theme"
)

func stored(key string) string {
	if value := app.Window().Get("localStorage").Call("getItem", key); value.Truthy() {
		return value.String()
	}
	return ""
}

func store(key, value string) { app.Window().Get("localStorage").Call("setItem", key, value) }

// applyPreferences sets the language and theme. An empty one follows the browser.
func (c *console) applyPreferences() {
	preferred := []string{stored(languageKey)}
	languages := app.Window().Get("navigator").Get("languages")
	for i := range languages.Length() {
		preferred = append(preferred, languages.Index(i).String())
	}
	c.locale.Lang = messages.Match(preferred...)

	root := dom.Document().Get("documentElement")
	root.Set("lang", c.locale.Lang)
	root.Set("dir", messages.In(c.locale).Get("language.direction"))
	root.Get("dataset").Set("theme", stored(themeKey))
}
