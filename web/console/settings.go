package console

import (
	"context"
	"maps"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/web/live"
)

func (c *console) settings(t locales.Messages) app.UI {
	if !c.settingsOpen {
		return &primitives.Modal{FallbackFocus: showSidebarID}
	}
	return &primitives.Modal{
		Open:          true,
		Title:         t.Get("settings.title"),
		CloseLabel:    t.Get("dialog.close"),
		ClassName:     "settings",
		FallbackFocus: showSidebarID,
		OnClose:       func() { c.settingsOpen = false },
		Footer:        dom.Either(c.link == offline, primitives.Problem(c.offlineNotice()), nil),
		Body: &tabs{Label: t.Get("settings.sections"), Tabs: []tab{
			{t.Get("settings.general"), func() app.UI { return c.generalTab(t) }},
			{t.Get("plugins.title"), c.pluginsTab},
			{t.Get("settings.audit"), c.auditTab},
			{t.Get("settings.hosts"), c.hostsTab},
		}},
	}
}

func (c *console) generalTab(t locales.Messages) app.UI {
	languages := []primitives.MenuItem{{Label: t.Get("settings.system")}}
	for _, lang := range slices.Sorted(maps.Keys(messages)) {
		languages = append(languages, primitives.MenuItem{Value: lang, Label: messages[lang]["language.name"]})
	}
	themes := []primitives.MenuItem{
		{Label: t.Get("settings.system")},
		{Value: "light", Label: t.Get("settings.theme.light")},
		{Value: "dark", Label: t.Get("settings.theme.dark")},
	}
	var unreachable error
	if c.locked() && c.state.Default == "" {
		unreachable = messages.Text("host.unreachable").Err()
	}
	return app.Div().Class("general").Body(
		&permission.SettingsRow{
			Presets: c.host.Presets,
			Stored:  permission.Default{Value: c.state.Default, Revision: c.state.DefaultRevision},
			Err:     unreachable,
			Locked:  c.locked(),
			Locale:  c.locale,
			Save:    c.saveDefault,
		},
		c.preference(t, "settings.language", languageKey, languages),
		c.preference(t, "settings.theme", themeKey, themes),
		c.notifyRow(),
		&signOutRow{Locked: c.locked(), Locale: c.locale, SignOut: func() error {
			return c.socket.do(wire.Request{SignOutOthers: true}, nil)
		}},
		c.mcpSecret(),
		app.P().Class("il-hint").Body(dom.Text("Interlock "+c.host.Version)),
	)
}

func (c *console) saveDefault(write permission.Default) error {
	err := c.socket.do(wire.SetDefaultPreset.Call(wire.DefaultArgs{Preset: write.Value, Revision: write.Revision}), nil)
	if hasCode(err, wire.Conflict) {
		return permission.ErrConflict
	}
	return err
}

// preference is a setting that this browser keeps. The first item is the default.
func (c *console) preference(t locales.Messages, id, key string, items []primitives.MenuItem) app.UI {
	value := live.LocalStorage.Get(key)
	current := items[max(slices.IndexFunc(items, func(item primitives.MenuItem) bool { return item.Value == value }), 0)]
	return primitives.Field(t.Get(id), t.Get(id+".hint"), &primitives.Menu{
		Label: current.Label,
		Name:  t.Get("settings.choice", "Name", t.Get(id), "Value", current.Label),
		Items: items,
		Value: current.Value,
		OnPick: func(picked string) {
			live.LocalStorage.Set(key, picked)
			c.applyPreferences()
		},
	})
}

func (c *console) pluginsTab() app.UI {
	plugins := make([]consent.Plugin, len(c.state.Plugins))
	for i, p := range c.state.Plugins {
		plugins[i] = consent.Plugin(p)
	}
	return &consent.Grants{
		Plugins: plugins,
		Broken:  c.host.BrokenPlugins,
		Locked:  c.locked(),
		Locale:  c.locale,
		Set: func(plugin, permission string, granted bool) error {
			return c.socket.do(wire.Request{Grant: &wire.Grant{Plugin: plugin, Permission: permission, Granted: granted}}, nil)
		},
	}
}

func (c *console) auditTab() app.UI {
	return &consent.AuditView{Locale: c.locale, Load: func(query audit.Query) (page audit.Page, err error) {
		err = decode(c.socket.call(context.Background(), wire.Request{Audit: &query}), &page)
		return page, err
	}}
}

func (c *console) hostsTab() app.UI {
	return &sessions.AllowedHosts{
		Revision: c.state.HostsRevision,
		Locked:   c.locked(),
		Locale:   c.locale,
		Load:     c.loadHosts,
		Remove: func(path string, host sessions.Host) error {
			return c.socket.do(wire.RemoveHost.Call(wire.HostArgs{Path: path, Address: host.Address, Session: host.Session}), nil)
		},
	}
}

func (c *console) loadHosts() ([]sessions.ProjectHosts, error) {
	listed, err := read(&c.socket, wire.ListHosts, wire.None{})
	projects := make([]sessions.ProjectHosts, len(listed))
	for i, p := range listed {
		projects[i].Path = p.Path
		for _, host := range p.Hosts {
			projects[i].Hosts = append(projects[i].Hosts, sessions.Host(host))
		}
	}
	return projects, err
}

// signOutRow ends every other browser's sign-in.
type signOutRow struct {
	app.Compo

	Locked  bool
	Locale  locales.Locale
	SignOut func() error

	signingOut job.Job
	done       bool
}

func (r *signOutRow) Render() app.UI {
	t := messages.In(r.Locale)
	hint := dom.Either(signInIsUnsaved(), "signOut.hint.tab", "signOut.hint")
	return app.Div().Class("il-stack").Aria("live", "polite").Body(
		primitives.Field(t.Get("signOut.title"), t.Get(dom.Either(r.done, "signOut.done", hint)),
			&primitives.Button{Label: t.Get("signOut.button"), Disabled: r.Locked, Busy: r.signingOut.Busy(), OnClick: r.onClick},
		),
		primitives.Problem(t.Error(r.signingOut.Err())),
	)
}

func (r *signOutRow) onClick(ctx app.Context, _ app.Event) {
	r.signingOut.Run(dom.Background(ctx, r.SignOut), func(err error) { r.done = err == nil })
}
