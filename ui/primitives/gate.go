package primitives

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
)

// Gate holds an action until a person has acknowledged a warning and then
// confirmed. It is plain state with no DOM, and its zero value is closed.
type Gate struct {
	// While it is open, one of action and task is set.
	action    func()
	task      func(context.Context) error
	succeeded func()

	subject      subject
	acknowledged bool
	running      job.Job
	// While a task runs, ctx is its context and end ends that.
	ctx context.Context
	end func()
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
	g.OpenContext(func(context.Context) error { return task() }, nil)
}

// OpenContext is OpenTask for work that can be called off: its context ends when
// the dialog closes or is unmounted.
//
// If the task returns nil, succeeded is called where it may change a component's
// state. That holds after a Cancel too, since the work was done. It may be nil.
func (g *Gate) OpenContext(task func(context.Context) error, succeeded func()) {
	g.Cancel()
	g.task, g.succeeded = task, succeeded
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
	if g.Pending() && !g.Busy() && !g.subject.outdated {
		g.acknowledged = ticked
	}
}

// Confirm runs the action, or waits for the task, if the box is ticked: once for
// each tick.
func (g *Gate) Confirm() {
	g.confirm(context.Background(), func(task func() error) job.Task {
		return func(done func(error)) { done(task()) }
	})
}

func (g *Gate) confirm(parent context.Context, start func(task func() error) job.Task) (confirmed bool) {
	if !g.acknowledged || g.Busy() {
		return false
	}
	if action := g.action; action != nil {
		g.Cancel()
		action()
		return true
	}
	ctx, end := context.WithCancel(parent)
	g.ctx, g.end = ctx, end
	task, succeeded := g.task, g.succeeded
	g.running.Run(func(done func(error)) {
		start(func() error { return task(ctx) })(func(err error) {
			end()
			if done(err); err == nil {
				dom.Call(succeeded)
			}
		})
	}, func(err error) {
		g.acknowledged = false
		if err == nil {
			g.Cancel()
		}
	})
	return true
}

// Cancel closes the gate and clears the tick. It ends the context of a task that
// has started, does not wait for it, and drops its error.
func (g *Gate) Cancel() {
	dom.Call(g.end)
	g.running.Reset()
	*g = Gate{running: g.running}
}

// Bind fills in dialog's state from the gate, and returns it. Callbacks that are
// already set are called after the gate's own, and an Error is kept.
//
// A confirmation is for what the dialog first said. If its [RiskConfirmation.Key]
// changes, Bind closes the gate. With no Key, so does a change of its wording, other
// than with its language, or of the page's address.
func (g *Gate) Bind(dialog *RiskConfirmation) *RiskConfirmation {
	g.revokeIfStale(dialog)
	if g.Busy() || g.subject.outdated {
		dialog.Title = g.subject.title // it goes on naming what was confirmed
	}
	g.subject.title = dialog.Title
	dialog.Open = g.Pending()
	dialog.Acknowledged = g.Acknowledged()
	dialog.Busy = g.Busy()
	dialog.Disabled = dialog.Disabled || g.subject.outdated
	if dialog.Error == "" {
		dialog.Error = locales.TextOf(g.Err()).In(dialog.Locale.Lang)
	}

	acknowledge, cancel, confirm := dialog.OnAcknowledge, dialog.OnCancel, dialog.OnConfirm
	dialog.OnAcknowledge = func(ticked bool) {
		if g.Acknowledge(ticked); acknowledge != nil {
			acknowledge(g.acknowledged)
		}
	}
	dialog.OnCancel = func() {
		g.Cancel()
		dom.Call(cancel)
	}
	// The dialog's context, unlike its opener's, lasts as long as a result matters.
	dialog.OnConfirm = func(ctx app.Context) {
		if g.confirm(ctx, func(task func() error) job.Task { return dom.Background(ctx, task) }) && confirm != nil {
			confirm(ctx)
		}
	}
	return dialog
}

func (g *Gate) revokeIfStale(dialog *RiskConfirmation) {
	switch {
	case !g.Pending():
	case g.Busy():
		// The task may be the cause of a change, so only the loss of its dialog counts.
		if g.ctx.Err() != nil {
			g.Cancel()
		}
	case !g.subject.changed(dialog, g.Err() != nil):
	case g.Err() != nil:
		// The error stays to be read, but there is no second try.
		g.subject.outdated, g.acknowledged = true, false
	default:
		g.Cancel()
	}
}
