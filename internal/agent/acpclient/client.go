//go:build !js

package acpclient

import (
	"context"
	"sync"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
)

// client is one session's agent. It starts a process when a prompt needs one.
type client struct {
	*provider
	workspace *workspace.Workspace
	session   agent.Session
	turns     *agent.Turns

	mu   sync.Mutex
	link *link
	idle *time.Timer
}

func (c *client) Prepare(context.Context) error { return nil }
func (c *client) Forget(context.Context) error  { return nil }

func (c *client) Prompt(ctx context.Context, text string, _ ...agent.Attachment) error {
	return c.turns.Run(ctx, func(ctx context.Context, under preset.Name) error {
		if err := c.admit(text, under); err != nil {
			return err
		}
		// Only the sandbox can vouch that nothing is written under Read Only.
		if (under != preset.ReadOnly || !c.confines(under)) && !c.session.Checkpoint(ctx) {
			return nil
		}
		l, err := c.connect(ctx, under)
		if err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return err
		}
		defer c.rest(l)
		defer l.sleep()
		return l.turn(ctx, text, under)
	})
}

// admit refuses a prompt that the preset could not govern.
func (c *client) admit(text string, under preset.Name) error {
	if name, ok := c.commandIn(text); ok && reserved(name) {
		return c.text("error.reserved", "Command", name).Err()
	}
	if under != preset.FullAccess && c.Enforcement() == agent.Unenforced {
		return c.Caveat().Err()
	}
	return nil
}

// connect returns a process that is awake, and fit for a preset. Only turns call it.
func (c *client) connect(ctx context.Context, under preset.Name) (*link, error) {
	if l := c.claim(); l != nil {
		if l.fits(under) {
			err := l.wake(under)
			if err == nil {
				return l, nil
			}
			l.kill(err) // a new sandbox will do, or will say why not
		}
		l.close()
	}
	l, err := c.start(ctx, under)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.link = l
	return l, err
}

// claim returns the process, if any, and keeps it from being stopped as idle.
func (c *client) claim() *link {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.idle != nil {
		c.idle.Stop()
		c.idle = nil
	}
	return c.link
}

func (c *client) rest(l *link) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var idle *time.Timer
	idle = time.AfterFunc(c.timeouts.idle, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.idle == idle {
			l.retire()
		}
	})
	c.idle = idle
}

// PresetChanged kills a process that has had more access, even between turns:
// what it left running in the background would keep that access.
func (c *client) PresetChanged() {
	c.turns.PresetChanged()
	c.mu.Lock()
	l := c.link
	c.mu.Unlock()
	if l != nil && l.access().Above(c.session.Preset()) {
		l.kill(agent.ErrLowered)
	}
}

func (c *client) Close() {
	if l := c.claim(); l != nil {
		l.retire() // so that a turn does not wait for an agent that ignores Stop
	}
	c.turns.Close()
	if l := c.claim(); l != nil {
		l.close()
	}
}
