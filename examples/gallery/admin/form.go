package admin

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

func (a *App) formDialog() app.UI {
	return dom.When(a.editing != nil, func() app.UI {
		return &form{
			Service: *a.editing, Backend: a.Backend, Locale: a.locale(),
			OnClose: func() { a.editing = nil },
			OnSaved: func(s Service) { a.editing, a.outcome = nil, messages.Text("saved", "Name", s.Name) },
		}
	})
}

// form edits a copy of a service. Closing it calls a save off.
type form struct {
	app.Compo
	Service Service
	Backend *Backend
	Locale  locales.Locale
	OnClose func()
	OnSaved func(Service)

	ctx    app.Context
	end    func()
	saving job.Job
}

func (f *form) OnMount(ctx app.Context) { f.ctx, f.end = dom.WithCancel(ctx) }
func (f *form) OnDismount()             { dom.Call(f.end) }

func (f *form) Render() app.UI {
	t := messages.In(f.Locale)
	return &primitives.Modal{
		Open:    true,
		Title:   dom.Either(f.Service.ID == 0, t.Get("new"), t.Get("edit.title", "Name", f.Service.Name)),
		Locale:  f.Locale,
		OnClose: f.OnClose,
		Body: app.Form().Class("il-stack").OnSubmit(f.save).Body(
			app.Label().Class("il-stack").Body(
				app.Text(t.Get("name")),
				app.Input().Class("il-input").Name("service").Value(f.Service.Name).Required(true).Pattern(`.*\S.*`),
			),
			primitives.Problem(t.Error(f.saving.Err())),
		),
		Footer: primitives.Actions(
			&primitives.Button{Label: t.Get("cancel"), OnClick: dom.Do(f.OnClose)},
			&primitives.Button{Label: t.Get("save"), Variant: primitives.Primary, Submit: true, Busy: f.saving.Busy()},
		),
	}
}

func (f *form) save(ctx app.Context, e app.Event) {
	if e.PreventDefault(); f.saving.Busy() {
		return
	}
	service := f.Service
	service.Name = strings.TrimSpace(ctx.JSSrc().Get("elements").Get("service").Get("value").String())
	f.saving.Run(dom.Background(f.ctx, func() error { return f.Backend.Save(f.ctx, service) }), func(err error) {
		if err == nil {
			f.OnSaved(service)
		}
	})
}
