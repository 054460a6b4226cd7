package command

import (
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

// PopupInputs is what a popup's owner says, and may change while it is open.
type PopupInputs struct {
	// Locked revokes the popup, and so does a change of Revision, which stands
	// for whatever the options describe.
	Locked   bool
	Revision string
	// Lang is the language in which details are searched.
	Lang string
}

// Popup is [PopupSelectView]'s controller. It has no DOM, and starts closed.
type Popup struct {
	// Load fetches the options. Like a job.Task, it calls done on the goroutine
	// that started it.
	Load func(done func([]SelectOption, error))
	// Submit makes the task that carries an option out.
	Submit func(SelectOption) job.Task
	// OnClose, if set, is called once for each opening.
	OnClose func(Outcome)

	open     bool
	argument string
	loading  job.Job
	list     optionList
	// unresolved is set when argument names no one option.
	unresolved bool
	// invalid is why the parameter in argument was refused.
	invalid error

	picker primitives.Picker[string, SelectOption]
	// outdated is set when the options changed while a submit was under way.
	outdated bool
}

// Open loads the options, in place of any earlier opening. An argument is what
// was typed after the command: the option that it names is picked.
func (p *Popup) Open(argument string, in PopupInputs) {
	p.Close(Revoked)
	p.open, p.argument, p.list, p.outdated = true, argument, optionList{}, false
	p.picker.Sync(in.Revision, in.Locked) // so that the first revision is no change
	p.Sync(in)
	p.Reload()
}

// Sync takes new inputs. A submit under way may be the cause of a new Revision,
// so it is left to finish.
func (p *Popup) Sync(in PopupInputs) {
	if !p.open {
		return
	}
	p.list.setLang(in.Lang)
	switch changed := p.picker.Sync(in.Revision, in.Locked); {
	case in.Locked, changed && !p.Busy():
		p.Close(Revoked)
	case changed:
		p.outdated = true
	}
}

// Reload loads the options again, and revokes a confirmation of an old one.
func (p *Popup) Reload() {
	if !p.open {
		return
	}
	p.Gate().Cancel()
	p.list.setOptions(nil)
	p.unresolved, p.invalid = false, nil
	var loaded []SelectOption
	p.loading.Run(func(done func(error)) {
		p.Load(func(options []SelectOption, err error) {
			loaded = options
			done(err)
		})
	}, func(err error) {
		if err != nil {
			return
		}
		p.list.setOptions(loaded)
		if p.argument != "" && p.Err() == nil {
			p.pickTyped()
		}
	})
}

func (p *Popup) pickTyped() {
	options := p.list.options
	if i, ok := resolve(options, p.argument); ok {
		p.Pick(i)
		return
	}
	i, typed, ok := resolveWithParameter(options, p.argument)
	if p.unresolved = !ok; !ok {
		return
	}
	option := options[i]
	if option.Parameter, p.invalid = option.ParseParameter(typed); p.invalid == nil {
		option.Repeatable = option.Repeatable || option.Parameter != options[i].Parameter
		p.pick(option)
	}
}

// Pick submits an option, or opens the gate for one with a Confirmation. It
// takes an index into [List.Options], which no search can shift.
func (p *Popup) Pick(i int) {
	if p.open && i >= 0 && i < len(p.list.options) {
		p.pick(p.list.options[i])
	}
}

func (p *Popup) pick(option SelectOption) {
	if !option.Current || option.Repeatable {
		p.picker.Pick(option, option.Confirmation != nil, p.Submit, p.submitted)
	} else if p.picker.Ready() {
		p.Close(Selected)
	}
}

func (p *Popup) submitted(err error) {
	if err == nil {
		p.Close(Selected)
	} else if p.outdated {
		p.outdated = false
		p.Reload()
	}
}

// Gate returns the gate at which a gated pick waits, to bind or to answer.
// Dismiss it through [Popup.Cancel].
func (p *Popup) Gate() *primitives.Gate { return p.picker.Gate() }

// Confirming returns the option that the gate is, or was last, opened for.
func (p *Popup) Confirming() SelectOption { return p.picker.Confirming() }

// SetParameter changes that of the option at the gate, and clears the tick.
func (p *Popup) SetParameter(parameter string) {
	option := p.Confirming()
	option.Parameter = parameter
	p.picker.Amend(option)
}

// Busy reports whether a picked option is being carried out.
func (p *Popup) Busy() bool { return p.picker.Busy() }

// Err returns why the last pick failed.
func (p *Popup) Err() error { return p.picker.Err() }

// Cancel leaves the gate for the list. A typed pick has none, so it closes.
func (p *Popup) Cancel() {
	if !p.Gate().Pending() {
		return
	}
	p.Gate().Cancel()
	if p.argument != "" {
		p.Close(Dismissed)
	}
}

// Leave says that the user has turned to something else. A typed pick that is
// under way is left to finish, so that its failure is not missed.
func (p *Popup) Leave() {
	if p.argument == "" || !p.loading.Busy() && !p.Busy() {
		p.Close(Abandoned)
	}
}

// Close ends the opening, revokes its confirmation and drops its late results.
func (p *Popup) Close(why Outcome) {
	if !p.open {
		return
	}
	p.open = false
	p.picker.Reset()
	p.loading.Reset()
	if p.OnClose != nil {
		p.OnClose(why)
	}
}
