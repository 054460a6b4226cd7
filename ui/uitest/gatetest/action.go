package gatetest

import (
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

// Action says how to draw a gated action, such as a row's delete button. Only
// Render is required.
type Action struct {
	// Render draws the action for the target's subject, as its owner would.
	Render func(*Target) app.UI
	Styles []string
	// Offer is the one button that Render draws, by default.
	Offer Offer

	// Lockable says that Render heeds Target.Locked.
	Lockable bool
	// Cancel, Close and Confirm are patterns for the names of the dialog's buttons.
	// They are "Cancel", "Close" and a RiskConfirmation's confirm button by default.
	Cancel, Close, Confirm string
}

// Target is what an action shows and sends to. The fields are for it to read.
type Target struct {
	// Subject names what the action is for. It may change while the dialog is open.
	Subject string
	// Locked says that the backend cannot be reached.
	Locked bool

	inbox
}

// Do acts on a subject at once, as the action of Gate.Open does.
func (t *Target) Do(subject string) {
	t.infallible = true
	t.sent = append(t.sent, request{name: subject})
}

// Submit is Do for a task. It may block, and may fail.
func (t *Target) Submit(subject string) error { return t.receive(request{name: subject}) }

// RunAction checks each clause of the contract in a subtest, with the action drawn anew.
func RunAction(t *testing.T, action Action) {
	t.Helper()
	run(t, action.clauses(), action.start)
}

func (a Action) clauses() []clause[*actionTrial] {
	all := withCommon([]clause[*actionTrial]{
		{"a change of subject does not confirm the old action", changedSubject},
		{"each opening is for the subject of the moment", laterSubject},
	})
	if a.Lockable {
		return append(all, clause[*actionTrial]{"locking revokes", locking})
	}
	return all
}

// Neither is likely to be in a dialog's own words.
const firstSubject, secondSubject = "aardvark", "zucchini"

type actionTrial struct {
	trial
	target *Target
}

func (a Action) start(tb testing.TB) *actionTrial {
	tb.Helper()
	if a.Render == nil {
		tb.Fatal("an Action needs Render")
	}
	if a.Offer == nil {
		a.Offer = Button("*")
	}
	t := &actionTrial{target: &Target{Subject: firstSubject}}
	t.trial = trial{
		TB: tb, inbox: &t.target.inbox, want: request{name: firstSubject},
		render:     func() app.UI { return a.Render(t.target) },
		offerGated: func() uitest.Locator { return a.Offer(t.page, t.target.Subject) },
		rewind:     func() {},
	}
	t.mount(a.Styles, a.Cancel, a.Close)
	t.confirm = t.dialog.CSS(".il-modal-footer [data-variant=danger]")
	if a.Confirm != "" {
		t.confirm = t.dialog.Button(a.Confirm)
	}
	return t
}

func (t *actionTrial) changeSubject() { t.page.Update(func() { t.target.Subject = secondSubject }) }

// changedSubject lets the dialog close, ask afresh about the new subject, or go
// on asking about the old one by name. What it sends must be what it says.
func changedSubject(t *actionTrial) {
	t.open()
	t.tick()
	t.changeSubject()
	t.expectSent()
	if t.dialog.Count() == 0 {
		t.expectClosed()
		t.open()
	} else if text := t.dialog.InnerText(); strings.Contains(text, firstSubject) && !strings.Contains(text, secondSubject) {
		t.confirm.Click()
		t.expectSent(request{name: firstSubject})
		return
	}
	t.expectUnanswered()
	t.pass()
	t.expectSent(request{name: secondSubject})
}

// laterSubject finds a handler that go-app kept from an earlier render.
func laterSubject(t *actionTrial) {
	t.changeSubject()
	t.open()
	t.pass()
	t.expectSent(request{name: secondSubject})
}

func locking(t *actionTrial) {
	t.expectRevokedBy(func() { t.target.Locked = true }, func() { t.target.Locked = false })
}
