//go:build js

package gatetest

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// deleter drives a RiskConfirmation with no Gate. It is sound, and goes on asking
// about the subject that it was opened for, until it is given a Fault.
type deleter struct {
	app.Compo
	Target         *Target
	Subject, Fault string
	Locked         bool

	asked  string
	ticked bool
}

func (d *deleter) OnUpdate(app.Context) {
	if d.Locked && d.Fault != "ignores the lock" {
		d.cancel()
	}
	if d.Fault == "clears only the tick" && d.asked != d.Subject {
		d.ticked = false
	}
}

func (d *deleter) cancel() { d.asked, d.ticked = "", false }

func (d *deleter) confirm(app.Context) {
	subject := dom.Either(d.Fault == "acts on the new subject", d.Subject, d.asked)
	d.cancel()
	if d.Fault == "hides its failure" {
		go func() { _ = d.Target.Submit(subject) }()
		return
	}
	d.Target.Do(subject)
}

func (d *deleter) Render() app.UI {
	rendered := d.Subject
	retitled := d.Fault == "follows the subject" || d.Fault == "clears only the tick"
	return app.Div().Body(
		app.Button().Text("Details"),
		app.Button().Text("Delete").OnClick(func(app.Context, app.Event) {
			d.asked = dom.Either(d.Fault == "keeps its first handler", rendered, d.Subject)
			if d.Fault == "acts as it asks" {
				d.Target.Do(d.asked)
			}
		}),
		&primitives.RiskConfirmation{
			Title: "Delete " + dom.Either(retitled, d.Subject, d.asked) + "?", Description: "It is risky.", AcknowledgeLabel: "I know", ConfirmLabel: "Delete it",
			Open: d.asked != "", Acknowledged: d.ticked,
			OnAcknowledge: func(ticked bool) { d.ticked = ticked }, OnCancel: d.cancel, OnConfirm: d.confirm,
		},
	)
}

func actionWith(fault string) Action {
	return Action{
		Styles: []string{primitives.Styles.CSS}, Offer: Button("Delete"), Confirm: "Delete it", Lockable: true,
		Render: func(t *Target) app.UI { return &deleter{Target: t, Subject: t.Subject, Locked: t.Locked, Fault: fault} },
	}
}

const subjectClause = "a change of subject does not confirm the old action"

var brokenActions = []struct{ fault, clause string }{
	{"follows the subject", subjectClause},
	{"clears only the tick", subjectClause},
	{"acts on the new subject", subjectClause},
	{"keeps its first handler", "each opening is for the subject of the moment"},
	{"ignores the lock", "locking revokes"},
	{"acts as it asks", "tick and confirm sends once"},
	{"hides its failure", "a failure asks afresh"},
}

func TestBrokenActionsFail(t *testing.T) {
	for i, test := range brokenActions {
		sweep.Run(t, test.fault, i%3 == 0, func(t *testing.T) {
			action := actionWith(test.fault)
			expectFailure(t, find(action.clauses(), test.clause), action.start)
		})
	}
}

func TestTheSameActionPassesWithoutItsFault(t *testing.T) {
	action := actionWith("")
	var clauses []clause[*actionTrial]
	for i, test := range brokenActions {
		if i == 0 || test.clause != brokenActions[i-1].clause {
			clauses = append(clauses, find(action.clauses(), test.clause))
		}
	}
	run(t, clauses, action.start)
}
