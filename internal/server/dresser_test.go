//go:build !js

package server

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/server/markdown"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// dressedTab is a dresser, and the tab at the other end of its socket.
type dressedTab struct {
	dresser
	wire.Window
}

// push returns how many bytes it took to bring the tab up to date.
func (d *dressedTab) push(t rapid.TB, change wire.Transcript) (size int) {
	for out := d.dress(&change); out != nil; out = d.dress(nil) {
		var push wire.Push
		data := wire.Encode(wire.Push{Transcript: out})
		if err := json.Unmarshal(data, &push); err != nil {
			t.Fatal(err)
		}
		d.Move(push.Transcript)
		size += len(data)
		for _, held := range d.held {
			held.rounds = 0 // so that a slow machine sends all the colour too
		}
	}
	return size
}

func only(e transcript.Entry) wire.Transcript {
	return wire.Transcript{Session: "s", To: 1, Total: 1, Entries: []transcript.Entry{e}}
}

func TestATabHoldsWhatWasWrittenHoweverItGrew(t *testing.T) {
	units := []string{"a", "中", "丫", "\xe4", "\xb8\xad", "**", "\n\n", "- ", "```go\n", "var ", "<"}
	seeded.Check(t, func(t *rapid.T) {
		var tab dressedTab
		var texts [2]string
		var last wire.Transcript
		for range rapid.IntRange(1, 30).Draw(t, "steps") {
			grown := rapid.IntRange(0, 1).Draw(t, "grown")
			if rapid.IntRange(0, 9).Draw(t, "rewritten") == 0 {
				texts[grown] = ""
			}
			texts[grown] += rapid.SampledFrom(units).Draw(t, "unit")
			now := wire.Transcript{Session: rapid.SampledFrom([]string{"s", "s", "s", "t"}).Draw(t, "session"), From: rapid.IntRange(0, 1).Draw(t, "from"), To: 2, Total: 2}
			for seq := now.From; seq < now.To; seq++ {
				if seq == grown || seq < last.From || now.Session != last.Session {
					now.Entries = append(now.Entries, transcript.Entry{Seq: seq, Kind: transcript.Reply, Text: texts[seq]})
				}
			}
			tab.push(t, now)
			last = now
			for _, e := range tab.Entries {
				text := strings.ToValidUTF8(texts[e.Seq], "\uFFFD")
				if want, _ := new(markdown.Document).Render(text, time.Now().Add(time.Hour)); e.Text != text || !slices.Equal(e.Pieces, want) {
					t.Fatalf("holds %q as %v, want %q as %v", e.Text, e.Pieces, text, want)
				}
			}
		}
	})
}

func TestAChunkOfALongReplyIsSentAsItself(t *testing.T) {
	for _, text := range []string{"```go\n" + strings.Repeat("var a = 1\n", 20_000), strings.Repeat("word ", 40_000), strings.Repeat("- an item of a list\n", 10_000)} {
		var tab dressedTab
		tab.push(t, only(transcript.Entry{Kind: transcript.Reply, Text: text}))
		if size := tab.push(t, only(transcript.Entry{Kind: transcript.Reply, Text: text + "more"})); size > 1000 || !strings.HasSuffix(tab.Entries[0].Text, "more") {
			t.Errorf("%.20q: four more bytes took %d", text, size)
		}
	}
}

func TestAStoredEntryCannotBringItsOwnMarkup(t *testing.T) {
	for _, kind := range []transcript.Kind{transcript.Reply, transcript.Tool} {
		var tab dressedTab
		tab.push(t, only(transcript.Entry{
			Kind: kind, HTML: "<script>", Pieces: []transcript.Piece{{HTML: "<script>"}},
			Diffs: []transcript.Diff{{Path: "a.go", Hunks: "+var a\n", Colors: "7c"}},
		}))
		if e := tab.Entries[0]; e.HTML != "" || len(e.Pieces) > 0 || e.Diffs[0].Colors == "7c" || kind == transcript.Tool && e.Diffs[0].Colors != "1.3k3." {
			t.Errorf("the tab got %+v", e)
		}
	}
}
