package conversation

import (
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// ChipInputs is what the backend says about one session. Each field means what
// it does in [PermissionSelect].
type ChipInputs struct {
	Presets  preset.List
	Value    preset.Name
	Duration preset.Duration
	Revision int
	Locked   bool
}

// Chip is [PermissionSelect]'s controller, for one session. It has no DOM, and
// takes no pick before its first Sync.
type Chip struct {
	// Submit makes the task that sends "/permission <machine name>", and any duration.
	Submit func(line string) job.Task

	inputs ChipInputs
	picker primitives.Picker[inForce, choice]
}

type choice struct {
	name     preset.Name
	duration preset.Duration
}

// inForce is what a confirmation is for.
type inForce struct {
	choice
	revision int
}

// Sync takes new inputs. A confirmation does not survive a lock, a new Value,
// Duration or Revision, or its choice no longer being offered.
func (c *Chip) Sync(in ChipInputs) {
	c.inputs = in
	changed := c.picker.Sync(inForce{choice{in.Value, in.Duration}, in.Revision}, in.Locked || in.Value == "")
	if changed && !c.Busy() {
		c.picker.Reset() // the error was about another state
	}
	if _, offered := in.Presets.Find(c.Confirming()); !offered || c.Duration() != preset.UntilChanged && !c.OffersDuration() {
		c.Gate().Cancel()
	}
}

// Pick submits a safe preset, and opens the gate for a gated one. It ignores any
// that is not on offer, and the preset in force unless that is timed.
func (c *Chip) Pick(name preset.Name) {
	if picked, offered := c.inputs.Presets.Find(name); offered && (name != c.inputs.Value || c.inputs.Duration != preset.UntilChanged) {
		c.picker.Pick(choice{name: name}, picked.Gated(), c.send, nil)
	}
}

func (c *Chip) send(picked choice) job.Task { return c.Submit(picked.name.CommandFor(picked.duration)) }

// OffersDuration reports whether the preset that is being confirmed takes one.
func (c *Chip) OffersDuration() bool {
	confirming, _ := c.inputs.Presets.Find(c.Confirming())
	return confirming.TakesDuration()
}

// Duration returns what the gate would confirm. Each opening starts at UntilChanged.
func (c *Chip) Duration() preset.Duration { return c.picker.Confirming().duration }

// SetDuration changes that, where one is offered, and clears the tick.
func (c *Chip) SetDuration(d preset.Duration) {
	if c.OffersDuration() {
		c.picker.Amend(choice{c.Confirming(), d})
	}
}

// Gate returns the gate at which a gated pick waits, to bind or to answer.
func (c *Chip) Gate() *primitives.Gate { return c.picker.Gate() }

// Confirming returns the preset that the gate is, or was last, opened for.
func (c *Chip) Confirming() preset.Name { return c.picker.Confirming().name }

// Busy reports whether the backend has yet to answer a pick.
func (c *Chip) Busy() bool { return c.picker.Busy() }

// Err returns why the last pick failed.
func (c *Chip) Err() error { return c.picker.Err() }
