package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/dom"
)

// HostRequest is a request for a host, which has a third answer.
type HostRequest struct {
	app.Compo
	Locale locales.Locale

	answer transcript.Status
}

// OnInit implements app.Initializer.
func (d *HostRequest) OnInit() { d.answer = transcript.Pending }

// Render implements app.Composer.
func (d *HostRequest) Render() app.UI {
	return app.Div().Class("frame").Body(&conversation.Transcript{
		Entries: []*transcript.Entry{{
			Kind: transcript.Request, Variant: transcript.ForHost, RequestID: 2, Status: d.answer,
			Note: messages.Text("log.host"), Text: "registry.npmjs.org:443",
		}},
		Total:    1,
		Locale:   d.Locale,
		OnAnswer: func(_ int, approve bool) { d.answer = dom.Either(approve, transcript.Approved, transcript.Rejected) },
		OnAlways: func(int) { d.answer = transcript.Approved },
	})
}
