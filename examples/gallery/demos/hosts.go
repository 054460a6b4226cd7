package demos

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/sessions"
)

// Hosts lists a project's allowed hosts, until all are removed.
type Hosts struct {
	app.Compo
	Locale locales.Locale

	hosts []sessions.Host
}

// OnInit implements app.Initializer.
func (d *Hosts) OnInit() {
	d.hosts = []sessions.Host{
		{Address: "registry.npmjs.org:443"},
		{Address: "proxy.golang.org:443", Session: 7},
		{Address: "localhost:5432", Local: true, Session: 4},
	}
}

// Render implements app.Composer.
func (d *Hosts) Render() app.UI {
	return app.Div().Body(&sessions.AllowedHosts{
		Locale: d.Locale,
		Load: func() ([]sessions.ProjectHosts, error) {
			if len(d.hosts) == 0 {
				return nil, nil
			}
			return []sessions.ProjectHosts{{Path: "/home/ada/shop", Hosts: slices.Clone(d.hosts)}}, nil
		},
		Remove: func(_ string, host sessions.Host) error {
			d.hosts = slices.DeleteFunc(d.hosts, func(other sessions.Host) bool { return other == host })
			return nil
		},
	})
}
