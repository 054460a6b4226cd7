package console

import (
	"errors"
	"slices"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// promptSource is for the transcript of that session.
func (c *console) promptSource(session wire.Session) conversation.PromptSource {
	return promptSource{c, session.ID}
}

type promptSource struct {
	console *console
	session string
}

func (p promptSource) ImageURL(image transcript.Image) (string, error) {
	return p.console.images().URL(p.session, image)
}

func (p promptSource) takeBack(prompt *transcript.Entry) wire.Request {
	return wire.TakeBack.Call(wire.QueuedArgs{SessionID: p.session, Seq: prompt.Seq})
}

func (p promptSource) Remove(prompt *transcript.Entry) { p.console.act(p.takeBack(prompt)) }

func (p promptSource) Edit(prompt *transcript.Entry) {
	draftField().Call("focus")
	p.console.takeBack(p.session, p.takeBack(prompt), wire.Unsent{Text: prompt.Text, Images: prompt.Images})
}

// takeBack puts in a session's draft the messages that a request takes off its queue.
// If the outcome cannot be known it puts there the expected ones, which may be nowhere else.
func (c *console) takeBack(session string, request wire.Request, expected ...wire.Unsent) {
	c.run(func() error {
		var unsent []wire.Unsent
		err := c.socket.carryOut(&change{Message: &message{Session: session, Back: true}}, request, &unsent)
		if errors.Is(err, locales.ErrMaybeDone) {
			unsent = expected
		}
		c.giveBack(session, unsent)
		return err
	}, nil)
}

func (c *console) giveBack(session string, unsent []wire.Unsent) {
	c.update(func() {
		for _, m := range slices.Backward(unsent) {
			c.drafts.prepend(session, m.Text, m.Images...)
		}
	})
}
