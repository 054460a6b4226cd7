package conversation

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
)

func TestRevealSpellsOutWhatCannotBeSeen(t *testing.T) {
	for text, want := range map[string]string{
		"ls -l\n\techo 你好 é":   "ls -l\n\techo 你好 é",
		"rm \u202etxt.exe":     "rm ⟨U+202E⟩txt.exe",
		"a\rb\x1b[2K\x7f":      "a⟨U+000D⟩b⟨U+001B⟩[2K⟨U+007F⟩",
		"a\u200bb\u00a0c":      "a⟨U+200B⟩b⟨U+00A0⟩c",
		"\u3164\u2800\ufe0f":   "⟨U+3164⟩⟨U+2800⟩⟨U+FE0F⟩",
		"\U000e0041\u2028tail": "⟨U+E0041⟩⟨U+2028⟩tail",
	} {
		if got := reveal(text); got != want {
			t.Errorf("reveal(%q) = %q, want %q", text, got, want)
		}
	}
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if shown := reveal(text); strings.ContainsFunc(shown, hidden) || utf8.RuneCountInString(shown) < utf8.RuneCountInString(text) {
			t.Fatalf("reveal(%q) = %q", text, shown)
		}
	})
}
