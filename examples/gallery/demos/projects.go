package demos

import (
	"path"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/sessions"
)

// Projects is a sidebar, to which folders and sessions can be added.
type Projects struct {
	app.Compo
	Locale locales.Locale

	ctx      app.Context
	projects []sessions.Project
	current  string
	last     int
}

// OnMount implements app.Mounter.
func (d *Projects) OnMount(ctx app.Context) {
	d.ctx = ctx
	d.projects = []sessions.Project{{Path: "/srv/shop", Name: "shop"}, {Path: "/srv/blog", Name: "blog"}}
	d.start("/srv/blog")
	d.start("/srv/shop")
	d.start("/srv/shop")
	t, shop, blog := messages.In(d.Locale), d.projects[0].Sessions, d.projects[1].Sessions
	shop[0].Title, shop[0].Working = t.Get("projects.cart"), true
	shop[1].Danger = "Full access"
	blog[0].Title, blog[0].Waiting = t.Get("projects.post"), true
}

// Render implements app.Composer.
func (d *Projects) Render() app.UI {
	return app.Div().Class("sunken").Body(
		&sessions.List{
			Projects: slices.Clone(d.projects),
			Current:  d.current,
			Locale:   d.Locale,
			OnOpen:   func(id string) { d.current = id },
			OnStart:  d.start,
			OnRemove: func(dir string) { d.projects = slices.Delete(d.projects, d.find(dir), d.find(dir)+1) },
		},
		&sessions.AddProject{Locale: d.Locale, Add: d.add},
	)
}

func (d *Projects) find(dir string) int {
	return slices.IndexFunc(d.projects, func(p sessions.Project) bool { return p.Path == dir })
}

func (d *Projects) start(dir string) {
	d.last++
	d.current = strconv.Itoa(d.last)
	p := &d.projects[d.find(dir)]
	p.Removable, p.Sessions = false, append([]sessions.Session{{ID: d.current, Href: "#" + d.current, Number: d.last}}, p.Sessions...)
}

func (d *Projects) add(dir string) error {
	if roundTrip(); dir == "/" {
		return messages.Text("projects.refused").Err()
	}
	d.ctx.Dispatch(func(app.Context) {
		if d.find(dir) < 0 {
			d.projects = append(d.projects, sessions.Project{Path: dir, Name: path.Base(dir), Removable: true})
		}
	})
	return nil
}
