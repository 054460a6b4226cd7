//go:build !js

package console

import (
	_ "embed"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

//go:embed console.css
var css string

// Styles returns all of the page's CSS.
func Styles() string {
	return primitives.Styles.CSS + command.Styles.CSS + conversation.Styles.CSS + permission.Styles.CSS + sessions.Styles.CSS + consent.Styles.CSS + css
}

// Shell returns the page as it is before wasm has loaded, in the language that
// best suits the reader's tags. It holds nothing of the user's.
func Shell(preferred ...string) (lang string, shell app.UI) {
	lang = messages.Match(preferred...)
	return lang, &console{screen: screen{locale: locales.Locale{Lang: lang}}}
}
