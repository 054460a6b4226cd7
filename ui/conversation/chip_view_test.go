//go:build js

package conversation_test

import (
	"errors"
	"testing"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

var styles = []string{primitives.Styles.CSS, conversation.Styles.CSS}

type chipPage struct {
	*uitest.Page
	inputs  conversation.PermissionSelect
	backend fake.Backend[string]
}

func mountChip(t *testing.T) *chipPage {
	p := &chipPage{inputs: conversation.PermissionSelect{Presets: preset.Builtin(), Value: preset.WorkspaceWrite}}
	p.inputs.Submit = p.backend.Call
	p.Page = uitest.MountFunc(t, func() app.UI { chip := p.inputs; return &chip }, styles...)
	return p
}

func (p *chipPage) pick(label string) {
	p.Button("Permission: *").Click()
	p.Role("menuitemradio", label+"*").Click()
}

func TestASafePickIsSentAtOnceAndTheChipWaits(t *testing.T) {
	p := mountChip(t)
	p.pick("Workspace Write")
	p.pick("Read Only")
	p.backend.Expect(t, "/permission read-only")
	p.Button("Permission: Workspace Write").ExpectDisabled().ExpectFocused()

	p.backend.Answer(p.Page, errors.New("the disk is full"))
	p.Role("alert").ExpectText("The permission was not changed. the disk is full")
	p.Button("Permission: Workspace Write").ExpectEnabled()
	p.ExpectAccessible()

	p.pick("Read Only")
	p.Update(func() { p.inputs.Value = preset.ReadOnly })
	p.backend.Answer(p.Page, nil)
	p.Button("Permission: Read Only").ExpectEnabled().ExpectFocused()
	p.Role("alert").ExpectAbsent()
}

func TestTheChipShowsAnyBackendsState(t *testing.T) {
	p := mountChip(t)
	p.Update(func() { p.inputs.Presets, p.inputs.Value = preset.List{{Name: "prod-root", Dangerous: true}}, "odd" })
	p.Button("Permission: Custom").Click()
	p.Role("menuitemradio").ExpectCount(1).ExpectUnchecked().Click()
	p.Role("alertdialog", "Enable Prod Root?").ExpectVisible()
	p.Update(func() { p.inputs.Value = "" })
	p.Role("button").ExpectAbsent()
	p.backend.Expect(t)
}

func TestTheLanguageChangesInAnOpenGate(t *testing.T) {
	p := mountChip(t)
	p.pick("Full access")
	p.Role("checkbox").Click()
	p.Update(func() { p.inputs.Locale.Lang = "zh" })
	p.Role("checkbox").ExpectChecked()
	p.Button("启用 Full access").Click()
	p.Button("权限：Workspace Write").ExpectFocused()
	p.backend.Expect(t, "/permission danger-full-access")
}

func TestTheChipIsNotLeftStaleByPageTranslation(t *testing.T) {
	p := mountChip(t)
	p.Eval(`() => {
		const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
		while (walker.nextNode()) nodes.push(walker.currentNode);
		for (const node of nodes) node.replaceWith(Object.assign(document.createElement("font"), {textContent: node.data}));
	}`)
	p.Update(func() { p.inputs.Value = preset.FullAccess })
	p.Button("Permission: Full access").ExpectText("Full access")
}

func TestTheChipCountsDownQuietlyUnderTheSameName(t *testing.T) {
	p := mountChip(t)
	chip := p.Button("Permission: Full access")
	give := func(d preset.Duration, left time.Duration) {
		p.Update(func() { p.inputs.Value, p.inputs.Duration, p.inputs.Ends = preset.FullAccess, d, time.Now().Add(left) })
	}
	expect := func(text, description string) {
		t.Helper()
		p.CSS(".il-chip").ExpectText(text)
		chip.WaitFor(`(chip, want) => (chip.ariaDescribedByElements?.[0].textContent ?? "") === want`, description)
	}
	give("2h", 65*time.Minute-time.Second)
	expect("Full access 1:04:* left", "Ends within 65 minutes.")
	p.CSS(".il-chip :is([aria-live], [role=status], [role=timer])").ExpectAbsent()
	p.ExpectAccessible()
	give("2h", time.Second)
	expect("Full access 0:00 left", "Ends within 1 minute.")
	give(preset.ThisTurn, 0)
	expect("Full access This turn", "Ends with the turn that is running, or else with the next.")
	give(preset.UntilChanged, 0)
	expect("Full access", "")
	p.backend.Expect(t)
}
