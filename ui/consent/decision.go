package consent

import "github.com/interlock/interlock/ui/primitives"

// Answer is the user's answer to one Prompt.
type Answer struct {
	Allow bool
	// Acknowledged says that the warning's box was ticked.
	Acknowledged bool
}

// decision is Prompt's controller: it gives one answer, once.
type decision struct {
	answer   func(Answer)
	gate     primitives.Gate // pending for a gated question
	answered bool
}

func (d *decision) start(gated bool, answer func(Answer)) {
	d.answer = answer
	if gated {
		d.gate.Open(func() { d.settle(Answer{Allow: true, Acknowledged: true}) })
	}
}

func (d *decision) canAllow() bool { return !d.gate.Pending() || d.gate.Acknowledged() }

func (d *decision) allow() {
	if d.gate.Pending() {
		d.gate.Confirm()
	} else {
		d.settle(Answer{Allow: true})
	}
}

func (d *decision) deny() { d.settle(Answer{}) }

func (d *decision) settle(answer Answer) {
	if !d.answered {
		d.answered = true
		d.answer(answer)
	}
}
