package permission

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
)

func TestRowSavesFullAccessOnlyFromItsAcknowledgedOpening(t *testing.T) {
	presets := preset.List{{Name: "safe"}, {Name: "safer"}, {Name: preset.FullAccess}}
	names := rapid.SampledFrom([]preset.Name{preset.FullAccess, "safe", "safer", "unknown", ""})
	seeded.Check(t, func(t *rapid.T) {
		var (
			saved, want            []Default
			saving                 func(error)
			stored                 = Default{"safe", 1}
			locked, asking, ticked bool
		)
		r := Row{Save: func(write Default) job.Task {
			return func(done func(error)) { saved, saving = append(saved, write), done }
		}}
		r.Sync(RowInputs{presets, stored, locked})
		t.Repeat(map[string]func(*rapid.T){
			"pick": func(t *rapid.T) {
				name := names.Draw(t, "name")
				_, offered := presets.Find(name)
				if offered && !locked && stored.Value != "" && stored.Value != name && saving == nil && !asking {
					if asking = name == preset.FullAccess; !asking {
						want = append(want, Default{name, stored.Revision})
					}
				}
				r.Pick(name)
			},
			"tick":   func(*rapid.T) { r.Gate().Acknowledge(true); ticked = asking },
			"untick": func(*rapid.T) { r.Gate().Acknowledge(false); ticked = false },
			"cancel": func(*rapid.T) { r.Gate().Cancel(); asking, ticked = false, false },
			"confirm": func(*rapid.T) {
				if r.Gate().Confirm(); ticked {
					want, asking, ticked = append(want, Default{preset.FullAccess, stored.Revision}), false, false
				}
			},
			"push": func(t *rapid.T) {
				what := rapid.IntRange(0, 4).Draw(t, "what")
				if locked = what == 4; what == 3 {
					stored = Default{names.Draw(t, "value"), stored.Revision + 1}
				}
				if r.Sync(RowInputs{presets, stored, locked}); what >= 3 {
					asking, ticked = false, false
				}
			},
			"answer": func(t *rapid.T) {
				if saving != nil {
					saving(rapid.SampledFrom([]error{nil, ErrConflict}).Draw(t, "err"))
					saving = nil
				}
			},
			"": func(t *rapid.T) {
				if !slices.Equal(saved, want) || r.Gate().Pending() != asking || r.Gate().Acknowledged() != ticked {
					t.Fatalf("saved %v, want %v; gate %+v, want asking %v, ticked %v", saved, want, r.Gate(), asking, ticked)
				}
			},
		})
	})
}
