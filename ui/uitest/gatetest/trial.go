package gatetest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

// trial is one mounted picker, and the steps that the clauses share.
type trial struct {
	testing.TB
	page    *uitest.Page
	picker  Picker
	backend *Backend
	removed bool

	current, safe, gated                preset.Name
	dialog, box, cancel, close, confirm uitest.Locator
}

// mask is a point outside any dialog's card.
var mask = uitest.Point{X: 2, Y: 2}

func start(tb testing.TB, picker Picker) *trial {
	tb.Helper()
	presets := picker.Presets
	if presets == nil {
		presets = preset.Builtin()
	}
	if picker.Timed {
		presets = presets.WithDurations()
	}
	safe := slices.DeleteFunc(slices.Clone(presets), preset.Preset.Gated)
	gated := slices.IndexFunc(presets, preset.Preset.Gated)
	if picker.Render == nil || picker.Offer == nil || len(safe) < 2 || gated < 0 {
		tb.Fatal("a Picker needs Render, Offer, two safe presets and a gated one")
	}
	t := &trial{TB: tb, picker: picker, safe: safe[0].Name, current: safe[1].Name, gated: presets[gated].Name}
	t.backend = &Backend{Presets: presets, Value: t.current, Revision: 1, Session: "first"}
	t.page = uitest.Mount(tb, &owner{trial: t}, picker.Styles...)
	t.dialog = t.page.Role("alertdialog")
	t.box = t.dialog.Role("checkbox")
	t.cancel = t.dialog.Button(cmp.Or(picker.Cancel, "Cancel"))
	t.close = t.dialog.Button(cmp.Or(picker.Close, "Close"))
	t.confirm = t.dialog.Button(cmp.Or(picker.Confirm, "Enable *"))
	return t
}

// update changes the backend, as something other than the picker would.
func (t *trial) update(change func(*Backend)) {
	t.page.Update(func() {
		change(t.backend)
		t.backend.ctx.Update()
	})
	t.page.Settle()
}

func (t *trial) offer(name preset.Name) uitest.Locator {
	t.Helper()
	return t.picker.Offer(t.page, name.Label())
}

// open picks the gated choice, and expects to be asked.
func (t *trial) open() {
	t.Helper()
	t.offer(t.gated).Click()
	t.expectUnanswered()
}

func (t *trial) tick() {
	t.Helper()
	t.box.Click()
	t.box.ExpectChecked()
	t.confirm.ExpectEnabled()
}

func (t *trial) expectUnanswered() {
	t.Helper()
	t.box.ExpectUnchecked()
	t.confirm.ExpectDisabled()
}

// expectSent checks everything that the backend has been sent, none of it
// with a duration.
func (t *trial) expectSent(names ...preset.Name) {
	t.Helper()
	want := make([]choice, len(names))
	for i, name := range names {
		want[i].name = name
	}
	t.expectChoices(want...)
}

func (t *trial) expectChoices(want ...choice) {
	t.Helper()
	t.page.Wait("a submit", func() bool { return len(t.backend.sent) >= len(want) })
	t.page.Settle()
	if !slices.Equal(t.backend.sent, want) {
		t.Fatalf("the picker sent %q, want %q", t.backend.sent, want)
	}
}

// expectClosed checks that the dialog has left the page as it found it.
func (t *trial) expectClosed() {
	t.Helper()
	t.dialog.ExpectAbsent()
	t.page.CSS(":modal").ExpectAbsent()
	t.page.WaitFor(`[document.documentElement, document.body].every(el => getComputedStyle(el).overflowY === "visible")`)
}

func (t *trial) expectFocusInPicker() {
	t.Helper()
	t.page.CSS("#gatetest-page :focus").ExpectCount(1)
}

// typing reports whether the focus is in a text field.
func (t *trial) typing() bool {
	t.Helper()
	return t.page.Eval(`document.activeElement.matches(":read-write")`).Bool()
}
