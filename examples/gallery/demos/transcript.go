package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// Transcript has an entry of every kind.
type Transcript struct {
	app.Compo
	Locale locales.Locale

	answer transcript.Status
}

// OnInit implements app.Initializer.
func (d *Transcript) OnInit() { d.answer = transcript.Pending }

// Render implements app.Composer.
func (d *Transcript) Render() app.UI {
	t := messages.In(d.Locale)
	entries := []*transcript.Entry{
		{Kind: transcript.Prompt, Sender: "user", Text: t.Get("log.prompt")},
		{Kind: transcript.Thought, Text: t.Get("log.thought")},
		{Kind: transcript.Output, Status: transcript.Failed, Text: "FAIL TestTotal: got 9, want 10"},
		{Kind: transcript.Tool, Status: transcript.Done, Title: t.Get("log.edit"), Diffs: []transcript.Diff{{
			Path:   "cart.go",
			Hunks:  "@@ -7,2 +7,2 @@\n-for i := 1; i < n; i++ {\n+for i := range n {\n     total += prices[i]\n",
			Colors: "17.3k6.1n16.3k6.5k",
		}}},
		{Kind: transcript.Reply, HTML: t.Get("log.reply")},
		{Kind: transcript.Notice, Note: messages.Text("log.notice")},
		{Kind: transcript.Request, RequestID: 1, Status: d.answer, Text: "git push origin main"},
	}
	for i, entry := range entries {
		entry.Seq = i
	}
	return app.Div().Class("frame tall").Body(&conversation.Transcript{
		Entries: entries,
		Total:   len(entries),
		Locale:  d.Locale,
		OnAnswer: func(_ int, approve bool) {
			d.answer = transcript.Rejected
			if approve {
				d.answer = transcript.Approved
			}
		},
	})
}
