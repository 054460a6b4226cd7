package admin

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// App lists a backend's services, and changes them.
type App struct {
	app.Compo
	Backend *Backend
	Lang    string

	french   bool
	ticked   map[int]bool
	outcome  locales.Text
	editing  *Service
	moving   *Service
	deleting []int
	gate     primitives.Gate
}

// The suite has no French, so its own words are overridden.
func (a *App) locale() locales.Locale {
	return locales.Locale{Lang: dom.Either(a.french, "fr", a.Lang), Overrides: suiteInFrench}
}

// OnInit implements app.Initializer.
func (a *App) OnInit() { a.ticked = map[int]bool{} }

// Render implements app.Composer.
func (a *App) Render() app.UI {
	t, services := messages.In(a.locale()), a.Backend.List()
	chosen := only(services, func(s Service) bool { return a.ticked[s.ID] })
	return app.Div().Class("admin").Lang(a.locale().Lang).Body(
		app.Div().Class("admin-bar").Body(
			&primitives.Button{
				Label: t.Get("new"), Icon: icon.Plus.UI(), Variant: primitives.Primary,
				OnClick: dom.Do(func() { a.editing = &Service{Region: regions[0]} }),
			},
			&primitives.Button{
				Label: t.Plural("bulk", len(chosen)), Disabled: len(chosen) == 0,
				OnClick: dom.Do(func() { a.askToDelete(chosen...) }),
			},
			&primitives.Button{
				Label: t.Get("language"), Variant: primitives.Quiet,
				OnClick: dom.Do(func() { a.french = !a.french }),
			},
		),
		a.table(t, services),
		app.P().Class("admin-outcome").Role("status").Text(a.outcome.In(a.locale().Lang)),
		a.formDialog(),
		a.moveDialog(t),
		a.deleteDialog(t, services),
	)
}

func only(services []Service, wanted func(Service) bool) (some []Service) {
	for _, s := range services {
		if wanted(s) {
			some = append(some, s)
		}
	}
	return some
}
