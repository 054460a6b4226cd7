package sessions

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// ProjectHosts is the hosts that are allowed in a project, or in one of its sessions.
type ProjectHosts struct {
	Path  string
	Hosts []Host
}

// Host is a destination that agents reach without asking.
type Host struct {
	// Address is host:port.
	Address string
	// Local says that it may be on this computer or its network.
	Local bool
	// Session is the number of the one that it is allowed in, or 0 for all.
	Session int
}

// AllowedHosts lists hosts by project, with a button that removes each. It shows
// only what Load returns.
type AllowedHosts struct {
	app.Compo

	// Revision loads the list again when it changes, as unlocking does.
	Revision int
	Locked   bool
	Locale   locales.Locale
	// Load and Remove are each called on a goroutine of their own.
	Load   func() ([]ProjectHosts, error)
	Remove func(path string, host Host) error

	ctx      app.Context
	seen     hostsInputs
	projects []ProjectHosts
	loaded   bool
	loading  job.Job
	err      error // of the last removal
}

type hostsInputs struct {
	revision int
	locked   bool
}

// OnMount implements app.Mounter.
func (a *AllowedHosts) OnMount(ctx app.Context) {
	a.ctx, a.seen = ctx, hostsInputs{a.Revision, a.Locked}
	a.load()
}

// OnUpdate implements app.Updater.
func (a *AllowedHosts) OnUpdate(app.Context) {
	was := a.seen
	if a.seen = (hostsInputs{a.Revision, a.Locked}); a.seen != was && !a.Locked {
		a.load()
	}
}

func (a *AllowedHosts) load() {
	load := a.Load
	var projects []ProjectHosts
	a.loading.Run(dom.Background(a.ctx, func() (err error) {
		projects, err = load()
		return err
	}), func(err error) { a.projects, a.loaded = projects, err == nil })
}

// Render implements app.Composer.
func (a *AllowedHosts) Render() app.UI {
	t := messages.In(a.Locale)
	parts := []app.UI{
		app.Div().Class("il-item-detail").Role("status").Body(dom.Text(a.summary(t))),
		primitives.Problem(t.Error(a.err)),
		dom.When(a.loading.Err() != nil, func() app.UI {
			return primitives.Problem(t.Get("hosts.failed", "Cause", t.Error(a.loading.Err())))
		}),
	}
	for _, project := range a.projects {
		rows := make([]app.UI, len(project.Hosts))
		for i, host := range project.Hosts {
			rows[i] = a.row(t, project.Path, host)
		}
		parts = append(parts, app.Div().Class("il-hosts-project").Body(
			app.Elem("h3").Class("il-hosts-path").Body(icon.Folder.UI(), app.Elem("bdi").Attr("translate", "no").Text(project.Path)),
			app.Elem("ul").Class("il-hosts-list").Aria("label", project.Path).Body(rows...),
		))
	}
	return app.Div().Class("il-hosts il-stack il-root").TabIndex(-1).Body(parts...)
}

func (a *AllowedHosts) summary(t locales.Messages) string {
	switch {
	case !a.loaded:
		return dom.Either(a.loading.Err() == nil, t.Get("hosts.loading"), "")
	case len(a.projects) == 0:
		return t.Get("hosts.none")
	}
	return t.Get("hosts.intro")
}

func (a *AllowedHosts) row(t locales.Messages, path string, host Host) app.UI {
	scope := t.Get("hosts.project")
	if host.Session != 0 {
		scope = t.Get("hosts.session", "Number", strconv.Itoa(host.Session))
	}
	return app.Elem("li").Class("il-host").Body(
		app.Div().Class("il-item-text").Body(
			app.Elem("bdi").Class("il-host-address").Attr("translate", "no").Text(host.Address),
			app.Elem("span").Class("il-item-detail").Body(dom.Text(dom.Either(host.Local, t.Get("hosts.local", "Scope", scope), scope))),
		),
		&primitives.Button{
			Label:    t.Get("hosts.remove", "Host", host.Address, "Scope", scope),
			Icon:     icon.Trash.UI(),
			IconOnly: true,
			Variant:  primitives.Quiet,
			Disabled: a.Locked,
			OnClick:  dom.Do(func() { a.remove(path, host) }),
		},
	)
}

func (a *AllowedHosts) remove(path string, host Host) {
	// The button is about to go, and the next row's will take its place.
	a.JSValue().Call("focus", map[string]any{"preventScroll": true})
	dom.FinishGesture()
	remove := a.Remove
	dom.Background(a.ctx, func() error { return remove(path, host) })(func(err error) {
		a.err = err
		a.load() // even a removal that reports an error may be in force
	})
}
