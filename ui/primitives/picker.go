package primitives

import "github.com/interlock/interlock/ui/job"

// Picker is the rule that every picker follows: a safe pick is sent at once, a
// gated one waits for the gate, and only one is under way at a time. A
// confirmation is for the Subject that it was opened on, such as a value and its
// revision, so a change of that revokes it, as a lock does.
//
// It is plain state with no DOM, and its zero value is ready.
type Picker[Subject comparable, Choice any] struct {
	subject Subject
	locked  bool

	gate       Gate
	confirming Choice
	sending    job.Job
}

// Sync takes the present state, and reports whether the subject has changed.
// A send that has started runs on, since it may be the cause.
func (p *Picker[Subject, Choice]) Sync(subject Subject, locked bool) (changed bool) {
	changed = subject != p.subject
	p.subject, p.locked = subject, locked
	if changed || locked {
		p.gate.Cancel()
	}
	return changed
}

// Ready reports whether a pick would be taken.
func (p *Picker[Subject, Choice]) Ready() bool {
	return !p.locked && !p.gate.Pending() && !p.sending.Busy()
}

// Pick runs send's task for choice: now, or if gated, once it is confirmed. The
// result goes to then, which may be nil. Unless Ready, Pick does nothing.
func (p *Picker[Subject, Choice]) Pick(choice Choice, gated bool, send func(Choice) job.Task, then func(error)) {
	if !p.Ready() {
		return
	}
	p.sending.Reset()
	start := func(choice Choice) { p.sending.Run(send(choice), then) }
	if !gated {
		start(choice)
		return
	}
	p.confirming = choice
	p.gate.Open(func() { start(p.confirming) })
	p.gate.subject.synced = true
}

// Amend replaces the choice that waits at the gate, and clears the tick, which was
// for the old one. It does nothing while the gate is closed.
func (p *Picker[Subject, Choice]) Amend(choice Choice) {
	if p.gate.Pending() {
		p.confirming = choice
		p.gate.Acknowledge(false)
	}
}

// Gate returns the gate at which a gated pick waits, to bind or to answer.
func (p *Picker[Subject, Choice]) Gate() *Gate { return &p.gate }

// Confirming returns the choice that the gate is, or was last, opened for.
func (p *Picker[Subject, Choice]) Confirming() Choice { return p.confirming }

// Busy reports whether a pick has been sent and not yet answered.
func (p *Picker[Subject, Choice]) Busy() bool { return p.sending.Busy() }

// Err returns why the last pick failed.
func (p *Picker[Subject, Choice]) Err() error { return p.sending.Err() }

// Reset forgets the last pick: its confirmation, its error and any late result.
func (p *Picker[Subject, Choice]) Reset() {
	p.gate.Cancel()
	p.sending.Reset()
}
