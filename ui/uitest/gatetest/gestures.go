package gatetest

import "github.com/interlock/interlock/ui/uitest"

// The clauses about input that is not a deliberate answer.

func unticked(t *trial) {
	t.open()
	t.page.ClickAt(t.confirm.Box().Center())
	t.tick()
	t.box.Press("Space")
	t.expectUnanswered()
	t.page.ClickAt(t.confirm.Box().Center())
	t.expectSent()
}

func tampered(t *trial) {
	t.open()
	at := t.confirm.Box().Center()
	t.box.Eval(`box => { box.checked = true }`)
	t.confirm.Eval(`button => { button.disabled = false; button.removeAttribute("aria-disabled") }`)
	t.page.ClickAt(at)
	t.expectSent()
}

func enterOnBox(t *trial) {
	t.open()
	t.tick()
	t.box.Press("Enter")
	t.expectSent()
}

// restOfClick aims the later clicks at each control, since where the dialog
// lands under the pointer depends on the window's size.
func restOfClick(t *trial) {
	for _, target := range []*uitest.Locator{&t.box, &t.cancel, &t.close, nil} {
		t.open()
		at := mask
		if target != nil {
			at = target.Box().Center()
		}
		for _, n := range []int{2, 3} {
			t.page.ContinueClick(at, n)
			t.expectUnanswered()
		}
		t.page.Press("Escape")
		t.expectClosed()
	}
	t.expectSent()
}

func held(key string) func(*trial) {
	return func(t *trial) {
		t.offerGated()
		if key == "Space" && t.typing() {
			t.Skip("Space is text here")
		}
		// Two counts, since an even number of toggles would hide itself.
		for _, repeats := range []int{3, 4} {
			t.page.Hold(key, repeats)
			t.expectUnanswered()
			t.page.Press("Escape")
			t.expectClosed()
			t.offerGated()
		}
		t.expectSent()
	}
}

func doubleConfirm(t *trial) {
	t.inbox.answer = make(chan struct{})
	defer close(t.inbox.answer)
	t.open()
	t.tick()
	t.page.CSS("#gatetest-page").Eval(`page => { page.onclick = () => { page.dataset.clicked = "yes" } }`)
	t.confirm.DoubleClick()
	t.expectSent(t.want)
	if t.page.CSS("#gatetest-page").Attr("data-clicked") != "" {
		t.Error("the second click reached the page beneath")
	}
}

func drag(t *trial) {
	t.open()
	warning := t.page.CSS("[id='" + t.dialog.Attr("aria-describedby") + "']")
	t.page.MouseDown(warning.Box().Center())
	t.page.MouseUp(mask)
	t.expectUnanswered()
}
