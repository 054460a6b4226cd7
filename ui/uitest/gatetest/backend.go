package gatetest

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
)

// Backend is what a picker shows and sends to. The fields are for it to read.
type Backend struct {
	Presets preset.List
	// Value is the preset in force. Revision rises whenever it is written.
	Value    preset.Name
	Revision int
	// Duration is what Value was given for, if the picker is Timed.
	Duration preset.Duration
	// Session is what Value belongs to.
	Session string
	// Locked says that the backend cannot be reached.
	Locked bool

	inbox
}

// Submit asks for a preset. It may block, so call it on a goroutine of its own.
func (b *Backend) Submit(name preset.Name) error { return b.SubmitFor(name, preset.UntilChanged) }

// SubmitFor is Submit with a duration.
func (b *Backend) SubmitFor(name preset.Name, duration preset.Duration) error {
	if err := b.receive(choice(name, duration)); err != nil {
		return err
	}
	b.ctx.Dispatch(func(app.Context) {
		b.set(name)
		b.Duration = duration
	})
	return nil
}

// Command is SubmitFor for the line "/permission <machine name>", with any duration.
func (b *Backend) Command(line string) error {
	name, duration, _ := b.Presets.ParseCommand(line)
	return b.SubmitFor(name, duration)
}

func (b *Backend) set(name preset.Name) {
	b.Value, b.Duration = name, preset.UntilChanged
	b.Revision++
}
