//go:build !js

package acpclient

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// client is one session's agent. It starts a process when a prompt needs one, or
// ahead of that in Prepare.
type client struct {
	*provider
	workspace *workspace.Workspace
	session   agent.Session
	// A preparation is like a turn, in that closing the client ends it.
	turns, preparations *agent.Turns
	// busy is full while a turn or a preparation has the process. Preparations wait for
	// each other on preparing, and so can tell that it is a turn.
	busy      chan struct{}
	preparing sync.Mutex
	// unprepared keeps an agent that failed to start from being tried again before a
	// prompt. It is guarded by busy.
	unprepared bool
	// planning keeps the agent in its plan mode from one prompt to the next.
	planning atomic.Bool
	recall   sync.Once

	usageMu sync.Mutex
	usage   transcript.Usage

	mu   sync.Mutex
	link *link
	idle *time.Timer
}

func (c *client) Prompt(ctx context.Context, text string, attached ...agent.Attachment) error {
	return c.turns.Run(ctx, func(ctx context.Context, under preset.Name) error {
		c.recall.Do(func() { c.planning.Store(c.conversation().planning) })
		task, plans := c.planIn(text)
		if plans {
			text = task
		}
		if err := c.admit(text, under); err != nil {
			return err
		}
		if plans && text == "" && len(attached) == 0 {
			c.togglePlanning()
			return nil
		}
		select {
		case c.busy <- struct{}{}:
			defer func() { <-c.busy }()
		case <-ctx.Done():
			return nil
		}
		c.unprepared = false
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
		if plans {
			c.planning.Store(true)
		}
		defer func() {
			if c.planning.Load() {
				l.feed.notice("", c.text("notice.planning"), "")
			}
		}()
		return l.turn(ctx, text, attached, under)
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
	l := c.claim()
	if l != nil && l.fits(under) && l.use() {
		err := l.wake(under)
		if err == nil {
			return l, nil
		}
		l.kill(err) // a new sandbox will do, or will say why not
	}
	return c.replace(ctx, l, under, true)
}

// replace starts a process, in place of the old one if there is one.
func (c *client) replace(ctx context.Context, old *link, under preset.Name, forTurn bool) (*link, error) {
	if old != nil {
		old.close()
	}
	l, err := c.start(ctx, under, forTurn)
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
	c.preparations.Close()
	c.turns.Close()
	if l := c.claim(); l != nil {
		l.close()
	}
}
