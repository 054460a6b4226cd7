//go:build !js

package server

import (
	"crypto/rand"
	"encoding/json"
	"sync"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// ledger remembers how the user's latest changes ended, for a tab that lost its
// connection before the reply.
type ledger struct {
	run string

	mu       sync.Mutex
	outcomes map[string]*outcome
	// ring holds their keys, and count is how many there have been.
	ring  [limits.Outcomes]string
	count int
}

// outcome is final once done is closed.
type outcome struct {
	done   chan struct{}
	result json.RawMessage
	err    error
}

func (o *outcome) settle(result json.RawMessage, err error) {
	o.result, o.err = result, err
	close(o.done)
}

func newLedger() *ledger { return &ledger{run: rand.Text(), outcomes: map[string]*outcome{}} }

func (l *ledger) mark() wire.Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return wire.Mark{Run: l.run, Count: l.count}
}

// claim returns a key's outcome. If it is fresh, the caller must settle it.
func (l *ledger) claim(key string) (_ *outcome, fresh bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.outcomes[key]; known != nil {
		return known, false
	}
	slot := &l.ring[l.count%len(l.ring)]
	delete(l.outcomes, *slot)
	*slot, l.outcomes[key] = key, &outcome{done: make(chan struct{})}
	l.count++
	return l.outcomes[key], true
}

// absent says what it means that a request made since a mark is not in the ledger.
func (l *ledger) absent(since wire.Mark) error {
	if now := l.mark(); since.Run != now.Run || now.Count-since.Count > len(l.ring) {
		return refuse(wire.Unknown, "outcome.unknown")
	}
	return refuse(wire.Unavailable, "outcome.never")
}
