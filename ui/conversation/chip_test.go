package conversation

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
)

// Every event is checked against a model of what it alone may send.
func TestChipSendsAGatedPresetOnlyFromItsAcknowledgedOpening(t *testing.T) {
	presets := preset.List{{Name: "safe"}, {Name: "safer"}, {Name: preset.FullAccess}, {Name: "root", Dangerous: true}}
	names := rapid.SampledFrom([]preset.Name{"safe", "safer", preset.FullAccess, preset.FullAccess, "root", "unknown", ""})
	seeded.Check(t, func(t *rapid.T) {
		var (
			c            *Chip
			in           = ChipInputs{Presets: presets, Value: "safe"}
			sent, want   []string
			late         []func(error)
			asking       preset.Name
			ticked, busy bool
		)
		revoke := func() { asking, ticked = "", false }
		switchSession := func(*rapid.T) {
			mounted := &Chip{}
			mounted.Submit = func(line string) job.Task {
				return func(done func(error)) {
					sent = append(sent, line)
					late = append(late, func(err error) { done(err); busy = busy && c != mounted })
				}
			}
			c, busy = mounted, false
			c.Sync(in)
			revoke()
		}
		switchSession(t)
		t.Repeat(map[string]func(*rapid.T){
			"switch session": switchSession,
			"pick": func(t *rapid.T) {
				name := names.Draw(t, "name")
				c.Pick(name)
				if _, offered := presets.Find(name); !offered || in.Locked || in.Value == "" || name == in.Value || busy || asking != "" {
					return
				}
				if name == preset.FullAccess || name == "root" {
					asking = name
				} else {
					want, busy = append(want, "/permission "+string(name)), true
				}
			},
			"tick":   func(*rapid.T) { c.Gate().Acknowledge(true); ticked = asking != "" },
			"untick": func(*rapid.T) { c.Gate().Acknowledge(false); ticked = false },
			"cancel": func(*rapid.T) { c.Gate().Cancel(); revoke() },
			"confirm": func(*rapid.T) {
				if c.Gate().Confirm(); ticked {
					want, busy = append(want, "/permission "+string(asking)), true
					revoke()
				}
			},
			"push": func(t *rapid.T) {
				was := in
				switch rapid.IntRange(0, 5).Draw(t, "what") {
				case 0:
					in.Locked = true
				case 1:
					in.Value = names.Draw(t, "value")
				case 2:
					in.Revision++
				default:
					in.Locked = false
				}
				if c.Sync(in); in.Locked || in.Value != was.Value || in.Revision != was.Revision {
					revoke()
				}
			},
			"answer": func(t *rapid.T) {
				if len(late) > 0 {
					late[0](rapid.SampledFrom([]error{nil, errors.New("no")}).Draw(t, "err"))
					late = late[1:]
				}
			},
			"": func(t *rapid.T) {
				if !slices.Equal(sent, want) {
					t.Fatalf("sent %q, want %q", sent, want)
				}
				if c.Gate().Pending() != (asking != "") || c.Gate().Acknowledged() != ticked || c.Busy() != busy {
					t.Fatalf("chip = %+v; want asking %q, ticked %v, busy %v", c, asking, ticked, busy)
				}
			},
		})
	})
}
