package transcript_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

func TestAnyPathIsReadBackFromItsMention(t *testing.T) {
	path := rapid.StringOfN(rapid.RuneFrom([]rune("a.,/@\"\\' (说，\u3000\u00a0\u200d😀")), 1, 12, -1)
	seeded.Check(t, func(t *rapid.T) {
		paths, text := rapid.SliceOfN(path, 1, 3).Draw(t, "paths"), ""
		for _, path := range paths {
			text += transcript.Mention(path) + " and "
		}
		var got []string
		for readings := range transcript.Mentions(text) {
			got = append(got, readings[0])
		}
		if !slices.Equal(got, paths) {
			t.Fatalf("%q mentions %q, want %q", text, got, paths)
		}
	})
}

func TestAMentionMayRunIntoItsSentence(t *testing.T) {
	for text, want := range map[string]string{"(see @a.go).": "a.go", "@a.go:12": "a.go", "改@a.go的名字": "a.go", "@说明.md，@b.go": "b.go", "@a.go's": "a.go"} {
		if got := slices.Concat(slices.Collect(transcript.Mentions(text))...); !slices.Contains(got, want) || slices.Contains(got, "a") {
			t.Errorf("%q mentions %q, want %q among them", text, got, want)
		}
	}
}

func TestOpenMention(t *testing.T) {
	for text, want := range map[string]string{"@": "", "see @a/b": "a/b", "看@说": "说", `x @"my no`: "my no", "@a.go，@b": "b", "@pkg/@types/n": "pkg/@types/n"} {
		if at, typed, ok := transcript.OpenMention(text); !ok || typed != want || text[at] != '@' {
			t.Errorf("OpenMention(%q) = %d, %q, %v", text, at, typed, ok)
		}
	}
	for _, text := range []string{"", "me@example.com", "josé@", "a.b+@x", "@a.go ", `@"a b"`, "@\"a\nb", "https://x.example/@me"} {
		if _, typed, ok := transcript.OpenMention(text); ok {
			t.Errorf("OpenMention(%q) = %q, want none", text, typed)
		}
	}
}
