package permission

import (
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

// Default is the preset for new sessions, as the backend has stored it.
type Default struct {
	// Value is empty until it has loaded.
	Value preset.Name
	// Revision changes whenever Value is written.
	Revision int
}

// row is SettingsRow's controller.
type row struct {
	// save makes the task that stores a value over a revision.
	save func(Default) job.Task

	presets preset.List
	stored  Default
	locked  bool

	gate       primitives.Gate
	confirming preset.Name
	saving     job.Job
}

// sync takes what the backend now says. An error stays on show through a change,
// since it may be the conflict that explains that change.
func (r *row) sync(presets preset.List, stored Default, locked bool) {
	if _, offered := presets.Find(r.confirming); locked || stored != r.stored || !offered {
		r.gate.Cancel()
	}
	r.presets, r.stored, r.locked = presets, stored, locked
}

func (r *row) pick(name preset.Name) {
	picked, offered := r.presets.Find(name)
	if !offered || r.locked || r.stored.Value == "" || r.stored.Value == name || r.saving.Busy() || r.gate.Pending() {
		return
	}
	r.saving.Reset()
	write := Default{Value: name, Revision: r.stored.Revision}
	save := func() { r.saving.Run(r.save(write), nil) }
	if picked.Gated() {
		r.confirming = name
		r.gate.Open(save)
	} else {
		save()
	}
}
