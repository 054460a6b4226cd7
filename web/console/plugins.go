package console

import (
	"context"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

func pluginButtonID(plugin string) string { return "plugin-" + plugin }

func (c *console) pluginNav(t locales.Messages) app.UI {
	return dom.When(len(c.state.Plugins) > 0, func() app.UI {
		buttons := make([]app.UI, len(c.state.Plugins))
		for i, p := range c.state.Plugins {
			buttons[i] = app.Elem("button").
				Class("il-button sidebar-button").
				ID(pluginButtonID(p.ID)).
				Attr("type", "button").
				DataSet("variant", string(primitives.Quiet)).
				DataSet("plugin", p.ID).
				Aria("current", dom.Flag(p.ID == c.panel)).
				Body(icon.Plug.UI(), dom.Text(p.ID))
		}
		return app.Elem("nav").Class("plugins").Aria("label", t.Get("plugins.title")).OnClick(c.onPluginClick).Body(buttons...)
	})
}

func (c *console) onPluginClick(_ app.Context, e app.Event) {
	if id, ok := dom.Closest(e, "data-plugin"); ok {
		c.panel = id
		hideSidebar()
	}
}

func (c *console) closePanel() {
	button := pluginButtonID(c.panel)
	c.panel = ""
	c.ctx.Defer(func(app.Context) { dom.Focus(button) })
}

// pluginPanel frames a plugin under a heading of the console's own, so that what
// is inside is never taken for the console.
func (c *console) pluginPanel(t locales.Messages) app.UI {
	i := slices.IndexFunc(c.state.Plugins, func(p wire.Plugin) bool { return p.ID == c.panel })
	return dom.When(i >= 0, func() app.UI {
		plugin := c.state.Plugins[i]
		name := t.Get("plugins.panel", "Plugin", plugin.ID)
		return app.Elem("aside").Class("panel").Aria("label", name).Body(
			app.Div().Class("header").Body(
				icon.Plug.UI(),
				app.Div().Class("heading").Body(app.Elem("h2").Body(dom.Text(name))),
				toolButton(t.Get("plugins.hide"), icon.Cross, &primitives.Button{OnClick: dom.Do(c.closePanel)}),
			),
			consent.ChangedFiles(consent.Plugin(plugin), c.locale),
			&consent.Panel{
				Plugin:  consent.Plugin(plugin),
				Offline: c.locked(),
				Locale:  c.locale,
				MaxBody: ask.MaxRequestBytes,
				Relay: func(ctx context.Context, call consent.Call) (string, *consent.Refusal) {
					return c.relay(ctx, plugin.ID, call)
				},
			},
		)
	})
}

func (c *console) relay(ctx context.Context, plugin string, call consent.Call) (string, *consent.Refusal) {
	reply := c.socket.call(ctx, wire.Request{Plugin: &wire.PluginCall{Plugin: plugin, List: call.List, Body: call.Body, Oversize: call.Oversize}})
	if reply.Error != nil {
		return "", &consent.Refusal{Code: reply.Error.Code, Message: reply.Error.Message.In(c.locale.Lang)}
	}
	return string(reply.Result), nil
}
