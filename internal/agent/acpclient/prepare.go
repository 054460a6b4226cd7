//go:build !js

package acpclient

import (
	"context"
	"slices"
	"sync"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// offer is what an agent says it has, before any prompt.
type offer struct {
	commands []agent.Command
	// options have the values that a new conversation starts with.
	options         []transcript.Option
	images, deletes bool
}

// offers holds what one kind of agent last offered in each project, for a session
// that cannot start it yet.
type offers struct {
	mu        sync.Mutex
	byProject map[string]offer
	// spare is the last session to have been prepared. Only it keeps a process that has
	// had no prompt, or else looking through sessions would fill the memory.
	spare *client
}

func (c *client) lastOffer() (last offer, ok bool) {
	c.offers.mu.Lock()
	defer c.offers.mu.Unlock()
	last, ok = c.offers.byProject[c.workspace.Dir()]
	return last, ok
}

func (c *client) noteOffer(change func(*offer)) {
	c.offers.mu.Lock()
	defer c.offers.mu.Unlock()
	last := c.offers.byProject[c.workspace.Dir()]
	change(&last)
	c.offers.byProject[c.workspace.Dir()] = last
}

// repeatOffer tells the session what the agent last offered, with the user's picks.
func (c *client) repeatOffer() {
	last, ok := c.lastOffer()
	c.session.SetCommands(c.withPlan(last.commands))
	if !ok {
		return
	}
	options, chosen := slices.Clone(last.options), c.session.Chosen()
	for i, option := range options {
		if among(option.Choices, chosen[option.Kind]) {
			options[i].Value = chosen[option.Kind]
		}
	}
	c.session.SetOptions(options)
	c.session.SetTakesImages(last.images)
}

// Prepare starts the agent only in the sandbox, and read-only. Anywhere else, merely
// starting it runs the project's hooks and servers, with no checkpoint.
func (c *client) Prepare(ctx context.Context) error {
	c.preparing.Lock()
	defer c.preparing.Unlock()
	select {
	case c.busy <- struct{}{}:
		defer func() { <-c.busy }()
	default:
		return nil // a turn has said what is offered, and the next will take the picks
	}
	return c.preparations.Run(ctx, func(ctx context.Context, under preset.Name) error {
		l := c.claim()
		if l == nil || !l.fits(under) {
			if !c.startsEarly(under) {
				if l != nil {
					c.rest(l)
				}
				c.repeatOffer()
				return nil
			}
			var err error
			if l, err = c.replace(ctx, l, preset.ReadOnly, false); err != nil {
				c.unprepared = ctx.Err() == nil
				return err
			}
			defer c.becomeSpare()
		}
		defer c.rest(l)
		return l.prepare(ctx)
	})
}

func (c *client) startsEarly(under preset.Name) bool {
	kept := c.conversation()
	if under == preset.FullAccess {
		// That process cannot take the prompt, so it is started only to learn what is offered.
		_, heard := c.lastOffer()
		return c.confines(preset.ReadOnly) && !c.unprepared && kept.id == "" && !heard
	}
	// Carrying a conversation in can mean running the agent outside.
	return c.confines(under) && !c.unprepared && (kept.id == "" || kept.confined)
}

// prepare opens the session and takes the picks, and then lets the sandbox sleep.
func (l *link) prepare(ctx context.Context) error {
	fresh := !l.opened
	stop := l.hurry(ctx)
	err := l.open()
	if err == nil {
		l.takePicks()
	}
	stop()
	if fresh {
		l.sleep()
	}
	if err == nil {
		return nil
	}
	l.agent.unprepared = ctx.Err() == nil
	if err = l.end(err); ctx.Err() != nil {
		return nil
	}
	return l.agent.describe(err, l.access().Label()).Err()
}

// becomeSpare stops the process of the session that was prepared before this one,
// unless that has had a prompt.
func (c *client) becomeSpare() {
	c.offers.mu.Lock()
	other := c.offers.spare
	c.offers.spare = c
	c.offers.mu.Unlock()
	if other == nil || other == c {
		return
	}
	other.mu.Lock()
	defer other.mu.Unlock()
	if other.idle != nil && !other.link.used.Load() {
		other.link.retire()
	}
}
