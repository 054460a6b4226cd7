package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/web/live"
)

// What the page keeps in localStorage. The loader reads the theme too.
const (
	secretKey   = "interlock.secret"
	languageKey = "interlock.language"
	themeKey    = "interlock.theme"
	notifyKey   = "interlock.notify"
)

// applyPreferences reads them all. An empty language or theme follows the browser.
func (c *console) applyPreferences() {
	c.updates++
	c.notify = live.LocalStorage.Get(notifyKey) != ""
	preferred := []string{live.LocalStorage.Get(languageKey)}
	languages := app.Window().Get("navigator").Get("languages")
	for i := range languages.Length() {
		preferred = append(preferred, languages.Index(i).String())
	}
	c.locale.Lang = messages.Match(preferred...)

	root := dom.Document().Get("documentElement")
	root.Set("lang", c.locale.Lang)
	root.Set("dir", messages.In(c.locale).Get("language.direction"))
	root.Get("dataset").Set("theme", live.LocalStorage.Get(themeKey))
}
