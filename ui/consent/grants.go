package consent

import (
	"maps"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Grants lists the plugins, with a switch for each permission that they ask for.
// A switch shows only what the backend has stored.
type Grants struct {
	app.Compo

	Plugins []Plugin
	// Broken says why each of the others did not load.
	Broken []locales.Text
	Locked bool
	Locale locales.Locale
	// Set stores a grant. It is called on a goroutine of its own.
	Set func(plugin, permission string, granted bool) error

	err error
}

// Render implements app.Composer.
func (g *Grants) Render() app.UI {
	t := messages.In(g.Locale)
	parts := []app.UI{
		app.P().Class("il-hint").Body(dom.Text(t.Get(dom.Either(len(g.Plugins) == 0, "grants.none", "grants.intro")))),
		primitives.Problem(t.Failure("grants.failed", g.err)),
	}
	for _, plugin := range g.Plugins {
		parts = append(parts, g.plugin(t, plugin))
	}
	for _, cause := range g.Broken {
		parts = append(parts, primitives.Problem(cause.In(g.Locale.Lang)))
	}
	return app.Div().Class("il-stack il-root").OnClick(g.onClick).Body(parts...)
}

func (g *Grants) plugin(t locales.Messages, plugin Plugin) app.UI {
	parts := []app.UI{app.Elem("h3").Class("il-plugin-name").Body(
		dom.Text(plugin.ID),
		app.Elem("bdi").Class("il-hint").Body(dom.Text(plugin.Name)),
	)}
	for _, permission := range slices.Sorted(maps.Keys(plugin.Permissions)) {
		description, _ := t.Lookup("grants." + permission)
		parts = append(parts, primitives.Field(permission, description, app.Elem("button").
			Class("il-switch").
			Attr("type", "button").
			Role("switch").
			DataSet("plugin", plugin.ID).
			DataSet("permission", permission).
			Aria("label", plugin.ID+": "+permission).
			Aria("checked", plugin.Permissions[permission]).
			Attr("disabled", dom.Flag(g.Locked)),
		))
	}
	if len(plugin.Permissions) == 0 {
		parts = append(parts, app.P().Class("il-hint").Body(dom.Text(t.Get("grants.noPermissions"))))
	}
	return app.Div().Class("il-stack il-plugin").Body(parts...)
}

func (g *Grants) onClick(ctx app.Context, e app.Event) {
	plugin, ok := dom.Closest(e, "data-plugin")
	if !ok || g.Locked {
		return
	}
	permission, _ := dom.Closest(e, "data-permission")
	checked, _ := dom.Closest(e, "aria-checked")
	set := g.Set
	dom.Background(ctx, func() error { return set(plugin, permission, checked != "true") })(func(err error) { g.err = err })
}
