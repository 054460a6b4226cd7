//go:build !js

package export_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/host/export"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

func TestADocumentReadsAsTheSessionDid(t *testing.T) {
	got := export.Heading("Fix *it*", 3, "Codex", "/srv/shop", "en") + export.Entries([]transcript.Entry{
		{Kind: transcript.Prompt, Sender: "user", Text: "1. Why is <b> here?"},
		{Kind: transcript.Notice, Variant: transcript.Superseded, Text: "gone"},
		{Kind: transcript.Todo, Steps: []transcript.Step{{Text: "Look", Status: transcript.Done}, {Text: "Fix"}}},
		{Kind: transcript.Reply, Text: "    <x>"},
		{Kind: transcript.Tool, Title: "cat a_b.md", Status: transcript.Failed, Text: "```\n"},
		{Kind: transcript.Reply, Text: "**Use** `<b>`, not <i> or ![x](https://a.invalid).\r\n\r\n```go\na < b"},
	}, "en")
	want := strings.ReplaceAll(`# Fix \*it\*

Session 3, with Codex in /srv/shop

## You

> 1\. Why is \<b\> here?

**Plan**

- [x] Look
- [ ] Fix

\<x>

**Tool** (failed) cat a\_b.md

''''
'''
''''

**Use** '<b>', not \<i> or \![x](https://a.invalid).

'''go
a < b
'''

`, "'", "`")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNoTextBecomesATagOrSwallowsWhatFollows(t *testing.T) {
	pieces := []string{"<x>", "<x", "<!--", "![a](b)", "![a]", "[a]: b", "[a](x:y)", "[a]: x:y", "<br>", "`", "```", "~~~", "\\", "\n", "\r", "\n\n", "    ", "> ", "- ", "|", "|-|", "a", " "}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(parts []string) string { return strings.Join(parts, "") })
	kinds := []transcript.Kind{transcript.Prompt, transcript.Reply, transcript.Thought, transcript.Tool, transcript.Request, transcript.Notice, transcript.Todo}
	viewer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	seeded.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) transcript.Entry {
			s := text.Draw(t, "text")
			return transcript.Entry{
				Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Title: s, Text: s, Note: locales.Plain(s),
				Steps: []transcript.Step{{Text: s}}, Diffs: []transcript.Diff{{Path: s, Hunks: s}},
			}
		}), 1, 3).Draw(t, "entries")
		document := export.Heading(text.Draw(t, "title"), 1, "", "", "en") + export.Entries(append(entries, transcript.Entry{Kind: transcript.Prompt, Sender: "user"}), "en")
		var out bytes.Buffer
		if err := viewer.Convert([]byte(document), &out); err != nil {
			t.Fatal(err)
		}
		if page := out.String(); strings.Contains(page, "<x") || strings.Contains(page, "<img") || strings.Contains(page, `href="x:`) || strings.Contains(page, "<!--") || !strings.HasSuffix(page, "<h2>You</h2>\n") {
			t.Fatalf("%s\nis shown as\n%s", document, page)
		}
	})
}
