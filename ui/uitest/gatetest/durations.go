package gatetest

import (
	"slices"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

func durationClauses() []clause[*pickerTrial] {
	return []clause[*pickerTrial]{
		{"each duration is sent as chosen", eachDuration},
		{"the keyboard alone can choose a duration", durationByKeyboard},
		{"changing the duration clears the tick", changedDuration},
		{"each opening starts at until changed", defaultDuration},
		{"extending takes the gate again", extending},
		{"a backend without durations is offered none", noDurations},
	}
}

func (t *pickerTrial) radio(d preset.Duration) uitest.Locator {
	return t.dialog.Role("radio", d.Label(locales.Locale{}))
}

func eachDuration(t *pickerTrial) {
	var want []request
	for _, d := range []preset.Duration{preset.ThisTurn, "15m", "1h", preset.UntilChanged} {
		t.open()
		t.radio(d).Click()
		t.radio(d).ExpectChecked()
		t.pass()
		want = append(want, choice(t.gated, d))
		t.expectSent(want...)
		t.update(func(b *Backend) { b.set(t.current) })
	}
}

func durationByKeyboard(t *pickerTrial) {
	t.open()
	t.box.Press("Shift+Tab")
	t.radio(preset.UntilChanged).ExpectFocused()
	t.page.Press("Shift+Tab")
	t.dialog.CSS(":focus").ExpectCount(1)
	t.page.Press("Tab", "ArrowUp", "ArrowUp", "Tab", "Space")
	t.radio("15m").ExpectChecked().Press("Enter")
	t.expectSent()
	t.confirm.ExpectEnabled().Press("Enter")
	t.expectSent(choice(t.gated, "15m"))
}

func changedDuration(t *pickerTrial) {
	t.open()
	t.radio("15m").Click()
	t.tick()
	t.radio("1h").Click()
	t.expectUnanswered()
	t.page.ClickAt(t.confirm.Box().Center())
	t.expectSent()
	t.pass()
	t.expectSent(choice(t.gated, "1h"))
}

func defaultDuration(t *pickerTrial) {
	t.open()
	t.radio("15m").Click()
	t.cancel.Click()
	t.expectClosed()
	t.open()
	t.radio(preset.UntilChanged).ExpectChecked()
	t.pass()
	t.expectSent(t.want)
}

func extending(t *pickerTrial) {
	t.update(func(b *Backend) {
		b.set(t.gated)
		b.Duration = "15m"
	})
	t.open()
	t.expectSent()
	t.pass()
	t.expectSent(t.want)

	t.offerGated().Click() // it lasts now, so there is nothing to extend
	t.expectClosed()
	t.expectSent(t.want)
}

func noDurations(t *pickerTrial) {
	t.update(func(b *Backend) {
		b.Presets = slices.Clone(b.Presets)
		for i := range b.Presets {
			b.Presets[i].Timed = false
		}
	})
	t.open()
	t.radio("15m").ExpectAbsent()
	t.pass()
	t.expectSent(t.want)
}
