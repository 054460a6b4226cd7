//go:build !js

package consent

import (
	"context"
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/wire"
)

// Page is a control.Consent that shows its prompt in every open tab.
type Page struct {
	changes *changes.Hub

	mu      sync.Mutex
	lastID  int
	showing *wire.Consent
	answer  chan control.Answer
}

// NewPage returns a service that asks the tabs that watch hub.
func NewPage(hub *changes.Hub) *Page {
	// Counting from the clock keeps an answer meant for an earlier run from
	// fitting a prompt of this one.
	return &Page{changes: hub, lastID: int(time.Now().UnixMicro())}
}

// Ask waits for the first answer from any tab.
func (p *Page) Ask(ctx context.Context, prompt ask.Prompt) (control.Answer, error) {
	if !p.changes.Watched() {
		return control.Answer{}, messages.Text("page.nobody").Err()
	}
	answer := make(chan control.Answer, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.showing, p.answer = &wire.Consent{ID: id, Prompt: prompt}, answer
	p.mu.Unlock()
	p.changes.Notify()

	select {
	case a := <-answer:
		return a, nil
	case <-ctx.Done():
		p.Answer(wire.Answer{Prompt: id})
		return control.Answer{}, ctx.Err()
	}
}

// Showing returns the prompt that waits for an answer, or nil.
func (p *Page) Showing() *wire.Consent {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.showing
}

// Answer settles the prompt that it names. An answer to any other does nothing.
func (p *Page) Answer(a wire.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.showing != nil && p.showing.ID == a.Prompt {
		p.showing = nil
		p.answer <- control.Answer{Allow: a.Allow, Acknowledged: a.Acknowledged}
		p.changes.Notify()
	}
}
