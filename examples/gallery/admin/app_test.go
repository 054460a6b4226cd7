//go:build js

package admin_test

import (
	"context"
	"errors"
	"testing"

	"github.com/interlock/interlock/examples/gallery/admin"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

type adminPage struct {
	*uitest.Page
	t       *testing.T
	backend *admin.Backend
	// answers, if set, holds each change until it is given a result.
	answers chan error
}

func mount(t *testing.T) *adminPage {
	p := &adminPage{t: t, backend: admin.NewBackend()}
	p.backend.RoundTrip = func(ctx context.Context) error {
		if p.answers == nil {
			return nil
		}
		select {
		case err := <-p.answers:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	p.Page = uitest.Mount(t, &admin.App{Backend: p.backend}, primitives.Styles.CSS, command.Styles.CSS, admin.CSS)
	return p
}

func (p *adminPage) pick(row, action string) {
	p.Button("Actions * " + row).Click()
	p.Role("menuitem", action).Click()
}

func (p *adminPage) expectRows(names string) { p.CSS("tbody").ExpectText(names) }

// deleteElsewhere plays a colleague, and the refresh that shows what they did.
func (p *adminPage) deleteElsewhere(id int) {
	p.Update(func() {
		if err := p.backend.Delete(p.t.Context(), id); err != nil {
			p.t.Error(err)
		}
	})
}

func TestAFormAddsAServiceAndKeepsWhatWasTypedWhenThatFails(t *testing.T) {
	p := mount(t)
	p.ExpectAccessible()
	p.Button("New service").Click()
	p.Role("textbox", "Name").ExpectFocused().Type("web\n")
	p.Role("alert").ExpectText("There is already a service called web.")
	p.ExpectAccessible()
	p.Type("2")
	p.Button("Save").Click()
	p.Role("status").ExpectText("Saved web2.")
	p.Button("New service").ExpectFocused()
	p.expectRows("*ledger*web2 Ecuador")
}

func TestARefreshClosesAMenuThatIsNowAnotherRows(t *testing.T) {
	p := mount(t)
	p.Button("Actions for web").Click()
	p.Role("menuitem", "Delete…").ExpectVisible()
	p.deleteElsewhere(1)
	p.Role("menu").ExpectAbsent()
	p.Button("Actions for ledger").Click()
	p.Role("menuitem", "Delete…*protected*").ExpectDisabled()
}

func TestABulkDeleteIsForTheServicesThatItNamed(t *testing.T) {
	p := mount(t)
	for _, name := range []string{"api", "web", "billing"} {
		p.Role("checkbox", "Select "+name).Click()
	}
	p.Button("Delete 3 services…").Click()
	p.Role("checkbox", "I have a backup").Click()
	p.deleteElsewhere(1)
	p.Role("alertdialog").ExpectAbsent()

	p.answers = make(chan error)
	p.Button("Delete 2 services…").Click()
	dialog := p.Role("alertdialog", "Delete these 2 services?")
	dialog.Role("list").ExpectText("web billing")
	for _, err := range []error{errors.New("no"), nil} {
		dialog.Role("checkbox").ExpectUnchecked().Click()
		dialog.Button("Delete").Click()
		p.answers <- err
	}
	p.Role("status").ExpectText("Deleted 2 services.")
	p.expectRows("*ledger Japan")
	p.CSS(".admin-bar").ExpectFocused()
}

func TestCancelCallsADeleteOff(t *testing.T) {
	p := mount(t)
	p.answers = make(chan error, 1)
	p.pick("web", "Delete…")
	p.Role("checkbox", "I have a backup").Click()
	p.Button("Delete").Click()
	p.Button("Cancel").Click()
	p.Button("Actions for web").ExpectFocused()
	p.answers <- nil
	p.Update(func() {})
	p.expectRows("*web*")
}

func TestFrench(t *testing.T) {
	p := mount(t)
	p.Button("Français").Click()
	p.Button("Supprimer 0 service…").ExpectDisabled()
	p.pick("api", "Déplacer…")
	p.Button("Fermer").ExpectVisible()
	p.Role("combobox", "Filtrer les options").Type("equa")
	p.Role("option").ExpectText("Équateur")
	p.ExpectAccessible()
	p.Press("Enter")
	p.Role("status").ExpectText("api est enregistré.")
	p.expectRows("*api Équateur*")
	p.Button("Actions pour api").ExpectFocused()
}
