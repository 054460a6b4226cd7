package primitives

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/ui/job"
)

func TestGateRunsAnActionOncePerTickOfItsOwnOpening(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		type call struct {
			opening int
			done    func(error)
		}
		var (
			gate               Gate
			opening, ranFor    int
			open, ticked, busy bool
			running            []call
		)
		t.Repeat(map[string]func(*rapid.T){
			"open": func(*rapid.T) {
				opening++
				mine := opening
				open, ticked, busy = true, false, false
				gate.OpenTask(func() error { ranFor = mine; return nil })
			},
			"tick": func(t *rapid.T) {
				on := rapid.Bool().Draw(t, "on")
				if gate.Acknowledge(on); open && !busy {
					ticked = on
				}
			},
			"cancel": func(*rapid.T) {
				gate.Cancel()
				open, ticked, busy = false, false, false
			},
			"confirm": func(t *rapid.T) {
				before, allowed := len(running), open && ticked && !busy
				gate.confirm(func(task func() error) job.Task {
					_ = task() // its result comes later
					return func(done func(error)) { running = append(running, call{ranFor, done}) }
				})
				if ran := len(running) > before; ran != allowed || ran && running[before].opening != opening {
					t.Fatalf("ran = %v, allowed = %v", ran, allowed)
				}
				busy = busy || allowed
			},
			"finish": func(t *rapid.T) {
				if len(running) == 0 {
					t.Skip()
				}
				oldest, failed := running[0], rapid.Bool().Draw(t, "failed")
				running = running[1:]
				oldest.done(map[bool]error{true: errors.New("no")}[failed])
				if open && oldest.opening == opening {
					open, ticked, busy = failed, false, false
				}
			},
			"": func(t *rapid.T) {
				if got, want := [...]bool{gate.Pending(), gate.Acknowledged(), gate.Busy()}, [...]bool{open, ticked, busy}; got != want {
					t.Fatalf("pending, acknowledged, busy = %v, want %v", got, want)
				}
			},
		})
	})
}
