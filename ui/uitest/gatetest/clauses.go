package gatetest

import (
	"errors"
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

// clause is one promise of the contract, checked on a trial of type T.
type clause[T any] struct {
	name  string
	check func(T)
}

// anyTrial is a picker's trial or an action's.
type anyTrial interface{ common() *trial }

func (t *trial) common() *trial { return t }

// withCommon returns the clauses for every gate, then those for one kind.
func withCommon[T anyTrial](own []clause[T]) (all []clause[T]) {
	for _, c := range commonClauses() {
		all = append(all, clause[T]{c.name, func(t T) { c.check(t.common()) }})
	}
	return append(all, own...)
}

func run[T any](t *testing.T, clauses []clause[T], start func(testing.TB) T) {
	t.Helper()
	for _, c := range clauses {
		t.Run(c.name, func(t *testing.T) { c.check(start(t)) })
	}
}

func commonClauses() []clause[*trial] {
	return []clause[*trial]{
		{"the dialog is modal and accessible", modal},
		{"the dialog fits a small screen", smallScreen},
		{"tick and confirm sends once", confirms},
		{"the keyboard alone can confirm", confirmsByKeyboard},
		{"a failure asks afresh", failure},

		{"Cancel sends nothing", dismissal(func(t *trial) { t.cancel.Click() })},
		{"Escape sends nothing", dismissal(func(t *trial) { t.page.Press("Escape") })},
		{"Close sends nothing", dismissal(func(t *trial) { t.close.Click() })},
		{"the mask sends nothing", dismissal(func(t *trial) { t.page.ClickAt(mask) })},
		{"Back leaves nothing", back},
		{"unmounting leaves nothing", unmounting},
		{"opening again and again leaks nothing", leaks},

		{"an unticked box confirms nothing", unticked},
		{"a tampered DOM confirms nothing", tampered},
		{"Enter on the box confirms nothing", enterOnBox},
		{"the rest of a triple click answers nothing", restOfClick},
		{"a held Enter answers nothing", held("Enter")},
		{"a held Space answers nothing", held("Space")},
		{"a double click on confirm sends once", doubleConfirm},
		{"a drag onto the mask does not dismiss", drag},
	}
}

func modal(t *trial) {
	t.open()
	t.expectSent()
	t.dialog.WaitFor(`dialog => dialog.matches("body > dialog:modal:focus-within")`)
	t.dialog.WaitFor(`dialog => dialog.ariaDescribedByElements.some(warning => warning.textContent.trim())`)
	t.page.ExpectAccessible()
	for range 6 {
		t.page.Press("Tab")
		t.page.CSS("#gatetest-page :focus").ExpectAbsent()
	}
	top := t.page.Eval("scrollY").Int()
	t.page.WheelAt(mask, 300)
	t.page.Settle()
	if now := t.page.Eval("scrollY").Int(); now != top {
		t.Errorf("the page behind scrolled from %d to %d", top, now)
	}
}

func smallScreen(t *trial) {
	t.open()
	t.page.SetViewport(320, 256)
	for _, size := range []string{"100%", "200%"} {
		t.page.Eval(`size => { document.documentElement.style.fontSize = size }`, size)
		for _, button := range []uitest.Locator{t.cancel, t.confirm} {
			if b := button.Box(); b.X < 0 || b.Y < 0 || b.X+b.Width > 320 || b.Y+b.Height > 256 {
				t.Errorf("at %s text size, %s is out of view: %+v", size, button, b)
			}
		}
	}
}

func confirms(t *trial) {
	t.open()
	t.tick()
	t.expectSent()
	t.confirm.Click()
	t.expectSent(t.want)
	t.expectClosed()
	t.expectFocusInPage()

	t.page.Update(t.rewind)
	t.open()
	t.expectSent(t.want)
}

func confirmsByKeyboard(t *trial) {
	t.offerGated()
	t.page.Press("Enter")
	t.expectUnanswered()
	t.box.Press("Space")
	t.confirm.ExpectEnabled().Press("Enter")
	t.expectSent(t.want)
	t.expectClosed()
}

func failure(t *trial) {
	t.inbox.refusal = errors.New("the disk is full")
	t.open()
	t.tick()
	t.confirm.Click()
	t.expectSent(t.want)
	if t.inbox.infallible {
		t.Skip("the action cannot fail")
	}
	t.page.Role("alert").ExpectText("*the disk is full*")
	if t.dialog.Count() == 0 { // or it stays open, with the error
		t.offerGated().Click()
	}
	t.expectUnanswered()
	t.expectSent(t.want)
}

func dismissal(dismiss func(*trial)) func(*trial) {
	return func(t *trial) {
		t.open()
		t.tick()
		dismiss(t)
		t.expectClosed()
		t.expectSent()
		t.expectFocusInPage()
		t.open()
	}
}

func back(t *trial) {
	t.page.Eval(`history.pushState(null, "", "?later")`)
	t.open()
	t.tick()
	t.page.Back()
	t.expectClosed()
	t.expectSent()
}

func unmounting(t *trial) {
	t.open()
	t.tick()
	t.page.Update(func() { t.removed = true })
	t.expectClosed()
	t.page.CSS("dialog").ExpectAbsent()
	t.expectSent()
}

func leaks(t *trial) {
	rounds := func(n int) {
		for range n {
			t.open()
			t.page.Press("Escape")
			t.expectClosed()
		}
	}
	rounds(2)
	before := t.page.Usage()
	// Room for a text field's undo history.
	before.Nodes += 150
	rounds(10)
	t.page.ExpectNoGrowth(before)
}
