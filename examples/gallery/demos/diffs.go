package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// Diffs shows a move onto a file that exists, a deletion, and a read through a link.
type Diffs struct {
	app.Compo
	Locale locales.Locale
}

// Render implements app.Composer.
func (d *Diffs) Render() app.UI {
	view := func(diff transcript.Diff) app.UI { return &conversation.DiffView{Diff: diff, Locale: d.Locale} }
	return app.Div().Class("il-stack").Body(
		view(transcript.Diff{
			Action: transcript.Move, From: "draft.md", Path: "notes.md", Added: 1, Removed: 2,
			Hunks: "@@ -1,3 +1,2 @@\n # Notes\n-Call the bank.\n-Renew the lease.\n+To do.\n",
		}),
		view(transcript.Diff{Action: transcript.Delete, Path: "logo.png", Note: messages.Text("changes.binary")}),
		view(transcript.Diff{Action: transcript.Read, Path: "link.txt", Target: "~/.ssh/id_ed25519"}),
	)
}
