package demos

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Reading has a folded run, a reply that grows, a notice with remedies, and a target.
type Reading struct {
	app.Compo
	Locale locales.Locale

	lines    int
	remedied bool
	target   *conversation.Target
}

// Render implements app.Composer.
func (d *Reading) Render() app.UI {
	t := messages.In(d.Locale)
	entries := []*transcript.Entry{{Kind: transcript.Prompt, Sender: "user", Text: t.Get("reading.prompt")}}
	for i := 1; i <= 12; i++ {
		title := t.Get("reading.call", "File", "cart"+strconv.Itoa(i)+".go")
		entries = append(entries, &transcript.Entry{Kind: transcript.Tool, Status: dom.Either(i == 3, transcript.Failed, transcript.Done), Title: title, Text: "package cart"})
	}
	entries = append(entries, d.reply(t), &transcript.Entry{
		Kind: transcript.Notice, Note: messages.Text("reading.full"), Remedies: []transcript.Remedy{transcript.Compact, transcript.StartOver},
	})
	if d.remedied {
		entries = append(entries, &transcript.Entry{Kind: transcript.Notice, Note: messages.Text("reading.remedied")})
	}
	for i, entry := range entries {
		entry.Seq = i
	}
	return app.Div().Class("il-stack").Body(
		app.Div().Class("frame tall").Body(&conversation.Transcript{
			Entries:  entries,
			Total:    len(entries),
			Locale:   d.Locale,
			Target:   d.target,
			OnRemedy: func(transcript.Remedy, *transcript.Entry) { d.remedied = true },
		}),
		primitives.Actions(
			&primitives.Button{Label: t.Get("reading.grow"), OnClick: dom.Do(func() { d.lines++ })},
			&primitives.Button{Label: t.Get("reading.find"), OnClick: dom.Do(func() {
				d.target = &conversation.Target{Seq: 7, Words: "cart7.go"}
			})},
		),
	)
}

// reply is what a Markdown renderer on the server would supply.
func (d *Reading) reply(t locales.Messages) *transcript.Entry {
	e := &transcript.Entry{Kind: transcript.Reply, Text: t.Get("reading.reply") + "\n\n```go\n", Pieces: []transcript.Piece{
		{HTML: "<p>" + t.Get("reading.reply") + "</p>"},
		{HTML: "<pre><code></code></pre>"},
	}}
	for i := range d.lines + 2 {
		n := strconv.Itoa(i)
		e.Text += "total += prices[" + n + "]\n"
		e.Pieces = append(e.Pieces, transcript.Piece{HTML: `<span class="il-lines">total += prices[<span class="hl-n">` + n + "</span>]\n</span>", Within: true})
	}
	e.Text += "```\n"
	return e
}
