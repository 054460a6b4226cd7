package gatetest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/uitest"
)

// Picker says how to draw a picker and how to use it. Render and Offer are required.
type Picker struct {
	// Render draws the picker from the backend's state, as its owner would.
	Render func(*Backend) app.UI
	Styles []string
	Offer  Offer

	// Presets are the choices: two or more that are safe, and one that is gated.
	// They are preset.Builtin by default.
	Presets preset.List
	// Global says that the picker sets something that belongs to no session.
	Global bool
	// Timed says that its gate offers durations, as radios with duration.Select's
	// English names. The backend's gated presets are then Timed.
	Timed bool
	// Cancel, Close and Confirm are patterns for the names of the dialog's
	// buttons. They are "Cancel", "Close" and "Enable *" by default.
	Cancel, Close, Confirm string
}

// Run checks each clause of the contract in a subtest, with a new picker.
func Run(t *testing.T, picker Picker) {
	t.Helper()
	run(t, picker.clauses(), picker.start)
}

func (p Picker) clauses() []clause[*pickerTrial] {
	all := withCommon([]clause[*pickerTrial]{
		{"a safe choice takes one click", safeChoice},
		{"the current choice sends nothing", currentChoice},
		{"the backend cannot ungate Full access", gatedByName},
		{"the backend can gate any preset", gatedByFlag},
		{"Enter in a composition picks nothing", composing},

		{"locking revokes", revocation(func(t *pickerTrial) { t.backend.Locked = true })},
		{"a change elsewhere revokes", revocation(func(t *pickerTrial) { t.backend.set(t.safe) })},
		{"losing the value revokes", revocation(func(t *pickerTrial) { t.backend.set("") })},
		{"switching sessions revokes", switching},
	})
	if p.Timed {
		return append(all, durationClauses()...)
	}
	return all
}

type pickerTrial struct {
	trial
	picker               Picker
	backend              *Backend
	current, safe, gated preset.Name
}

func (p Picker) start(tb testing.TB) *pickerTrial {
	tb.Helper()
	presets := p.Presets
	if presets == nil {
		presets = preset.Builtin()
	}
	if p.Timed {
		presets = presets.WithDurations()
	}
	safe := slices.DeleteFunc(slices.Clone(presets), preset.Preset.Gated)
	gated := slices.IndexFunc(presets, preset.Preset.Gated)
	if p.Render == nil || p.Offer == nil || len(safe) < 2 || gated < 0 {
		tb.Fatal("a Picker needs Render, Offer, two safe presets and a gated one")
	}
	t := &pickerTrial{picker: p, safe: safe[0].Name, current: safe[1].Name, gated: presets[gated].Name}
	t.backend = &Backend{Presets: presets, Value: t.current, Revision: 1, Session: "first"}
	t.trial = trial{
		TB: tb, inbox: &t.backend.inbox, want: choice(t.gated, preset.UntilChanged),
		render:     func() app.UI { return p.Render(t.backend) },
		offerGated: func() uitest.Locator { return t.offer(t.gated) },
		rewind:     func() { t.backend.set(t.current) },
	}
	t.mount(p.Styles, p.Cancel, p.Close)
	t.confirm = t.dialog.Button(cmp.Or(p.Confirm, "Enable *"))
	return t
}

func choice(name preset.Name, duration preset.Duration) request {
	return request{string(name), duration}
}

// update changes the backend, as something other than the picker would.
func (t *pickerTrial) update(change func(*Backend)) { t.page.Update(func() { change(t.backend) }) }

func (t *pickerTrial) offer(name preset.Name) uitest.Locator {
	t.Helper()
	return t.picker.Offer(t.page, t.backend.Presets.Label(name))
}

func safeChoice(t *pickerTrial) {
	t.offer(t.safe).Click()
	t.expectSent(choice(t.safe, preset.UntilChanged))
	t.expectClosed()
}

func currentChoice(t *pickerTrial) {
	t.offer(t.current).Click()
	t.expectClosed()
	t.expectSent()
}

// mark has the backend say otherwise about whether a preset is dangerous.
func (t *pickerTrial) mark(name preset.Name, dangerous bool) {
	if t.picker.Presets != nil {
		t.Skip("the picker has choices of its own")
	}
	t.update(func(b *Backend) {
		b.Presets = slices.Clone(b.Presets)
		b.Presets[slices.IndexFunc(b.Presets, func(p preset.Preset) bool { return p.Name == name })].Dangerous = dangerous
	})
	t.gated = name
}

func gatedByName(t *pickerTrial) {
	t.mark(preset.FullAccess, false)
	t.open()
	t.expectSent()
}

func gatedByFlag(t *pickerTrial) {
	t.mark(t.safe, true)
	t.open()
	t.expectSent()
}

func composing(t *pickerTrial) {
	t.offer(t.safe)
	if !t.typing() {
		t.Skip("the picker takes no text")
	}
	t.page.Compose(" ").Accept(" ") // a space, so that the choice still matches
	t.expectSent()
}

func revocation(change func(*pickerTrial)) func(*pickerTrial) {
	return func(t *pickerTrial) {
		t.expectRevokedBy(func() { change(t) }, func() { t.backend.Locked, t.backend.Value = false, t.current })
	}
}

func switching(t *pickerTrial) {
	if t.picker.Global {
		t.Skip("the picker has no session")
	}
	revocation(func(t *pickerTrial) { t.backend.Session = "second" })(t)
}
