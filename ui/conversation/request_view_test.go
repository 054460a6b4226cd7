//go:build js

package conversation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

func TestARequestSaysWhatHappensToEachFile(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, Diffs: []transcript.Diff{
		{Action: transcript.Move, From: "a", Path: "b", Hunks: "@@ -1 +1 @@\n-lost\r\n+kept\r\n", Added: 1, Removed: 1},
		{Action: transcript.Delete, Path: "c", Note: locales.Plain("Not text.")},
		{Action: transcript.Read, Path: "link.txt", Target: "/home/me/.ssh/id"},
	}})
	p.CSS(".il-diff").Nth(0).ExpectText("Move a → b +1 −1 @@ -1 +1 @@ -lost⟨CR⟩ +kept⟨CR⟩")
	p.CSS(".il-diff").Nth(1).ExpectText("Delete c Not text.")
	p.CSS(".il-diff").Nth(2).ExpectText("Read link.txt Leads to /home/me/.ssh/id")
	p.Text("This contains hidden characters*").ExpectAbsent()
	p.ExpectAccessible()
}

func TestNothingHidesInADiff(t *testing.T) {
	for shown, diff := range map[string]transcript.Diff{
		"a⟨U+000A⟩b":     {Path: "a\nb"},
		"a⟨U+202E⟩ → b":  {From: "a\u202e", Path: "b"},
		"/⟨U+200B⟩":      {Path: "a", Target: "/\u200b"},
		"+ls⟨U+000D⟩rm*": {Path: "a", Hunks: "+ls\rrm\n"},
	} {
		t.Run(shown, func(t *testing.T) {
			p := mountLog(t, transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, Diffs: []transcript.Diff{diff}})
			p.Text(shown).ExpectVisible()
			p.Text("This contains hidden characters*").ExpectVisible()
		})
	}
}

func TestARejectionCanCarryANote(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 7, Text: "rm -r build"})
	note := p.Role("textbox", "Note to the agent")
	p.Button("Approve").ExpectEnabled()
	note.Press("Enter")
	note.Type(" use make clean ")
	p.Button("Approve").ExpectDisabled()
	note.Press("Enter")
	p.Button("Reject").Click()
	note.Fill(" ")
	p.Button("Approve").ExpectEnabled()
	p.Button("Reject").Click()
	if !slices.Equal(p.answers, []string{"7 use make clean", "7 use make clean", "7 false"}) {
		t.Errorf("answers = %q", p.answers)
	}
}

func TestAnAnsweredRequestFoldsToOneLine(t *testing.T) {
	request := transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 7, Text: strings.Repeat("word ", 99) + "\nlast line"}
	p := mountLog(t, transcript.Entry{Kind: transcript.Tool, Variant: transcript.Superseded, Title: "earlier row"}, request)
	p.SetViewport(360, 600)
	p.Text("earlier row").ExpectAbsent()
	p.Update(func() {
		request.Seq, request.Status = 1, transcript.Approved
		p.all[1] = &request
	})
	card := p.CSS("[data-kind=request]").ExpectText("Request #7 word * … Approved")
	if height := card.Box().Height; height > 30 {
		t.Errorf("it is %v high", height)
	}
	card.Click()
	p.Text("*last line").ExpectVisible()
	p.ExpectAccessible()
}
