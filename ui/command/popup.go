package command

import (
	"slices"

	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// Outcome is why a popup closed.
type Outcome int

const (
	// Selected means that the option was carried out, or was already in force.
	Selected Outcome = iota
	// Dismissed means Escape, or cancelling a typed option's confirmation.
	Dismissed
	// Abandoned means a press or typing elsewhere.
	Abandoned
	// Revoked means that the popup was locked, or its options went out of date.
	Revoked
)

// source is where a popup's options come from, and where its pick goes.
type source struct {
	load   func(done func([]SelectOption, error))
	submit func(SelectOption) job.Task
	closed func(Outcome)
}

// popup is the controller of one opening of a PopupSelectView.
type popup struct {
	source
	open bool
	// argument is what was typed after the command. With one there is no list.
	argument string
	lang     string

	loading job.Job
	options []SelectOption
	filter
	highlight int // an index into matches
	// unresolved is set when argument names no one option.
	unresolved bool

	gate primitives.Gate
	// confirming is the wording of the gate, while that is pending.
	confirming Confirmation
	submitting job.Job
	// outdated is set when the options changed while a submit was under way.
	outdated bool
}

func (p *popup) start(from source, argument, lang string) {
	p.source, p.open, p.argument, p.lang = from, true, argument, lang
	p.reload()
}

func (p *popup) reload() {
	if !p.open {
		return
	}
	p.setOptions(nil)
	var loaded []SelectOption
	p.loading.Run(func(done func(error)) {
		p.load(func(options []SelectOption, err error) {
			loaded = options
			done(err)
		})
	}, func(err error) {
		if err != nil {
			return
		}
		p.setOptions(loaded)
		if p.argument != "" && p.submitting.Err() == nil {
			i, ok := resolve(loaded, p.argument)
			if p.unresolved = !ok; ok {
				p.pick(i)
			}
		}
	})
}

func (p *popup) setOptions(options []SelectOption) {
	p.options = options
	p.index(options, p.lang)
	p.highlight = 0
	if p.query == "" {
		p.highlight = max(slices.IndexFunc(options, func(o SelectOption) bool { return o.Current }), 0)
	}
}

func (p *popup) setLang(lang string) {
	if lang != p.lang {
		p.lang = lang
		p.index(p.options, lang)
		p.highlight = max(min(p.highlight, len(p.matches)-1), 0)
	}
}

func (p *popup) setQuery(typed string) {
	p.search(typed)
	p.highlight = 0
}

// move takes the highlight a step up or down, round the ends.
func (p *popup) move(step int) {
	if n := len(p.matches); n > 0 {
		p.highlight = (p.highlight + step + n) % n
	}
}

func (p *popup) pickHighlighted() {
	if p.highlight < len(p.matches) {
		p.pick(p.matches[p.highlight])
	}
}

// pick takes an index into the options, which no filtering can shift.
func (p *popup) pick(i int) {
	if !p.open || i < 0 || i >= len(p.options) || p.submitting.Busy() || p.gate.Pending() {
		return
	}
	option := p.options[i]
	p.submitting.Reset()
	send := func() { p.submitting.Run(p.submit(option), p.submitted) }
	switch {
	case option.Current:
		p.close(Selected)
	case option.Confirmation != nil:
		p.confirming = *option.Confirmation
		p.gate.Open(send)
	default:
		send()
	}
}

func (p *popup) submitted(err error) {
	if err == nil {
		p.close(Selected)
	} else if p.outdated {
		p.outdated = false
		p.reload()
	}
}

// cancel leaves the gate, for the list if there is one.
func (p *popup) cancel() {
	if !p.gate.Pending() {
		return
	}
	p.gate.Cancel()
	if p.argument != "" {
		p.close(Dismissed)
	}
}

// leave says that the user has turned to something else. A typed pick that is
// under way is left to finish, so that its failure is not missed.
func (p *popup) leave() {
	if p.argument == "" || !p.loading.Busy() && !p.submitting.Busy() {
		p.close(Abandoned)
	}
}

// outdate says that what the options describe has changed. A submit under way
// may be the cause, so that is left to finish.
func (p *popup) outdate() {
	if p.submitting.Busy() {
		p.outdated = true
	} else {
		p.close(Revoked)
	}
}

func (p *popup) close(why Outcome) {
	if !p.open {
		return
	}
	p.open = false
	p.gate.Cancel()
	p.loading.Reset()
	p.submitting.Reset()
	p.closed(why)
}
