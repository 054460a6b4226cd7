//go:build !js

package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/agents"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/plugins"
	"github.com/interlock/interlock/internal/server"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// Options are the command's flags, as typed, and what it supplies beside them.
// An empty folder, agent or consent stands for the default.
type Options struct {
	Addr, Data, Workspace, Agent, Plugins, Consent string

	MCP bool
	// MCPSecret, if set, is used in place of the stored one.
	MCPSecret string

	// Program is how the command was started, for a message that says how to run it again.
	Program string
	Version string
	// Site is called once the options have proved good, since it can be slow.
	Site func() (server.Site, error)
	// SiteCache is where Site keeps what it builds, out of the agents' reach.
	SiteCache string
	// Out receives the sign-in link.
	Out io.Writer
	Log *slog.Logger
}

// plan is the options, checked. Its paths are absolute and free of links.
type plan struct {
	data, consent string
	plugins       plugins.Found
	agents        *agents.Registry
	// New sessions get these two.
	workspace *workspace.Workspace
	agent     agent.Spec
}

// adoption gives a format 1 store's sessions what new ones get.
func (p plan) adoption() store.Adoption {
	info := p.agents.Provider(p.agent).Info()
	if info.Shell {
		info.Name = "Shell" // as the console calls it
	}
	return store.Adoption{Workspace: p.workspace.Dir(), Agent: store.Agent(p.agent), AgentName: info.Name}
}

func (o Options) check() (p plan, err error) {
	addr, err := loopback.Parse(o.Addr)
	if err != nil {
		return p, fmt.Errorf("--addr %q: %w", o.Addr, err)
	}
	p.consent = cmp.Or(strings.ToLower(strings.TrimSpace(o.Consent)), "page")
	if !slices.Contains([]string{"page", "native", "none"}, p.consent) {
		return p, fmt.Errorf("--consent %q: it must be page, native or none", o.Consent)
	}
	if p.data, err = dataFolder(o.Data); err != nil {
		return p, fmt.Errorf("--data %q: %w", o.Data, disk.Cause(err))
	}
	workspaces := &workspace.Set{Data: p.data}
	if p.workspace, err = workspaceFolder(o.Workspace, workspaces); err != nil {
		return p, fmt.Errorf("--workspace: %s", locales.TextOf(err).In(locales.English))
	}
	if o.SiteCache != "" {
		cache, err := workspace.Resolve(o.SiteCache)
		if err != nil {
			return p, err
		}
		workspaces.Protected = append(workspaces.Protected, cache)
	}
	if o.Plugins != "" {
		if p.plugins, err = findPlugins(o.Plugins, addr, workspaces); err != nil {
			return p, fmt.Errorf("--plugins %q: %w", o.Plugins, disk.Cause(err))
		}
	}
	if p.agent, err = agents.Parse(o.Agent); err != nil {
		return p, fmt.Errorf("--agent: %w", err)
	}
	// An agent that is not installed yet is no reason to stop: its sessions say so.
	p.agents = agents.New(workspaces, o.Log)
	if err := p.agents.Provider(p.agent).Check(p.workspace); err != nil && p.workspace.Overlap() != "" {
		return p, fmt.Errorf("--agent: %w", err)
	}
	return p, nil
}

// findPlugins also protects their folders.
func findPlugins(given string, addr netip.AddrPort, workspaces *workspace.Set) (found plugins.Found, err error) {
	dir, err := workspace.Resolve(given)
	if err == nil {
		found, err = plugins.Scan(dir)
	}
	if err != nil {
		return found, err
	}
	if addr.Addr().Is6() {
		return found, errors.New("a panel's security policy cannot name an IPv6 address; use --addr with 127.0.0.1")
	}
	workspaces.Protected = append(workspaces.Protected, dir)
	for _, manifest := range found.Manifests {
		if workspace.Holds(manifest.Dir, workspaces.Data) {
			return found, fmt.Errorf("the plugin %s holds the data folder, which its panel could then read", manifest.ID)
		}
		if !workspace.Holds(dir, manifest.Dir) {
			workspaces.Protected = append(workspaces.Protected, manifest.Dir)
		}
	}
	return found, nil
}

func dataFolder(dir string) (string, error) {
	if dir == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no default, because %w", err)
		}
		dir = filepath.Join(config, "interlock")
	}
	return workspace.Resolve(dir)
}

func workspaceFolder(given string, workspaces *workspace.Set) (*workspace.Workspace, error) {
	dir, err := workspace.Resolve(cmp.Or(given, filepath.Join(workspaces.Data, "workspace")))
	if err != nil {
		return nil, err
	}
	w := workspaces.At(dir)
	if err := w.Check(); given != "" || control.CodeOf(err) != control.NotFound {
		return w, err
	}
	return w, nil // the sample is made later
}
