package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
)

// Gate holds an action until a person has acknowledged a warning and then
// confirmed. It is plain state with no DOM, and its zero value is closed.
type Gate struct {
	// While it is open, one of these is set.
	action func()
	task   func() error

	acknowledged bool
	running      job.Job
}

// Open asks for a confirmation, unacknowledged, in place of any earlier one.
// Confirm closes the gate and then runs action.
func (g *Gate) Open(action func()) {
	g.Cancel()
	g.action = action
}

// OpenTask is Open for work that blocks, which the dialog from Bind runs on a
// goroutine of its own. The gate stays open and Busy meanwhile. If the task
// fails the gate stays open with Err, and asks afresh.
func (g *Gate) OpenTask(task func() error) {
	g.Cancel()
	g.task = task
}

// Pending reports whether the gate is open.
func (g *Gate) Pending() bool { return g.action != nil || g.task != nil }

// Acknowledged reports whether the box has been ticked in this opening.
func (g *Gate) Acknowledged() bool { return g.acknowledged }

// Busy reports whether the confirmed task is running.
func (g *Gate) Busy() bool { return g.running.Busy() }

// Err returns why the task last failed, in this opening.
func (g *Gate) Err() error { return g.running.Err() }

// Acknowledge ticks or clears the box. It does nothing while closed or Busy.
func (g *Gate) Acknowledge(ticked bool) {
	if g.Pending() && !g.Busy() {
		g.acknowledged = ticked
	}
}

// Confirm runs the action, or waits for the task, if the box is ticked: once for
// each tick.
func (g *Gate) Confirm() {
	g.confirm(func(task func() error) job.Task {
		return func(done func(error)) { done(task()) }
	})
}

func (g *Gate) confirm(start func(task func() error) job.Task) {
	if !g.acknowledged || g.Busy() {
		return
	}
	if action := g.action; action != nil {
		g.Cancel()
		action()
		return
	}
	g.running.Run(start(g.task), func(err error) {
		g.acknowledged = false
		if err == nil {
			g.Cancel()
		}
	})
}

// Cancel closes the gate and clears the tick. A task that has started runs on,
// and its result is dropped.
func (g *Gate) Cancel() {
	g.action, g.task, g.acknowledged = nil, nil, false
	g.running.Reset()
}

// Bind fills in dialog's state and callbacks from the gate, and returns it. An
// Error that is already set, such as a translation of Err, is kept.
func (g *Gate) Bind(dialog *RiskConfirmation) *RiskConfirmation {
	dialog.Open = g.Pending()
	dialog.Acknowledged = g.Acknowledged()
	dialog.Busy = g.Busy()
	if err := g.Err(); err != nil && dialog.Error == "" {
		dialog.Error = err.Error()
	}
	dialog.OnAcknowledge = g.Acknowledge
	dialog.OnCancel = g.Cancel
	// The dialog's context, unlike its opener's, lasts as long as a result matters.
	dialog.OnConfirm = func(ctx app.Context) {
		g.confirm(func(task func() error) job.Task { return dom.Background(ctx, task) })
	}
	return dialog
}
