//go:build !js

package agent

import (
	"context"
	"errors"
	"sync"

	"github.com/interlock/interlock/preset"
)

// ErrLowered is the cause of a turn that ended because its preset was lowered.
var ErrLowered = errors.New("the session's preset was lowered")

// Turns ties an Agent's running turn to the preset under which it began.
type Turns struct {
	session Session

	mu     sync.Mutex
	under  preset.Name
	cancel context.CancelCauseFunc
	closed bool
	active sync.WaitGroup
}

// NewTurns returns the Turns of a session.
func NewTurns(session Session) *Turns {
	return &Turns{session: session, cancel: func(error) {}}
}

// Run calls turn with the session's preset, and a context that also ends when
// that preset is lowered or the Turns are closed.
func (t *Turns) Run(ctx context.Context, turn func(context.Context, preset.Name) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// One lock covers reading the preset and recording it, so no change is missed.
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return nil
	}
	under := t.session.Preset()
	t.under, t.cancel = under, cancel
	t.active.Add(1)
	t.mu.Unlock()
	defer t.active.Done()
	return turn(ctx, under)
}

// PresetChanged ends the running turn, with [ErrLowered], if it began under a
// higher preset than the session has now.
func (t *Turns) PresetChanged() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.under.Above(t.session.Preset()) {
		t.cancel(ErrLowered)
	}
}

// Close ends the running turn and waits for it. Later turns do not run.
func (t *Turns) Close() {
	t.mu.Lock()
	t.closed = true
	t.cancel(nil)
	t.mu.Unlock()
	t.active.Wait()
}
