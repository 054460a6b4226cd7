//go:build !js

package consent

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

// Page is a control.Consent that shows its prompt in every open tab.
type Page struct {
	changes *changes.Hub

	mu      sync.Mutex
	lastID  int
	showing *wire.Consent // replaced, never changed
	lapsed  *wire.Lapsed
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
		return control.Answer{}, unasked(audit.NobodyToAsk, messages.Text("page.nobody"))
	}
	answer := make(chan control.Answer, 1)
	expires, _ := ctx.Deadline()
	p.mu.Lock()
	p.lastID++
	p.showing, p.answer = &wire.Consent{ID: p.lastID, Prompt: prompt, Expires: expires}, answer
	p.mu.Unlock()
	p.changes.Notify()

	select {
	case a := <-answer:
		return a, nil
	case <-ctx.Done():
		p.mu.Lock()
		p.showing, p.lapsed = nil, &wire.Lapsed{ID: p.lastID, Notice: lapse(prompt, context.Cause(ctx))}
		p.mu.Unlock()
		p.changes.Notify()
		return control.Answer{}, ctx.Err()
	}
}

func lapse(prompt ask.Prompt, cause error) locales.Text {
	id := "lapsed.withdrawn"
	if refusal, ok := errors.AsType[*control.Error](cause); ok && refusal.Reason == audit.TimedOut {
		id = "lapsed.timedOut"
	} else if ok && refusal.Reason == audit.Outdated {
		id = "lapsed.outdated"
	}
	return messages.Text(id, "Plugin", prompt.Plugin, "Operation", prompt.Operation)
}

// Revise implements control.Reviser.
func (p *Page) Revise(prompt ask.Prompt) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.showing == nil {
		return false
	}
	p.showLocked(p.showing.ID, prompt)
	return true
}

func (p *Page) showLocked(id int, prompt ask.Prompt) {
	p.showing = &wire.Consent{ID: id, Prompt: prompt, Expires: p.showing.Expires}
	p.changes.Notify()
}

// Showing returns the prompt that waits for an answer, and the last that got none.
// Either may be nil.
func (p *Page) Showing() (*wire.Consent, *wire.Lapsed) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.showing, p.lapsed
}

// Answer settles the prompt that it names. An answer to any other does nothing.
func (p *Page) Answer(a wire.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.showing == nil || p.showing.ID != a.Prompt:
	case a.Allow && a.Revision != p.showing.Prompt.Revision:
		// It crossed with a revision. That tab has closed its dialog, so ask afresh.
		p.lastID++
		p.showLocked(p.lastID, p.showing.Prompt)
	default:
		p.showing = nil
		p.answer <- control.Answer{Allow: a.Allow, Acknowledged: a.Acknowledged}
		p.changes.Notify()
	}
}

// unasked is a refusal that is not the user's.
func unasked(reason string, message locales.Text) error {
	return &control.Error{Code: control.PermissionDenied, Message: message, Reason: reason}
}
