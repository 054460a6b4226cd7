package console

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/web/live"
)

// outboxPrefix and a change's name hold a message that was on its way when its page closed.
const outboxPrefix = "interlock.outbox."

// message is a prompt on its way to the host, or with Back, a request that brings some back.
type message struct {
	Session string             `json:"session"`
	Text    string             `json:"text"`
	Images  []transcript.Image `json:"images,omitempty"`
	Back    bool               `json:"back,omitempty"`
	// From is how long the transcript was, or less.
	From int `json:"from"`
}

func (c *console) send(m message) error {
	request := wire.Prompt.Call(wire.PromptArgs{SessionID: m.Session, Text: m.Text})
	if len(m.Images) > 0 {
		request = wire.PromptWithImages.Call(wire.ImagePromptArgs{SessionID: m.Session, Text: m.Text, Images: imageIDs(m.Images)})
	}
	return c.settle(m, c.socket.carryOut(&change{Message: &m}, request, nil))
}

// settle looks in the transcript for a message that a restarted host knows nothing of.
// A prompt is stored before it runs, so one that is not there never ran.
func (c *console) settle(m message, err error) error {
	const page, pages = 50, 20
	if !hasCode(err, wire.Unknown) {
		return err
	}
	for i := range pages {
		found, err := read(&c.socket, wire.GetTranscript, wire.TranscriptArgs{SessionID: m.Session, From: m.From + i*page, Count: page})
		if err != nil {
			break
		}
		if slices.ContainsFunc(found.Entries, func(e transcript.Entry) bool {
			return e.Sender == "user" && e.Text == m.Text && slices.Equal(e.Images, m.Images)
		}) {
			return nil
		} else if len(found.Entries) < page {
			return messages.Text("outbox.never").Err()
		}
	}
	return &wire.Error{Code: wire.Unknown, Message: messages.Text("outbox.unknown")}
}

func hasCode(err error, code string) bool {
	refusal, ok := errors.AsType[*wire.Error](err)
	return ok && refusal.Code == code
}

func (c *console) saveOutbox() {
	for _, open := range c.socket.changes {
		if open.Message != nil {
			live.LocalStorage.Set(outboxPrefix+open.Once, string(wire.Encode(open)))
		}
	}
}

// adoptOutbox gives back, as drafts, the messages of closed pages that never arrived.
func (c *console) adoptOutbox() {
	for _, once := range live.LocalStorage.Keys(outboxPrefix) {
		var left change
		err := json.Unmarshal([]byte(live.LocalStorage.Get(outboxPrefix+once)), &left)
		live.LocalStorage.Set(outboxPrefix+once, "")
		// A page that was only hidden still has its own.
		if err != nil || left.Message == nil || slices.ContainsFunc(c.socket.changes, func(own *change) bool { return own.Once == once }) {
			continue
		}
		go func() {
			m := *left.Message
			reply := c.socket.await(&left, left.query())
			if m.Back {
				var unsent []wire.Unsent
				if decode(reply, &unsent) == nil {
					c.giveBack(m.Session, unsent)
				}
			} else if err := c.settle(m, decode(reply, nil)); err != nil {
				c.update(func() {
					c.drafts.prepend(m.Session, m.Text, m.Images...)
					c.problem = locales.Join(messages.Text("outbox.returned"), locales.TextOf(err)).Err()
				})
			}
		}()
	}
}
