package control

import (
	"context"
	"fmt"
	"time"

	"github.com/interlock/interlock/control/audit"
)

// grant is one unbroken spell of a plugin's permission to call. Granting again
// after a revocation makes a new one, which revives none of the old one's calls.
type grant struct {
	plugin   string
	standing context.Context
	revoke   context.CancelFunc

	// These are guarded by the gateway's mutex.
	waiting    int
	refusals   int
	quietUntil time.Time
}

// Grant lets a plugin call. It fails only for an id that is not valid.
func (g *Gateway) Grant(plugin string) error {
	if !ValidPluginID(plugin) {
		return fmt.Errorf("control: %s is not a valid plugin id", quoted(plugin))
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.grants[Plugin(plugin)] == nil {
		standing, revoke := context.WithCancel(context.Background())
		g.grants[Plugin(plugin)] = &grant{plugin: plugin, standing: standing, revoke: revoke}
	}
	return nil
}

// Revoke ends a plugin's grant at once, and withdraws its prompts.
func (g *Gateway) Revoke(plugin string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if grant := g.grants[Plugin(plugin)]; grant != nil {
		grant.revoke()
		delete(g.grants, Plugin(plugin))
	}
}

// admit is step 1. The grant is nil for the callers that need none.
func (g *Gateway) admit(caller Caller) (*grant, error) {
	if caller == User || caller == MCP {
		return nil, nil
	}
	g.mu.Lock()
	grant := g.grants[caller]
	g.mu.Unlock()
	if grant == nil {
		return nil, deny(audit.NoGrant, "grant.missing")
	}
	return grant, nil
}
