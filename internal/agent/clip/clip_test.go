package clip

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
)

func text(s string) string { return Of(s).Text }

func TestWhatIsOverwrittenOrReplacedIsOffered(t *testing.T) {
	for in, want := range map[string]Output{
		"\x1b[1;31mred\x1b[0m\x1b[K\ttext\r\n\rb\x1b(B\b\n": {Text: "red\ttext\nb\n"},
		"\x1b]0;title\x07a\x1b]8;;url\x1b\\b\x1b7":          {Text: "ab", Original: "⟨ESC⟩]0;titlea⟨ESC⟩]8;;urlb"},
		"\x1b]never ends\nstill shown":                      {Text: "\nstill shown", Original: "⟨ESC⟩]never ends\n"},
		"ok\n10%\r50%\rdone\r\nnext\r":                      {Text: "ok\ndone\nnext", Original: "10%⟨CR⟩\n50%⟨CR⟩\ndone\n"},
		"at 10%\b\b\b99%":                                   {Text: "at 99%", Original: "at 10%⟨BS⟩⟨BS⟩⟨BS⟩99%"},
		"a\x00\u009bb\xff中\xe6":                             {Text: "ab?中?", Original: "a⟨0x00⟩⟨0xC29B⟩b⟨0xFF⟩中⟨0xE6⟩"},
	} {
		if got := Of(in); got != want {
			t.Errorf("Of(%q) = %q, want %q", in, got, want)
		}
	}
	if got := Line("rm -r x\r\x1b[2Kls", 100); got != "rm -r x ls" {
		t.Errorf("Line = %q", got)
	}
}

func TestAProgressBarCrowdsNothingOut(t *testing.T) {
	bar := strings.Repeat("\r37%", 20_000)
	if got := Of(bar + "\nWARNING\n" + bar + "\r100%\n"); got.Text != "37%\nWARNING\n100%\n" || got.Omitted != "" {
		t.Errorf("got %.100q, without %s", got.Text, got.Omitted)
	}
}

func TestOnlyTheMiddleIsLeftOut(t *testing.T) {
	head, tail := strings.Repeat("a", keepBytes), strings.Repeat("z", keepBytes)
	if text(head+tail) != head+tail || text(head+"123"+tail) != head+"\n[… 3 B …]\n"+tail {
		t.Error("the ends were not kept exactly")
	}
	head, tail = strings.Repeat("a\n", keepLines), strings.Repeat("z\n", keepLines)
	if text(head+tail) != head+tail || text(head+"12\n"+tail) != head+"[… 3 B …]\n"+tail {
		t.Error("the first and last lines were not kept exactly")
	}
}

func TestNoWordIsHiddenHoweverTheTextIsCut(t *testing.T) {
	pieces := []string{"word", "\r", "\n", "\b", "\b\b\b", "\x1b[31m", "\x1b]0;", "\x07", "\x00", "\xff", "中", "\t"}
	seeded.Check(t, func(t *rapid.T) {
		var printed string
		var words []string
		for i, piece := range rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces") {
			if piece == "word" {
				piece = fmt.Sprintf("<%d>", i)
				words = append(words, piece)
			}
			printed += piece
		}
		var b Buffer
		for part := range slices.Chunk([]byte(printed), rapid.IntRange(1, 5).Draw(t, "size")) {
			_, _ = b.Write(part)
		}
		got := b.Output()
		if got != Of(printed) || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(got.Text+got.Original, word) }) {
			t.Fatalf("%q gave %q, and whole %q", printed, got, Of(printed))
		}
	})
}

func FuzzBuffer(f *testing.F) {
	f.Add("中\x1b[0m\r\n", uint16(9000), uint16(7))
	f.Add("\xffa", uint16(60000), uint16(50000))
	f.Add("ab\b\x1b]x\xe4\xb8\r", uint16(9000), uint16(2))
	f.Fuzz(func(t *testing.T, text string, repeat, chunk uint16) {
		text = strings.Repeat(text, min(int(repeat), 200_000/(len(text)+1)))
		var b Buffer
		for part := range slices.Chunk([]byte(text), int(chunk)+1) {
			_, _ = b.Write(part)
		}
		control := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
		o := b.Output()
		for _, got := range []string{o.Text, o.Original} {
			if o != Of(text) || len(got) > 2*keepBytes+32 || !utf8.ValidString(got) || strings.ContainsFunc(got, control) {
				t.Errorf("got %d bytes: %.200q", len(got), got)
			}
		}
	})
}
