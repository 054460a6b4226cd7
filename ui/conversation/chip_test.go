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
			c            *chip
			in           = chipInputs{presets: presets, value: "safe"}
			sent, want   []string
			late         []func(error)
			asking       preset.Name
			ticked, busy bool
		)
		revoke := func() { asking, ticked = "", false }
		switchSession := func(*rapid.T) {
			mounted := &chip{}
			mounted.submit = func(line string) job.Task {
				return func(done func(error)) {
					sent = append(sent, line)
					late = append(late, func(err error) { done(err); busy = busy && c != mounted })
				}
			}
			c, busy = mounted, false
			c.sync(in)
			revoke()
		}
		switchSession(t)
		t.Repeat(map[string]func(*rapid.T){
			"switch session": switchSession,
			"pick": func(t *rapid.T) {
				name := names.Draw(t, "name")
				c.pick(name)
				if _, offered := presets.Find(name); !offered || in.locked || in.value == "" || name == in.value || busy || asking != "" {
					return
				}
				if name == preset.FullAccess || name == "root" {
					asking = name
				} else {
					want, busy = append(want, "/permission "+string(name)), true
				}
			},
			"tick":   func(*rapid.T) { c.gate.Acknowledge(true); ticked = asking != "" },
			"untick": func(*rapid.T) { c.gate.Acknowledge(false); ticked = false },
			"cancel": func(*rapid.T) { c.gate.Cancel(); revoke() },
			"confirm": func(*rapid.T) {
				if c.gate.Confirm(); ticked {
					want, busy = append(want, "/permission "+string(asking)), true
					revoke()
				}
			},
			"push": func(t *rapid.T) {
				was := in
				switch rapid.IntRange(0, 5).Draw(t, "what") {
				case 0:
					in.locked = true
				case 1:
					in.value = names.Draw(t, "value")
				case 2:
					in.revision++
				default:
					in.locked = false
				}
				if c.sync(in); in.locked || in.value != was.value || in.revision != was.revision {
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
				if c.gate.Pending() != (asking != "") || c.gate.Acknowledged() != ticked || c.sending.Busy() != busy {
					t.Fatalf("chip = %+v; want asking %q, ticked %v, busy %v", c, asking, ticked, busy)
				}
			},
		})
	})
}
