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
	Revision int
	Locked   bool
}

// Chip is [PermissionSelect]'s controller, for one session. It has no DOM, and
// takes no pick before its first Sync.
type Chip struct {
	// Submit makes the task that sends "/permission <machine name>".
	Submit func(line string) job.Task

	inputs ChipInputs
	picker primitives.Picker[inForce, preset.Name]
}

// inForce is what a confirmation is for.
type inForce struct {
	value    preset.Name
	revision int
}

// Sync takes new inputs. A confirmation does not survive a lock, a new Value or
// Revision, or its preset leaving the list.
func (c *Chip) Sync(in ChipInputs) {
	c.inputs = in
	changed := c.picker.Sync(inForce{in.Value, in.Revision}, in.Locked || in.Value == "")
	if changed && !c.Busy() {
		c.picker.Reset() // the error was about another state
	}
	if _, offered := in.Presets.Find(c.Confirming()); !offered {
		c.Gate().Cancel()
	}
}

// Pick submits a safe preset, and opens the gate for a gated one. It ignores the
// preset in force, and any that is not on offer.
func (c *Chip) Pick(name preset.Name) {
	if picked, offered := c.inputs.Presets.Find(name); offered && name != c.inputs.Value {
		c.picker.Pick(name, picked.Gated(), c.send, nil)
	}
}

func (c *Chip) send(name preset.Name) job.Task { return c.Submit(name.Command()) }

// Gate returns the gate at which a gated pick waits, to bind or to answer.
func (c *Chip) Gate() *primitives.Gate { return c.picker.Gate() }

// Confirming returns the preset that the gate is, or was last, opened for.
func (c *Chip) Confirming() preset.Name { return c.picker.Confirming() }

// Busy reports whether the backend has yet to answer a pick.
func (c *Chip) Busy() bool { return c.picker.Busy() }

// Err returns why the last pick failed.
func (c *Chip) Err() error { return c.picker.Err() }
