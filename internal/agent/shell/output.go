//go:build !js

package shell

import (
	"sync"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// refresh is how long output gathers before it is shown, so that a flood costs
// a few updates a second.
const refresh = 50 * time.Millisecond

// output streams what a command prints into one entry.
type output struct {
	session agent.Session
	text    clip.Buffer

	mu    sync.Mutex
	entry transcript.Entry
	due   *time.Timer
}

func newOutput(session agent.Session) *output {
	o := &output{session: session, entry: transcript.Entry{Kind: transcript.Output, Status: transcript.Running}}
	o.entry.Seq = session.Append(o.entry)
	return o
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.due == nil {
		o.due = time.AfterFunc(refresh, o.flush)
	}
	return o.text.Write(p)
}

func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.due = nil
	if o.entry.Status == transcript.Running {
		o.show()
	}
}

func (o *output) end(status transcript.Status, notes ...locales.Text) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.entry.Status = status
	o.show(notes...)
}

func (o *output) show(notes ...locales.Text) {
	kept := o.text.Output()
	if kept.Omitted != "" {
		notes = append(notes, messages.Text("end.omitted", "Size", kept.Omitted))
	}
	o.entry.Text, o.entry.Original, o.entry.Note = kept.Text, kept.Original, locales.Join(notes...)
	o.session.Update(o.entry)
}
