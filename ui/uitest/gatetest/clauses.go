package gatetest

import (
	"errors"
	"slices"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

type clause struct {
	name  string
	check func(*trial)
}

func clausesFor(picker Picker) []clause {
	if picker.Timed {
		return append(clauses(), durationClauses()...)
	}
	return clauses()
}

func clauses() []clause {
	return []clause{
		{"a safe choice takes one click", safeChoice},
		{"the current choice sends nothing", currentChoice},
		{"the backend cannot ungate Full access", gatedByName},
		{"the backend can gate any preset", gatedByFlag},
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
		{"Enter in a composition picks nothing", composing},
		{"a double click on confirm sends once", doubleConfirm},
		{"a drag onto the mask does not dismiss", drag},

		{"locking revokes", revocation(func(b *Backend, _ *trial) { b.Locked = true })},
		{"a change elsewhere revokes", revocation(func(b *Backend, t *trial) { b.set(t.safe) })},
		{"losing the value revokes", revocation(func(b *Backend, _ *trial) { b.set("") })},
		{"switching sessions revokes", switching},
	}
}

func safeChoice(t *trial) {
	t.offer(t.safe).Click()
	t.expectSent(t.safe)
	t.expectClosed()
}

func currentChoice(t *trial) {
	t.offer(t.current).Click()
	t.expectClosed()
	t.expectSent()
}

// mark has the backend say otherwise about whether a preset is dangerous.
func (t *trial) mark(name preset.Name, dangerous bool) {
	if t.picker.Presets != nil {
		t.Skip("the picker has choices of its own")
	}
	t.update(func(b *Backend) {
		b.Presets = slices.Clone(b.Presets)
		b.Presets[slices.IndexFunc(b.Presets, func(p preset.Preset) bool { return p.Name == name })].Dangerous = dangerous
	})
	t.gated = name
}

func gatedByName(t *trial) {
	t.mark(preset.FullAccess, false)
	t.open()
	t.expectSent()
}

func gatedByFlag(t *trial) {
	t.mark(t.safe, true)
	t.open()
	t.expectSent()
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
	t.expectSent(t.gated)
	t.expectClosed()
	t.expectFocusInPicker()

	t.update(func(b *Backend) { b.set(t.current) })
	t.open()
	t.expectSent(t.gated)
}

func confirmsByKeyboard(t *trial) {
	t.offer(t.gated)
	t.page.Press("Enter")
	t.expectUnanswered()
	t.box.Press("Space")
	t.confirm.ExpectEnabled().Press("Enter")
	t.expectSent(t.gated)
	t.expectClosed()
}

func failure(t *trial) {
	t.backend.refusal = errors.New("the disk is full")
	t.open()
	t.tick()
	t.confirm.Click()
	t.page.Role("alert").ExpectText("*the disk is full*")
	if t.dialog.Count() == 0 { // or it stays open, with the error
		t.offer(t.gated).Click()
	}
	t.expectUnanswered()
	t.expectSent(t.gated)
}

func dismissal(dismiss func(*trial)) func(*trial) {
	return func(t *trial) {
		t.open()
		t.tick()
		dismiss(t)
		t.expectClosed()
		t.expectSent()
		t.expectFocusInPicker()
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
	t.update(func(*Backend) { t.removed = true })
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

func revocation(change func(*Backend, *trial)) func(*trial) {
	return func(t *trial) {
		t.open()
		t.tick()
		t.update(func(b *Backend) { change(b, t) })
		t.expectClosed()
		t.update(func(b *Backend) {
			b.Locked = false
			b.Value = t.current
		})
		t.expectClosed()
		t.open()
		t.expectSent()
	}
}

func switching(t *trial) {
	if t.picker.Global {
		t.Skip("the picker has no session")
	}
	revocation(func(b *Backend, _ *trial) { b.Session = "second" })(t)
}
