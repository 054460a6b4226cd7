package primitives

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/job"
)

func TestAGateIsRevokedWhenItsDialogIsAboutSomethingElse(t *testing.T) {
	french := locales.Locale{Lang: "fr"}
	for name, c := range map[string]struct {
		first, then RiskConfirmation
		stays       bool
	}{
		"title":          {then: RiskConfirmation{Title: "b"}},
		"description":    {then: RiskConfirmation{Description: "b"}},
		"box":            {then: RiskConfirmation{AcknowledgeLabel: "b"}},
		"button":         {then: RiskConfirmation{ConfirmLabel: "b"}},
		"key":            {first: RiskConfirmation{Key: "a"}, then: RiskConfirmation{Key: "b", Locale: french}},
		"key gone":       {first: RiskConfirmation{Key: "a"}},
		"key stays":      {RiskConfirmation{Key: "a"}, RiskConfirmation{Key: "a", Description: "3 users"}, true},
		"language":       {then: RiskConfirmation{Title: "b", Locale: french}, stays: true},
		"only its state": {then: RiskConfirmation{Incomplete: true, Error: "b"}, stays: true},
	} {
		var gate Gate
		ran := false
		gate.Open(func() { ran = true })
		gate.Bind(&c.first).OnAcknowledge(true)
		dialog := gate.Bind(&c.then)
		if gate.Confirm(); dialog.Open != c.stays || dialog.Acknowledged != c.stays || ran != c.stays {
			t.Errorf("%s: open %v, ticked %v, ran %v", name, dialog.Open, dialog.Acknowledged, ran)
		}
	}
}

func TestAFailedTaskKeepsItsErrorButNotItsOldSubject(t *testing.T) {
	var gate Gate
	tries := 0
	gate.OpenTask(func() error { tries++; return locales.Text{"en": "no", "fr": "non"}.Err() })
	try := func(dialog RiskConfirmation) *RiskConfirmation {
		dialog.Locale.Lang = "fr"
		gate.Bind(&dialog).OnAcknowledge(true)
		gate.Confirm()
		return &dialog
	}
	try(RiskConfirmation{Title: "Delete 3?"})
	try(RiskConfirmation{Title: "Delete 3?", ConfirmLabel: "Try again"})
	if dialog := try(RiskConfirmation{Title: "Delete 1?"}); tries != 2 || !dialog.Open || !dialog.Disabled || dialog.Error != "non" || dialog.Title != "Delete 3?" {
		t.Errorf("%d tries, and the dialog is %+v", tries, dialog)
	}
}

func TestGateRunsAnActionOncePerTickOfItsOwnOpening(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		type call struct {
			opening int
			done    func(error)
		}
		var (
			gate               Gate
			opening, ranFor    int
			open, ticked, busy bool
			running            []call
		)
		t.Repeat(map[string]func(*rapid.T){
			"open": func(*rapid.T) {
				opening++
				mine := opening
				open, ticked, busy = true, false, false
				gate.OpenTask(func() error { ranFor = mine; return nil })
			},
			"tick": func(t *rapid.T) {
				on := rapid.Bool().Draw(t, "on")
				if gate.Acknowledge(on); open && !busy {
					ticked = on
				}
			},
			"cancel": func(*rapid.T) {
				gate.Cancel()
				open, ticked, busy = false, false, false
			},
			"confirm": func(t *rapid.T) {
				before, allowed := len(running), open && ticked && !busy
				gate.confirm(context.Background(), func(task func() error) job.Task {
					_ = task() // its result comes later
					return func(done func(error)) { running = append(running, call{ranFor, done}) }
				})
				if ran := len(running) > before; ran != allowed || ran && running[before].opening != opening {
					t.Fatalf("ran = %v, allowed = %v", ran, allowed)
				}
				busy = busy || allowed
			},
			"finish": func(t *rapid.T) {
				if len(running) == 0 {
					t.Skip()
				}
				oldest, failed := running[0], rapid.Bool().Draw(t, "failed")
				running = running[1:]
				oldest.done(map[bool]error{true: errors.New("no")}[failed])
				if open && oldest.opening == opening {
					open, ticked, busy = failed, false, false
				}
			},
			"": func(t *rapid.T) {
				if got, want := [...]bool{gate.Pending(), gate.Acknowledged(), gate.Busy()}, [...]bool{open, ticked, busy}; got != want {
					t.Fatalf("pending, acknowledged, busy = %v, want %v", got, want)
				}
			},
		})
	})
}
