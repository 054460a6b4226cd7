package admin

import (
	"context"
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

func (a *App) askToDelete(services ...Service) {
	var ids []int
	for _, s := range services {
		ids = append(ids, s.ID)
	}
	a.deleting = ids
	a.gate.OpenContext(
		func(ctx context.Context) error { return a.Backend.Delete(ctx, ids...) },
		func() { a.outcome = messages.PluralText("deleted", len(ids)) },
	)
}

// deleteDialog shows the services as they are now. If one goes or is renamed
// meanwhile, the Key changes, and the gate closes.
func (a *App) deleteDialog(t locales.Messages, services []Service) app.UI {
	doomed := only(services, func(s Service) bool { return slices.Contains(a.deleting, s.ID) })
	return a.gate.Bind(&primitives.RiskConfirmation{
		Key:         fmt.Sprint(doomed),
		Title:       t.Plural("delete.title", len(doomed)),
		Description: t.Plural("delete.warning", len(doomed)),
		Body: app.Ul().Class("admin-doomed").Body(
			app.Range(doomed).Slice(func(i int) app.UI { return app.Li().Text(doomed[i].Name) }),
		),
		AcknowledgeLabel: t.Get("delete.acknowledge"),
		ConfirmLabel:     t.Get("delete.confirm"),
		Locale:           a.locale(),
	})
}
