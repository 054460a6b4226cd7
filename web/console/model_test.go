package console

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// The host sends only what a tab lacks, so the window must be rebuilt exactly.
func TestTheWindowHoldsWhatTheHostMeant(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var m model
		held := map[int]string{}
		for range 20 {
			from := rapid.IntRange(0, 8).Draw(t, "from")
			push := wire.Transcript{Session: rapid.SampledFrom([]string{"a", "a", "b"}).Draw(t, "session"), From: from, To: rapid.IntRange(from, 12).Draw(t, "to")}
			want := map[int]string{}
			for seq := push.From; seq < push.To; seq++ {
				text, has := held[seq]
				if !has || push.Session != m.window.Session || rapid.Bool().Draw(t, "changed") {
					text = rapid.String().Draw(t, "text")
					push.Entries = append(push.Entries, transcript.Entry{Seq: seq, Text: text})
				}
				want[seq] = text
			}
			held = want
			if m.apply(wire.Push{Transcript: &push}); len(m.window.Entries) != len(want) {
				t.Fatalf("holds %d entries, want %d", len(m.window.Entries), len(want))
			}
			for i, entry := range m.window.Entries {
				if entry.Seq != from+i || entry.Text != want[from+i] {
					t.Fatalf("entry %d is %+v, want %q", from+i, entry, want[from+i])
				}
			}
		}
	})
}
