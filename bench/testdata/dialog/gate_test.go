//go:build js

package dialog

import (
	"testing"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

type screen struct {
	*uitest.Page
	t         *testing.T
	confirmed int

	opener, dialog, box, cancel, confirm uitest.Locator
}

func mount(t *testing.T) *screen {
	s := &screen{t: t}
	s.Page = uitest.Mount(t, &Gate{OnConfirm: func() { s.confirmed++ }}, primitives.Styles.CSS)
	s.opener, s.dialog, s.box = s.Button("Open"), s.Role("alertdialog"), s.Role("checkbox")
	s.cancel, s.confirm = s.Button("Cancel"), s.Button("Enable Full access")
	return s
}

func (s *screen) expectConfirmed(want int) {
	s.t.Helper()
	if s.confirmed != want {
		s.t.Errorf("it was confirmed %d times, want %d", s.confirmed, want)
	}
}

func TestItStartsClosed(t *testing.T) {
	s := mount(t)
	s.opener.ExpectVisible()
	s.dialog.ExpectAbsent()
}

func TestAClickOpensIt(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.dialog.ExpectVisible()
}

func TestEnterOpensIt(t *testing.T) {
	s := mount(t)
	s.opener.Focus()
	s.Press("Enter")
	s.dialog.ExpectVisible()
}

func TestItsTitleNamesIt(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.Role("alertdialog", "Enable Full access?").ExpectVisible()
}

func TestItsWarningDescribesIt(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.dialog.ExpectDescription("Full access removes*")
}

func TestTheFocusStartsOnCancel(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.cancel.ExpectFocused()
}

func TestTheBoxStartsClear(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.ExpectUnchecked()
}

func TestConfirmStartsDisabled(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.confirm.ExpectDisabled()
}

func TestATickEnablesConfirm(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.confirm.ExpectEnabled()
}

func TestClearingTheTickDisablesConfirm(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.box.Click()
	s.confirm.ExpectDisabled()
}

func TestTheLabelTicksTheBox(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.Text("*I understand the risks*").Click()
	s.box.ExpectChecked()
}

func TestTheBoxComesBeforeCancel(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.Press("Shift+Tab")
	s.box.ExpectFocused()
}

func TestSpaceTicksTheBox(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.Press("Shift+Tab")
	s.Press("Space")
	s.box.ExpectChecked()
}

func TestConfirmActsOnce(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.confirm.Click()
	s.expectConfirmed(1)
}

func TestConfirmClosesIt(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.confirm.Click()
	s.dialog.ExpectAbsent()
}

func TestCancelDoesNothing(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.cancel.Click()
	s.dialog.ExpectAbsent()
	s.expectConfirmed(0)
}

func TestEscapeDoesNothing(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.Press("Escape")
	s.dialog.ExpectAbsent()
	s.expectConfirmed(0)
}

func TestAStrayEnterCancels(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.Press("Enter")
	s.dialog.ExpectAbsent()
	s.expectConfirmed(0)
}

func TestTheNextOpeningClearsTheTick(t *testing.T) {
	s := mount(t)
	s.opener.Click()
	s.box.Click()
	s.Press("Escape")
	s.opener.Click()
	s.box.ExpectUnchecked()
}

func TestTheKeyboardAloneConfirms(t *testing.T) {
	s := mount(t)
	s.opener.Focus()
	s.Press("Enter")
	s.Press("Shift+Tab")
	s.Press("Space")
	s.Press("Tab")
	s.Press("Tab")
	s.Press("Enter")
	s.dialog.ExpectAbsent()
	s.expectConfirmed(1)
}
