//go:build !js

package agent

import (
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/transcript"
)

// OfferHeld shows each file that was held, on a card that can put it back.
func OfferHeld(session Session, all []workspace.Held) {
	for _, held := range all {
		switch text := held.Path + "\n→ " + held.Aside; {
		case held.Aside == "":
			session.Append(transcript.Entry{Kind: transcript.Notice, Note: messages.Text("held.replaced"), Text: held.Path})
		case held.PutBack == nil:
			session.Append(transcript.Entry{Kind: transcript.Notice, Note: messages.Text("held.unshown"), Text: text})
		case held.Link:
			session.Offer(transcript.Entry{Kind: transcript.Request, Note: messages.Text("held.link"), Title: text, Text: held.Text}, held.PutBack)
		default:
			session.Offer(transcript.Entry{Kind: transcript.Request, Note: messages.Text("held.file"), Title: text, Text: held.Text}, held.PutBack)
		}
	}
}
