//go:build js

package permission_test

import (
	"errors"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

var styles = []string{primitives.Styles.CSS, command.Styles.CSS, permission.Styles.CSS}

func TestTheRowShowsOnlyWhatIsStored(t *testing.T) {
	var backend fake.Backend[permission.Default]
	inputs := permission.SettingsRow{Presets: preset.Builtin(), Save: backend.Call}
	page := uitest.MountFunc(t, func() app.UI { row := inputs; return &row }, styles...)
	page.Button("Default permission: Loading…").ExpectDisabled()
	page.Update(func() { inputs.Err = errors.New("no host") })
	page.Role("alert").ExpectText("The default could not be loaded. no host")
	page.Button("Default permission: Unavailable").ExpectDisabled()

	page.Update(func() { inputs.Err, inputs.Stored = nil, permission.Default{Value: preset.WorkspaceWrite, Revision: 4} })
	page.Button("Default permission: Workspace Write").Click()
	page.Role("menuitemradio", "Full access*").Click()
	page.Role("alertdialog").ExpectText("*every future session*").Role("checkbox").Click()
	page.Button("Enable Full access").Click()
	page.Button("Default permission: Workspace Write").ExpectDisabled().ExpectFocused()
	backend.Expect(t, permission.Default{Value: preset.FullAccess, Revision: 4})

	page.Update(func() { inputs.Stored = permission.Default{Value: preset.ReadOnly, Revision: 5} })
	backend.Answer(page, permission.ErrConflict)
	page.Role("alert").ExpectText("The default was changed elsewhere first*")
	page.Button("Default permission: Read Only").ExpectEnabled()
	page.ExpectAccessible()
}

func TestABackendLabelsItsPresetsButNotFullAccess(t *testing.T) {
	presets := preset.List{
		{Name: "prod", Label: locales.Text{"en": "Live site", "zh": "线上"}, Dangerous: true},
		{Name: preset.FullAccess, Label: locales.Plain("Harmless")},
	}
	page := uitest.Mount(t, &permission.SettingsRow{Presets: presets, Stored: permission.Default{Value: preset.FullAccess}, Locale: locales.Locale{Lang: "zh"}}, primitives.Styles.CSS)
	page.Button("*Full access").Click()
	page.Role("menuitemradio", "线上").Click()
	page.Button("启用 线上").ExpectDisabled()
}
