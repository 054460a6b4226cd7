//go:build js

package permission_test

import (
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

type commandPage struct {
	*uitest.Page
	backend fake.Backend[string]
}

func mountCommand(t *testing.T, presets preset.List, current preset.Name) *commandPage {
	p := &commandPage{}
	session := permission.Session{Load: func() (preset.List, preset.Name, error) { return presets, current, nil }, Submit: p.backend.Call}
	p.Page = uitest.MountFunc(t, func() app.UI {
		return app.Div().Style("padding-top", "300px").Body(&command.Palette{
			Commands: []command.Command{permission.Command(session, locales.Locale{})},
			Form:     app.Form().Body(app.Input().Aria("label", "Message")),
		})
	}, primitives.Styles.CSS, command.Styles.CSS)
	return p
}

func (p *commandPage) enter(line string) {
	p.Role("textbox").Fill(line)
	p.Press("Enter")
}

func TestATypedDurationOpensTheGateForThatLong(t *testing.T) {
	// Full access is in force and lasts, so each of these shortens it.
	p := mountCommand(t, preset.Builtin().WithDurations(), preset.FullAccess)
	var want []string
	for _, test := range []struct{ typed, shown, sent string }{
		{"danger-full-access 90s", "90 seconds", "90s"},
		{" FULL  Access　１Ｈ 30 min ", "1 hour 30 minutes", "1h30m"},
		{"full access This Turn", "This turn", "turn"},
	} {
		p.enter("/permission " + test.typed)
		p.Role("radio", test.shown).ExpectChecked()
		p.backend.Expect(t, want...)
		p.Role("checkbox").Click()
		p.Button("Enable Full access").Click()
		p.backend.Answer(p.Page, nil)
		want = append(want, "/permission danger-full-access "+test.sent)
		p.backend.Expect(t, want...)
		p.Role("textbox").ExpectValue("")
	}
}

func TestABadDurationIsExplainedAndKeepsTheDraft(t *testing.T) {
	p := mountCommand(t, preset.Builtin().WithDurations(), preset.WorkspaceWrite)
	for typed, want := range map[string]string{
		"full access 0s":     "*at least 1 second*",
		"full access -5m":    "*at least 1 second*",
		"full access - 5m":   "*at least 1 second*",
		"full access 25h":    "*at most 24 hours.",
		"full access 2d":     "That is not a duration*",
		"full access 90":     "That is not a duration*",
		"read only 15m":      "Read Only takes no duration*",
		"workspace-write 1h": "Workspace Write takes no duration*",
		"root 15m":           "*is not one of the choices*",
	} {
		p.enter("/permission " + typed)
		p.Role("alert").ExpectText(want)
		p.Role("textbox").ExpectValue("/permission " + typed)
	}
	p.backend.Expect(t)
}

func TestABackendWithoutDurationsCannotBeTypedOne(t *testing.T) {
	p := mountCommand(t, preset.Builtin(), preset.WorkspaceWrite)
	p.enter("/permission full access 90s")
	p.Role("alert").ExpectText("*is not one of the choices*")
	p.backend.Expect(t)
}
