//go:build js

package primitives_test

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

func mountGuarded(t *testing.T) (page *uitest.Page, button uitest.Locator, clicks *int) {
	clicks = new(int)
	page = uitest.MountFunc(t, func() app.UI {
		return &primitives.GuardedButton{Label: "Allow", OnClick: func() { *clicks++ }}
	}, primitives.Styles.CSS)
	return page, page.Button("Allow").ExpectEnabled(), clicks
}

// The window regains the focus as the press begins, so no clock is raced.
func TestGuardedButtonIgnoresAPressThatBeganTooEarly(t *testing.T) {
	page, button, clicks := mountGuarded(t)
	page.Eval("addEventListener('pointerdown', () => dispatchEvent(new Event('focus')), {once: true})")
	page.MouseDown(button.Box().Center())
	button.ExpectEnabled()
	page.MouseUp(button.Box().Center())
	if *clicks != 0 {
		t.Fatal("a press that began within the delay counted")
	}
	button.Click()
	if *clicks != 1 {
		t.Fatalf("a deliberate click counted %d times", *clicks)
	}
}

func TestANewKeyKeepsTheFocusAndVoidsThePressUnderWay(t *testing.T) {
	key, clicks := "a", 0
	page := uitest.MountFunc(t, func() app.UI {
		return &primitives.GuardedButton{Key: key, Label: "Allow", OnClick: func() { clicks++ }}
	}, primitives.Styles.CSS)
	button := page.Button("Allow").ExpectEnabled().Focus()
	page.KeyDown("Space")
	page.Update(func() { key = "b" })
	button.ExpectFocused().ExpectEnabled()
	if page.KeyUp("Space"); clicks != 0 {
		t.Fatal("a press for the old key counted")
	}
	if page.Press("Space"); clicks != 1 {
		t.Fatalf("a new press counted %d times", clicks)
	}
}

func TestGuardedButtonIgnoresRepeatsAndRunsOfClicks(t *testing.T) {
	page, button, clicks := mountGuarded(t)
	page.KeyDown("Enter")
	button.Focus()
	page.KeyDown("Enter")
	page.KeyUp("Enter")
	page.ContinueClick(button.Box().Center(), 2)
	if *clicks != 0 {
		t.Fatalf("%d clicks counted", *clicks)
	}
}
