package admin

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

func (a *App) table(t locales.Messages, services []Service) app.UI {
	head := func(content app.UI) app.UI { return app.Th().Scope("col").Body(content) }
	unseen := func(text string) app.UI { return app.Span().Class("il-visually-hidden").Text(text) }
	return app.Table().Body(
		app.Caption().Text(t.Plural("count", len(services))),
		app.THead().Body(app.Tr().Body(
			head(unseen(t.Get("column.selected"))), head(app.Text(t.Get("name"))),
			head(app.Text(t.Get("region"))), head(unseen(t.Get("column.actions"))),
		)),
		app.TBody().Body(app.Range(services).Slice(func(i int) app.UI { return a.row(t, services[i]) })),
	)
}

func (a *App) row(t locales.Messages, s Service) app.UI {
	return app.Tr().Body(
		app.Td().Body(&primitives.Checkbox{
			Key: strconv.Itoa(s.ID), Name: t.Get("select", "Name", s.Name), Checked: a.ticked[s.ID], Disabled: s.Protected,
			OnChange: func(ticked bool) { a.ticked[s.ID] = ticked },
		}),
		app.Th().Scope("row").Text(s.Name),
		app.Td().Text(t.Get("region."+s.Region)),
		app.Td().Body(a.menu(t, s)),
	)
}

func (a *App) menu(t locales.Messages, s Service) app.UI {
	return &primitives.Menu{
		Key:       strconv.Itoa(s.ID),
		Name:      t.Get("actions", "Name", s.Name),
		IconOnly:  true,
		Variant:   primitives.Quiet,
		Placement: primitives.BelowEnd,
		Items: []primitives.MenuItem{
			{Kind: primitives.Heading, Label: s.Name},
			{Kind: primitives.Action, Value: "edit", Label: t.Get("edit"), Icon: icon.Pencil.UI()},
			{Kind: primitives.Action, Value: "move", Label: t.Get("move"), Icon: icon.Folder.UI()},
			{Kind: primitives.Separator},
			{
				Kind: primitives.Action, Value: "delete", Label: t.Get("delete"), Icon: icon.Trash.UI(), Danger: true,
				Disabled: s.Protected, Detail: dom.Either(s.Protected, t.Get("protected"), ""),
			},
		},
		OnPick: func(action string) {
			switch action {
			case "edit":
				a.editing = &s
			case "move":
				a.moving = &s
			case "delete":
				a.askToDelete(s)
			}
		},
	}
}
