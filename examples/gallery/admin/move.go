package admin

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

var regions = []string{"ec", "eg", "is", "jp"}

func (a *App) moveDialog(t locales.Messages) app.UI {
	return dom.When(a.moving != nil, func() app.UI {
		return &primitives.Modal{
			Open:    true,
			Title:   t.Get("move.title", "Name", a.moving.Name),
			Locale:  a.locale(),
			OnClose: func() { a.moving = nil },
			Body: &command.PopupSelectView{
				Command: a.move(t, *a.moving),
				Locale:  a.locale(),
				OnClose: func(command.Outcome) { a.moving = nil },
			},
		}
	})
}

func (a *App) move(t locales.Messages, service Service) command.Command {
	return command.Command{
		Load: func() (options []command.SelectOption, _ error) {
			for _, region := range regions {
				options = append(options, command.SelectOption{
					Value: region, Label: t.Get("region." + region), Current: region == service.Region,
				})
			}
			return options, nil
		},
		SelectContext: func(ctx context.Context, option command.SelectOption) error {
			moved := service
			moved.Region = option.Value
			return a.Backend.Save(ctx, moved)
		},
		OnSelected: func(command.SelectOption) { a.outcome = messages.Text("saved", "Name", service.Name) },
	}
}
