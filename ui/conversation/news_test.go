package conversation

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

// However the reader pages, nothing is announced twice or before it has finished, and
// history never is. A reader who stays at the end misses nothing.
func TestNewsTellsEachFinishedEntryOnce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		const size = 6
		var (
			n       news
			all     []*transcript.Entry
			running bool
			told    = map[int]bool{}
			from    = Latest
			pages   = rapid.Bool().Draw(t, "pages")
			history = rapid.IntRange(0, 2*size).Draw(t, "history")
		)
		add := func(kind transcript.Kind, status transcript.Status) {
			all = append(all, &transcript.Entry{Seq: len(all), Kind: kind, Status: status})
		}
		for range history {
			add(transcript.Reply, "")
		}
		// writing is the entry that the agent is adding to, or -1.
		writing := -1
		edit := func(change func(*transcript.Entry)) {
			if writing >= 0 {
				entry := *all[writing]
				change(&entry)
				all[writing] = &entry
			}
		}
		finish := func() {
			edit(func(e *transcript.Entry) {
				if e.Status == transcript.Running {
					e.Status = transcript.Done
				}
			})
			writing = -1
		}
		begin := func(kind transcript.Kind, status transcript.Status) func(*rapid.T) {
			return func(*rapid.T) {
				finish()
				running, writing = true, len(all)
				add(kind, status)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"reply":  begin(transcript.Reply, ""),
			"output": begin(transcript.Output, transcript.Running),
			"grow":   func(*rapid.T) { edit(func(e *transcript.Entry) { e.Text += "x" }) },
			"end":    func(*rapid.T) { finish(); running = false },
			"notice": func(t *rapid.T) {
				if writing >= 0 && len(all)-writing >= size-1 {
					t.Skip("what is being written would leave the window")
				}
				add(transcript.Notice, "")
			},
			"page": func(t *rapid.T) {
				if pages {
					from = rapid.IntRange(Latest, max(len(all)-size, 0)).Draw(t, "from")
				}
			},
			"": func(t *rapid.T) {
				start := from
				if from == Latest {
					start = max(len(all)-size, 0)
				}
				items, _ := n.read(window{entries: slices.Clone(all[start:min(start+size, len(all))]), total: len(all), running: running})
				for _, it := range items {
					seq := it.entry.Seq
					if told[seq] || seq < history || seq == writing {
						t.Fatalf("entry %d was announced; told %v, writing %d", seq, told, writing)
					}
					told[seq] = true
				}
				for seq := history; seq < len(all) && !pages; seq++ {
					if !told[seq] && seq != writing {
						t.Fatalf("entry %d has finished, and was not announced", seq)
					}
				}
			},
		})
	})
}
