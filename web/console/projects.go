package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

// newSession is the button, and under it the project that it starts a session in.
func (c *console) newSession(t locales.Messages, button *primitives.Button) app.UI {
	dir := cmp.Or(c.project, c.host.Workspace)
	button.Busy = c.addingProject
	button.OnClick = func(_ app.Context, e app.Event) {
		if e.Get("detail").Int() <= 1 { // a double click makes one session
			c.startSession(dir)
		}
	}
	return app.Div().Class("new-session").Body(
		button,
		app.Div().Class("il-item-detail path").Attr("title", dir).Body(
			dom.When(dir != "", func() app.UI { return dom.Text(t.Get("session.newIn", "Project", c.projectName(dir))) }),
		),
	)
}

func (c *console) projectName(dir string) string {
	if i := slices.IndexFunc(c.list.Projects, func(p wire.Project) bool { return p.Path == dir }); i >= 0 {
		return c.list.Projects[i].Name
	}
	return dir[strings.LastIndexAny(dir, `/\`)+1:]
}

func (c *console) startSession(dir string) {
	var created wire.Summary
	c.starting = true
	hideSidebar()
	draftField().Call("focus")
	c.run(func() (err error) {
		if created, err = invoke(&c.socket, wire.StartSession, wire.ProjectArgs{Path: dir}); err != nil {
			c.update(func() {
				c.starting = false
				c.forgetProject(dir) // another tab may have removed it
			})
		}
		return err
	}, func() {
		c.starting = false
		c.onOpenSession(created.ID)
		c.showTopOfList()
		c.ctx.Defer(func(app.Context) { draftField().Call("focus") })
	})
}

func (c *console) addProject(typed string) error {
	c.update(func() { c.addingProject = true })
	added, err := invoke(&c.socket, wire.AddProject, wire.ProjectArgs{Path: typed})
	c.update(func() {
		if c.addingProject = false; err == nil {
			c.project = added.Path
			c.showTopOfList()
		}
	})
	return err
}

func (c *console) removeProject(dir string) {
	c.run(func() error { return c.socket.do(wire.RemoveProject.Call(wire.ProjectArgs{Path: dir}), nil) }, func() {
		c.forgetProject(dir)
		dom.Focus(newSessionID) // its button has gone
	})
}

func (c *console) forgetProject(dir string) {
	if c.project == dir {
		c.project = ""
	}
}

// showTopOfList scrolls to where the newest project and session are.
func (c *console) showTopOfList() {
	dom.ByID(sidebarID).Call("querySelector", ".il-rows").Set("scrollTop", 0)
}

func (c *console) sessionList() app.UI {
	projects := make([]sessions.Project, len(c.list.Projects))
	for i, p := range c.list.Projects {
		rows := make([]sessions.Session, len(p.Sessions))
		for j, s := range p.Sessions {
			rows[j] = sessions.Session{
				ID: s.ID, Href: sessionPath(s.ID), Number: s.Number, Title: s.Title,
				Working: s.Activity == wire.Working && !c.locked(), Waiting: s.Asks, Unseen: s.Unseen,
			}
			if c.host.Presets.Gated(s.Preset) {
				rows[j].Danger = s.Preset.Label()
			}
		}
		projects[i] = sessions.Project{Path: p.Path, Name: p.Name, Removable: p.Removable, Sessions: rows, From: p.From, Total: p.Total}
	}
	return &sessions.List{
		Projects:   projects,
		From:       c.list.From,
		Total:      c.list.Rows,
		Current:    c.view.Session,
		CurrentRow: dom.Either(c.opened(c.view.Session).Session != nil, c.list.Open, 0),
		Locked:     c.locked(),
		Locale:     c.locale,
		OnOpen:     c.onOpenSession,
		OnStart:    c.startSession,
		OnRemove:   c.removeProject,
		OnScroll: func(from, count int) {
			c.view.ListFrom, c.view.ListCount = from, count
			c.sendView()
		},
	}
}

func (c *console) onOpenSession(id string) {
	hideSidebar()
	if id != c.view.Session {
		c.open(id, "pushState")
	}
}
