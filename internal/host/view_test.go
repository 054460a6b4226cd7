//go:build !js

package host_test

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

func (r *rig) look(view wire.View, cursor *host.Cursor) host.Snapshot {
	r.t.Helper()
	snapshot, err := r.Look(view, cursor)
	r.must(err)
	return snapshot
}

func TestTheTailGrowsThenStartsOver(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		var cursor host.Cursor
		for _, step := range []struct{ add, view, from, to, sent int }{
			{99, wire.Tail, 100 - wire.TailEntries, 100, wire.TailEntries},
			{1, wire.Tail, 100 - wire.TailEntries, 101, 1},
			{0, 10, 10, 101, 90 - wire.TailEntries},
			{1, wire.Tail, 10, 102, 1},
			{98, wire.Tail, 200 - wire.TailEntries, 200, wire.TailEntries},
			{0, 0, 0, wire.WindowEntries, wire.WindowEntries},
			{0, 999, 200, 200, 0},
		} {
			for range step.add {
				r.session.Append(transcript.Entry{HTML: "<script>"})
			}
			got := r.look(wire.View{EntriesFrom: step.view}, &cursor).Transcript
			if got.From != step.from || got.To != step.to || len(got.Entries) != step.sent || step.sent > 0 && got.Entries[0].HTML != "" {
				r.t.Errorf("%+v: got %d to %d, with %d sent", step, got.From, got.To, len(got.Entries))
			}
			if again := r.look(wire.View{EntriesFrom: step.view}, &cursor).Transcript; again != nil {
				r.t.Errorf("%+v: sent again with nothing changed", step)
			}
		}
	})
}

func TestAViewPicksItsSessionAndRows(t *testing.T) {
	run(t, func(r *rig) {
		for range 4 {
			_, err := r.create(plugin)
			r.must(err)
		}
		snapshot := r.look(wire.View{ListFrom: 4, ListCount: 9}, &host.Cursor{})
		if rows := snapshot.List.Projects[0].Sessions; snapshot.State.Session.Number != 5 || snapshot.List.Rows != 6 || len(rows) != 2 || rows[0].Number != 2 {
			r.t.Errorf("snapshot = %+v", snapshot)
		}
		snapshot = r.look(wire.View{Session: "gone", ListFrom: -5, ListCount: -5}, &host.Cursor{})
		if snapshot.State.For != "gone" || snapshot.State.Session != nil || snapshot.Transcript != nil {
			r.t.Errorf("snapshot = %+v", snapshot)
		}
	})
}

// However writing, saving, scrolling and failed reads interleave, a tab that applies what it is
// sent holds exactly the entries of its window.
func TestATabAlwaysHoldsItsWindow(t *testing.T) {
	for seed := range uint64(20) {
		run(t, func(r *rig) {
			random := rand.New(rand.NewPCG(seed, 0))
			r.prompt(control.User, "first")
			truth, held := []string{"first"}, map[int]string{}
			view, cursor, window := wire.View{EntriesFrom: wire.Tail}, host.Cursor{}, wire.Transcript{}
			for step := range 200 {
				switch text := strconv.Itoa(step); random.IntN(13) {
				case 0, 1, 2:
					for range random.IntN(15) {
						r.session.Append(transcript.Entry{Text: text})
						truth = append(truth, text)
					}
				case 3, 4, 5:
					seq := max(len(truth)-1-random.IntN(40), 0)
					r.session.Update(transcript.Entry{Seq: seq, Text: text})
					truth[seq] = text
				case 6:
					time.Sleep(time.Second)
					synctest.Wait()
				case 7:
					view.EntriesFrom = max(random.IntN(2*len(truth))-len(truth), wire.Tail)
				case 8:
					r.unreadable.Store(true)
					if snapshot, err := r.Look(view, &cursor); snapshot.Transcript != nil {
						r.t.Fatalf("a failed read sent %+v (%v)", snapshot.Transcript, err)
					}
					r.unreadable.Store(false)
				default:
					if sent := r.look(view, &cursor).Transcript; sent != nil {
						window = *sent
						maps.DeleteFunc(held, func(seq int, _ string) bool { return seq < window.From || seq >= window.To })
						for _, entry := range sent.Entries {
							held[entry.Seq] = entry.Text
						}
					}
					want := map[int]string{}
					for seq := window.From; seq < window.To; seq++ {
						want[seq] = truth[seq]
					}
					if !maps.Equal(held, want) || window.Total != len(truth) || len(held) > wire.WindowEntries {
						r.t.Fatalf("seed %d, step %d: the tab holds %v, want %v", seed, step, held, want)
					}
				}
			}
		})
	}
}
