package consent

import (
	"maps"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Grants lists the plugins, with a switch for each permission that they ask for.
// A switch shows only what the backend has stored.
type Grants struct {
	app.Compo

	Plugins []Plugin
	// Broken says what is wrong with each that did not load, or not as written.
	Broken []locales.Text
	Locked bool
	Locale locales.Locale
	// Set stores a grant, which for a Plugin with Files may be ask.KeepOnChange. It is
	// called on a goroutine of its own.
	Set func(plugin, permission string, granted bool) error

	ctx app.Context
	err error
}

// OnMount implements app.Mounter.
func (g *Grants) OnMount(ctx app.Context) { g.ctx = ctx }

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
	), ChangedFiles(plugin, g.Locale)}
	for _, permission := range slices.Sorted(maps.Keys(plugin.Permissions)) {
		description, _ := t.Lookup("grants." + permission)
		// A grant holds in every signed-in browser, so this one's abilities do not settle it.
		description = t.Get("panel.webRTC", "Allows", description)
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
	} else if plugin.Files != "" {
		parts = append(parts, &primitives.Acknowledgement{
			Label:    t.Get("grants.keep", "Plugin", plugin.ID),
			Checked:  plugin.Files == ask.Unpinned,
			Disabled: g.Locked,
			OnChange: func(keep bool) { g.set(plugin.ID, ask.KeepOnChange, keep) },
		})
	}
	return app.Div().Class("il-stack il-plugin").Body(parts...)
}

func (g *Grants) onClick(_ app.Context, e app.Event) {
	plugin, ok := dom.Closest(e, "data-plugin")
	if !ok || g.Locked {
		return
	}
	permission, _ := dom.Closest(e, "data-permission")
	checked, _ := dom.Closest(e, "aria-checked")
	g.set(plugin, permission, checked != "true")
}

func (g *Grants) set(plugin, permission string, granted bool) {
	set := g.Set
	dom.Background(g.ctx, func() error { return set(plugin, permission, granted) })(func(err error) { g.err = err })
}

// ChangedFiles says that a plugin has lost its grants to a change of its files, if so.
func ChangedFiles(plugin Plugin, locale locales.Locale) app.UI {
	return dom.When(plugin.Files == ask.Changed, func() app.UI {
		return app.P().Class("il-consent-note").Role("status").Body(dom.Text(messages.In(locale).Get("grants.changed")))
	})
}
