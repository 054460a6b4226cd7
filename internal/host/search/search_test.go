//go:build !js

package search_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/host/search"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

func TestWhatAQueryFinds(t *testing.T) {
	for _, c := range [][3]string{
		{"备份", "注意：先备份数据库", "注意：先[备份]数据库"},
		{"库　备份", "先备份数据库", "先备份数据[库]"},
		{"ＣＡＦＥ", "one\nÉté au Café.\nthree", "Été au [Café]. three"},
		{"strasse", "Die Straße", "Die [Straße]"},
		{`"b  a"`, "a b a", "a [b a]"},
		{`“b a”`, "a b", ""},
		{"a missing", "a", ""},
		{` " `, `"`, ""},
		{"%", "100", ""},
		{"end", strings.Repeat("长", 100) + "end", "…" + strings.Repeat("长", 14) + "[end]"},
	} {
		got := ""
		if query := search.Parse(c[0]); query.Matches(locales.Fold(c[1])) {
			hit, _ := query.Excerpt(c[1])
			got = hit.Before + "[" + hit.Match + "]" + hit.After
		}
		if got != c[2] {
			t.Errorf("%q in %q: %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAReplyIsSearchedAsItIsShown(t *testing.T) {
	got := search.Text(transcript.Entry{Kind: transcript.Reply, Text: "**注意：**先备份 `*p` ~~a~~ 2 * 3\n```go\n**p\n```\n"})
	if want := "注意：先备份 *p a 2 * 3\n**p\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnExcerptMarksWhatWasFound(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("aAßéÉ \n\t备份Ａ😀\u0301")))
	seeded.Check(t, func(t *rapid.T) {
		word := rapid.StringOfN(rapid.SampledFrom([]rune("aßÉ备Ａ😀")), 1, 4, -1).Draw(t, "word")
		hit, ok := search.Parse(word).Excerpt(text.Draw(t, "before") + word + text.Draw(t, "after"))
		if !ok || !strings.Contains(locales.Fold(hit.Match), locales.Fold(word)) || !utf8.ValidString(hit.Before) || !utf8.ValidString(hit.After) {
			t.Fatalf("%q: %+v, %v", word, hit, ok)
		}
	})
}
