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

// RowInputs is what the backend says about the default. Each field means what it
// does in [SettingsRow].
type RowInputs struct {
	Presets preset.List
	Stored  Default
	Locked  bool
}

// Row is [SettingsRow]'s controller. It has no DOM, and takes no pick before its
// first Sync.
type Row struct {
	// Save makes the task that stores a Value over the Revision that it was based on.
	Save func(Default) job.Task

	inputs RowInputs
	picker primitives.Picker[Default, preset.Name]
}

// Sync takes new inputs. A confirmation does not survive a lock, a new Stored, or
// its preset leaving the list. Err does, since a conflict may explain the change.
func (r *Row) Sync(in RowInputs) {
	r.inputs = in
	r.picker.Sync(in.Stored, in.Locked || in.Stored.Value == "")
	if _, offered := in.Presets.Find(r.Confirming()); !offered {
		r.Gate().Cancel()
	}
}

// Pick saves a safe preset, and opens the gate for a gated one. It ignores the
// stored preset, and any that is not on offer.
func (r *Row) Pick(name preset.Name) {
	if picked, offered := r.inputs.Presets.Find(name); offered && name != r.inputs.Stored.Value {
		r.picker.Pick(name, picked.Gated(), r.send, nil)
	}
}

func (r *Row) send(name preset.Name) job.Task {
	return r.Save(Default{Value: name, Revision: r.inputs.Stored.Revision})
}

// Gate returns the gate at which a gated pick waits, to bind or to answer.
func (r *Row) Gate() *primitives.Gate { return r.picker.Gate() }

// Confirming returns the preset that the gate is, or was last, opened for.
func (r *Row) Confirming() preset.Name { return r.picker.Confirming() }

// Busy reports whether a pick is being saved.
func (r *Row) Busy() bool { return r.picker.Busy() }

// Err returns why the last pick was not saved.
func (r *Row) Err() error { return r.picker.Err() }
