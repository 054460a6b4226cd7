//go:build !js

package acpclient

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/preset"
)

// Forget deletes the conversation on each side of the sandbox where it has been.
func (c *client) Forget(ctx context.Context) (err error) {
	kept := c.conversation()
	if kept.id == "" {
		return nil
	}
	for _, confined := range []bool{true, false} {
		if confined == kept.confined || kept.carried {
			err = errors.Join(err, c.forget(ctx, kept.id, confined))
		}
	}
	return err
}

func (c *client) forget(ctx context.Context, id string, confined bool) (err error) {
	// A known agent's files are enough, which saves starting it only to ask.
	last, heard := c.lastOffer()
	switch {
	case c.erase == nil && !last.deletes && (c.known() || heard):
	case confined && c.Enforcement() != agent.Sandboxed, !confined && !c.trusted():
		err = errors.New("the agent cannot be run safely where its conversation is")
	case c.erase != nil && !plainID.MatchString(id):
		err = errNotPlain
	case c.erase != nil:
		err = c.eraseByCommand(ctx, id, confined)
	default:
		err = c.eraseByProtocol(ctx, id, confined)
	}
	if c.archive.Folder == "" {
		return err
	}
	return errors.Join(err, c.withHome(func(h *home.Home) error { return h.Erase(c.archive, id, home.Direction(confined)) }))
}

// trusted reports whether the agent may be run outside: not below Full access, if
// confined code could have changed its program.
func (c *client) trusted() bool {
	program, err := c.locate()
	return err == nil && (c.session.Preset() == preset.FullAccess || !slices.ContainsFunc(append([]string{program}, c.argv[1:]...),
		func(word string) bool { return filepath.IsAbs(word) && c.workspace.Set().Writable(word) }))
}

func (c *client) eraseByCommand(ctx context.Context, id string, confined bool) error {
	l, err := c.newLink(preset.ReadOnly, confined)
	if err != nil {
		return err
	}
	defer l.kill(errRetired)
	defer context.AfterFunc(ctx, func() { l.kill(context.Cause(ctx)) })()
	return l.runAside(confined, command{args: append(slices.Clone(c.erase), id)})
}

func (c *client) eraseByProtocol(ctx context.Context, id string, confined bool) error {
	l, err := c.newLink(preset.ReadOnly, confined)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { l.kill(context.Cause(ctx)) })()
	// Not in the project, whose settings could name something to run.
	if err := l.launch(c.user().Path(".")); err != nil {
		return err
	}
	defer l.close()
	defer l.hurry(ctx)()
	if err := l.greet(); err != nil || l.can.SessionCapabilities.Delete == nil {
		return err
	}
	_, err = call[struct{}](l.rpc, acp.AgentMethodSessionDelete, acp.DeleteSessionRequest{SessionId: acp.SessionId(id)})
	return err
}
