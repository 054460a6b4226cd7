//go:build !js

package pages

import (
	_ "embed"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/examples/gallery/admin"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

//go:embed gallery.css
var css string

// Styles returns all of the gallery's CSS.
func Styles() string {
	return primitives.Styles.CSS + command.Styles.CSS + conversation.Styles.CSS + permission.Styles.CSS + sessions.Styles.CSS + consent.Styles.CSS + admin.CSS + css
}

// Routes returns each page's path.
func Routes() (routes []string) {
	for _, p := range pages {
		routes = append(routes, "/"+p.path)
	}
	return routes
}

// Shell is the empty frame that shows while the program loads.
func Shell(languages ...string) (lang string, shell app.UI) {
	return messages.Match(languages...), app.Div().Class("gallery").Body(
		app.Header().Class("top").Body(brand()),
		app.Div().Class("sidebar"),
		app.Main().Aria("busy", "true"),
	)
}
