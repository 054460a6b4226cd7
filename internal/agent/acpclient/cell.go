//go:build !js

package acpclient

import (
	"context"
	"errors"
	"sync"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/sandbox"
)

// cell is an agent's box in the sandbox, which is awake only during a turn. A nil
// cell is that of an unconfined agent, and does nothing.
type cell struct {
	session agent.Session
	// syncLogins is called on each side of a turn.
	syncLogins func()

	mu              sync.Mutex
	box             *sandbox.Box
	awake, writable bool
}

// wake begins a turn, or makes the project writable during one.
func (c *cell) wake(ctx context.Context, writable bool) error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.wakeLocked(ctx, writable)
}

func (c *cell) wakeLocked(ctx context.Context, writable bool) error {
	if c.awake && c.writable == writable {
		return nil
	}
	if !c.awake {
		c.syncLogins()
	}
	c.awake, c.writable = true, writable
	return c.box.Wake(ctx, writable)
}

// sleep ends a turn, and offers the user what the sandbox has held back.
func (c *cell) sleep() error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sleepLocked()
}

func (c *cell) sleepLocked() error {
	c.awake = false
	held, err := c.box.Sleep()
	agent.OfferHeld(c.session, held)
	c.syncLogins()
	return err
}

// whileAsleep calls do while the agent cannot write the project, so that a command's
// changes count as the user's.
func (c *cell) whileAsleep(ctx context.Context, do func()) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.sleepLocked(); err != nil {
		return err
	}
	do()
	return c.wakeLocked(ctx, c.writable)
}

// Wait returns the agent's exit status, once what it left has been dealt with.
func (c *cell) Wait() (status int, err error) {
	status, err = c.box.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return status, errors.Join(err, c.sleepLocked())
}
