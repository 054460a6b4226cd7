//go:build !js

// Package launch checks the host's options, and assembles and starts its parts.
package launch

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/catalog"
	"github.com/interlock/interlock/internal/checkpoint"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/host/auditlog"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/host/clock"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/plugins"
	"github.com/interlock/interlock/internal/plugins/consent"
	"github.com/interlock/interlock/internal/server"
	"github.com/interlock/interlock/internal/server/mcp"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/internal/workspace"
)

// Console is a running host.
type Console struct {
	origin string
	keys   *signin.Keys
	// closers undo the steps of Start, and run last to first.
	closers []func() error

	outMu sync.Mutex
	out   io.Writer
}

// Start runs a host and prints its sign-in link. Whatever can be refused without
// touching the disk is refused first. An error is one line that names its flag.
func Start(o Options) (*Console, error) {
	c := &Console{out: o.Out}
	if err := c.start(o); err != nil {
		_ = c.Close() // the first error is the one to tell
		return nil, err
	}
	return c, nil
}

func (c *Console) start(o Options) error {
	plan, err := o.check()
	if err != nil {
		return err
	}
	listener, err := loopback.Listen(o.Addr)
	if err != nil && store.InUse(plan.data) {
		return o.dataError(plan.data, store.ErrInUse)
	} else if err != nil {
		return fmt.Errorf("--addr %q: %w; choose another port, or 0 for any free one", o.Addr, err)
	}
	c.origin = listener.Origin()
	c.closers = append(c.closers, listener.Close)

	config, err := c.open(o, plan)
	if err != nil {
		return o.dataError(plan.data, err)
	}
	if config.Site, err = o.Site(); err != nil {
		return err
	}
	var newSecret string
	if o.MCP {
		if config.MCP, newSecret, err = c.endpoint(o, config); err != nil {
			return o.dataError(plan.data, err)
		}
	}
	config.Listener = listener
	running := server.Start(config)
	// The port now closes first too, so that nothing arrives while the rest stops.
	c.closers = append(c.closers, func() error { running.Close(); return nil }, listener.Close)

	c.printLink()
	if o.MCP {
		c.printf("MCP is on at %s%s\n", c.origin, mcp.Path)
	}
	if newSecret != "" {
		c.printf("Its bearer secret, shown only this once: %s\n", newSecret)
	}
	return nil
}

// open builds everything that lives in the data folder.
func (c *Console) open(o Options, plan plan) (server.Config, error) {
	adoption := plan.adoption()
	adoption.Announce = func() {
		o.Log.Info("importing the data folder of an earlier release; its sessions take this workspace and agent", "workspace", adoption.Workspace, "agent", adoption.AgentName)
	}
	db, state, err := store.Open(plan.data, adoption)
	if err != nil {
		return server.Config{}, err
	}
	c.closers = append(c.closers, db.Close)
	log, err := auditlog.Open(plan.data, o.Log)
	if err != nil {
		return server.Config{}, err
	}
	c.closers = append(c.closers, log.Close)
	if o.Workspace == "" {
		if err := writeSample(plan.workspace.Dir()); err != nil {
			return server.Config{}, err
		}
	}

	hub := &changes.Hub{}
	sessions, err := host.New(host.Config{
		Store: db, State: state, Agents: plan.agents, Workspace: plan.workspace, Agent: plan.agent, Changes: hub, Audit: log, Log: o.Log,
		Now:         clock.Now,
		Checkpoints: func(w *workspace.Workspace, show checkpoint.Show) host.Checkpoints { return checkpoint.New(w, show) },
	})
	if err != nil {
		return server.Config{}, err
	}
	c.closers = append(c.closers, sessions.Close)
	go plan.agents.Provider(plan.agent).Caveat() // it may try the sandbox, which the first tab then need not wait for

	page := consent.NewPage(hub)
	services := map[string]control.Consent{"page": page, "native": consent.NewNative(), "none": nil}
	c.keys = signin.New(state.Secrets, db.Commit)
	operations, ownSecret := catalog.New(sessions), o.MCP && o.MCPSecret == ""
	if ownSecret {
		operations = append(operations, catalog.ReplaceMCPSecret(c.keys.NewMCP))
	}
	gateway := control.NewGateway(control.Config{Catalog: operations, Consent: services[plan.consent], Audit: auditor{log, db}})
	registry, err := plugins.Start(plugins.Config{
		Found: plan.plugins, Console: c.origin, Data: plan.data, Remembered: state.Plugins, Commit: db.Commit, Gateway: gateway, Audit: log, Log: o.Log,
		Changed: func(plugin, permission string, granted bool) {
			if permission == ask.DesktopControl && !granted {
				sessions.DropPrompts(control.Plugin(plugin))
			}
			hub.Notify()
		},
	})
	if err != nil {
		return server.Config{}, err
	}
	c.closers = append(c.closers, registry.Close)

	return server.Config{
		Version: o.Version, Host: sessions, Gateway: gateway, Plugins: registry, Consent: page, Audit: log,
		Keys: c.keys, OwnMCPSecret: ownSecret, Changes: hub, SignedOut: c.printLink, Log: o.Log,
	}, nil
}

// auditor finds room for the record of a deletion, which is how a full disk is cured.
type auditor struct {
	log *auditlog.Log
	db  *store.Store
}

func (a auditor) Record(entry audit.Entry) error {
	if entry.Operation == string(wire.DeleteSession) && entry.Outcome == audit.Started {
		return a.db.WithReserve(func() error { return a.log.Record(entry) })
	}
	return a.log.Record(entry)
}

func (c *Console) endpoint(o Options, config server.Config) (handler http.Handler, newSecret string, err error) {
	bearer := c.keys.MCP
	if !config.OwnMCPSecret {
		bearer = func() signin.Hash { return signin.HashOf(o.MCPSecret) }
	} else if bearer() == "" {
		if newSecret, err = c.keys.NewMCP(); err != nil {
			return nil, "", err
		}
	}
	refusals := &mcp.Refusals{Audit: config.Audit}
	c.closers = append(c.closers, func() error { refusals.Close(); return nil })
	handler, err = mcp.New(config.Gateway, bearer, refusals, o.Version)
	return handler, newSecret, err
}

// OnceLink returns a sign-in link that works once, for a command line.
func (c *Console) OnceLink() string { return c.link(c.keys.NewOnceKey()) }

func (c *Console) link(key string) string { return c.origin + "/#" + wire.KeyParam + "=" + key }

func (c *Console) printLink() {
	c.printf("Interlock is ready. Sign in at %s\n", c.link(c.keys.NewRunKey()))
}

func (c *Console) printf(format string, args ...any) {
	c.outMu.Lock()
	defer c.outMu.Unlock()
	_, _ = fmt.Fprintf(c.out, format, args...) // a closed output is no reason to stop
}

// Close stops the host, and waits until its agents have ended and all is stored.
func (c *Console) Close() error {
	var errs []error
	for _, undo := range slices.Backward(c.closers) {
		errs = append(errs, undo())
	}
	c.closers = nil
	return errors.Join(errs...)
}

func (o Options) dataError(dir string, err error) error {
	if err = disk.Cause(err); errors.Is(err, store.ErrDamaged) {
		err = fmt.Errorf("%w; to save what is readable and keep the original, run: %s", err, o.salvageCommand(dir))
	}
	return fmt.Errorf("cannot use the data folder %q: %w", dir, err)
}
