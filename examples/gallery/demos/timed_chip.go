package demos

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/conversation"
)

// TimedChip starts with 90 seconds of Full access. Pick it
// again to extend it.
type TimedChip struct {
	app.Compo
	Locale locales.Locale

	ctx      app.Context
	value    preset.Name
	duration preset.Duration
	ends     time.Time
	revision int
}

var timed = preset.Builtin().WithDurations()

// OnMount implements app.Mounter.
func (d *TimedChip) OnMount(ctx app.Context) {
	d.ctx = ctx
	d.set(preset.FullAccess, "90s")
}

// Render implements app.Composer.
func (d *TimedChip) Render() app.UI {
	return &conversation.PermissionSelect{
		Presets:  timed,
		Value:    d.value,
		Duration: d.duration,
		Ends:     d.ends,
		Revision: d.revision,
		Locale:   d.Locale,
		Submit:   d.submit,
	}
}

func (d *TimedChip) submit(line string) error {
	roundTrip()
	name, duration, _ := timed.ParseCommand(line)
	d.ctx.Dispatch(func(app.Context) { d.set(name, duration) })
	return nil
}

func (d *TimedChip) set(name preset.Name, duration preset.Duration) {
	d.value, d.duration = name, duration
	d.ends = time.Now().Add(duration.Length())
	d.revision++
	if duration.Length() == 0 {
		return
	}
	revision := d.revision
	time.AfterFunc(duration.Length(), func() {
		d.ctx.Dispatch(func(app.Context) {
			if d.revision == revision {
				d.set(preset.ReadOnly, preset.UntilChanged)
			}
		})
	})
}
