package conversation

import (
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// chipInputs is what the backend says about one session.
type chipInputs struct {
	presets  preset.List
	value    preset.Name
	revision int
	locked   bool
}

// chip is PermissionSelect's controller.
type chip struct {
	// submit makes the task that sends a command line.
	submit func(line string) job.Task

	chipInputs
	gate       primitives.Gate
	confirming preset.Name
	sending    job.Job
}

// sync takes new inputs. A confirmation is for the state it was opened in, so it
// does not survive a change of that state.
func (c *chip) sync(in chipInputs) {
	changed := in.value != c.value || in.revision != c.revision
	c.chipInputs = in
	if _, offered := in.presets.Find(c.confirming); changed || !offered || !c.usable() {
		c.gate.Cancel()
	}
	if changed && !c.sending.Busy() {
		c.sending.Reset()
	}
}

func (c *chip) usable() bool { return !c.locked && c.value != "" }

func (c *chip) pick(name preset.Name) {
	picked, offered := c.presets.Find(name)
	if !offered || name == c.value || !c.usable() || c.sending.Busy() || c.gate.Pending() {
		return
	}
	c.sending.Reset()
	send := func() { c.sending.Run(c.submit(name.Command()), nil) }
	if !picked.Gated() {
		send()
		return
	}
	c.confirming = name
	c.gate.Open(send)
}
