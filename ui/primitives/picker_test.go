package primitives

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/ui/job"
)

// Picks are numbered from 1, so that 0 is none.
func TestPickerSendsAGatedPickOnlyFromItsAcknowledgedOpening(t *testing.T) {
	type call struct {
		pick int
		done func(error)
	}
	confirmed := 0
	seeded.CheckInFull(t, func(t *rapid.T) {
		var (
			p                      Picker[int, int]
			subject, picks         int
			asking, awaited        int
			locked, ticked         bool
			failure                error
			late                   []call
			sent, wantSent         []int
			answered, wantAnswered []int
		)
		send := func(pick int) job.Task {
			return func(done func(error)) { sent, late = append(sent, pick), append(late, call{pick, done}) }
		}
		ready := func() bool { return !locked && asking == 0 && awaited == 0 }
		revoke := func() { asking, ticked = 0, false }
		t.Repeat(map[string]func(*rapid.T){
			"pick": func(t *rapid.T) {
				picks++
				pick, gated := picks, rapid.Bool().Draw(t, "gated")
				p.Pick(pick, gated, send, func(error) { answered = append(answered, pick) })
				if !ready() {
					return
				}
				if failure = nil; gated {
					asking = pick
				} else {
					wantSent, awaited = append(wantSent, pick), pick
				}
			},
			"tick": func(*rapid.T) { p.Gate().Acknowledge(true); ticked = asking != 0 },
			"confirm": func(*rapid.T) {
				if p.Gate().Confirm(); ticked {
					wantSent, awaited = append(wantSent, asking), asking
					confirmed++
					revoke()
				}
			},
			"cancel": func(*rapid.T) { p.Gate().Cancel(); revoke() },
			"reset":  func(*rapid.T) { p.Reset(); revoke(); awaited, failure = 0, nil },
			"sync": func(t *rapid.T) {
				what := rapid.SampledFrom([]string{"nothing", "nothing", "lock", "change"}).Draw(t, "what")
				if locked = what == "lock"; what == "change" {
					subject++
				}
				if changed := p.Sync(subject, locked); changed != (what == "change") {
					t.Fatalf("changed = %v", changed)
				}
				if what != "nothing" {
					revoke()
				}
			},
			"answer": func(t *rapid.T) {
				if len(late) == 0 {
					t.Skip()
				}
				oldest, err := late[0], rapid.SampledFrom([]error{nil, errors.New("no")}).Draw(t, "err")
				late = late[1:]
				if oldest.done(err); oldest.pick == awaited {
					wantAnswered, awaited, failure = append(wantAnswered, awaited), 0, err
				}
			},
			"": func(t *rapid.T) {
				if !slices.Equal(sent, wantSent) || !slices.Equal(answered, wantAnswered) {
					t.Fatalf("sent %v, want %v; answered %v, want %v", sent, wantSent, answered, wantAnswered)
				}
				got := [...]bool{p.Ready(), p.Gate().Pending(), p.Gate().Acknowledged(), p.Busy()}
				if want := [...]bool{ready(), asking != 0, ticked, awaited != 0}; got != want {
					t.Fatalf("ready, pending, acknowledged, busy = %v, want %v", got, want)
				}
				if !errors.Is(p.Err(), failure) || asking != 0 && p.Confirming() != asking {
					t.Fatalf("error %v, want %v; confirming %d, want %d", p.Err(), failure, p.Confirming(), asking)
				}
			},
		})
	})
	if confirmed == 0 {
		t.Error("no generated sequence got through the gate")
	}
}
