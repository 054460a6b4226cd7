//go:build !js

package mcp

import (
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
)

// Refusals audits the requests that had a wrong secret, or none. Anyone on the
// computer can make them, so after the first, one line counts each period's.
type Refusals struct {
	Audit control.Auditor

	mu      sync.Mutex
	untold  int
	period  *time.Timer // nil while the next is to be told at once
	stopped bool
}

func (r *Refusals) add() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.untold++; r.period == nil {
		r.tellLocked()
	}
}

func (r *Refusals) tellLocked() {
	if r.period = nil; r.untold == 0 || r.stopped {
		return
	}
	// The request was refused whatever becomes of its line.
	_ = r.Audit.Record(audit.Entry{
		Time: time.Now().UTC(), Caller: string(control.MCP), Operation: "mcp/authenticate", Outcome: string(control.PermissionDenied),
		Subject: audit.Subject{Reason: audit.WrongSecret, Count: r.untold},
	})
	r.untold, r.period = 0, time.AfterFunc(limits.WrongSecretPeriod, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.tellLocked()
	})
}

// Close writes what has yet to be told.
func (r *Refusals) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tellLocked()
	r.stopped = true
}
