//go:build !js

package plugins

import (
	"errors"
	"log/slog"
	"maps"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

// Config is what a Registry is built from.
type Config struct {
	Found Found
	// Console is the one origin that may frame a panel.
	Console string
	// Data is the data folder's path, from which the panels' port is first picked.
	Data string
	// Remembered is what the store holds, and Commit writes to it.
	Remembered map[string]store.Plugin
	Commit     func(store.Change) error
	Gateway    *control.Gateway
	Audit      control.Auditor
	// Changed is called after a permission is given or taken away.
	Changed func(plugin, permission string, granted bool)
	Log     *slog.Logger
}

// Registry is the running plugins. It is safe for concurrent use.
type Registry struct {
	config Config
	loaded []*plugin
	broken []locales.Text
	ports  ports

	// changing is held for the whole of a change of grant. Take it first.
	changing sync.Mutex
	mu       sync.Mutex
	// records is replaced, never changed, under both locks.
	records map[string]store.Plugin
}

type plugin struct {
	Manifest
	address
	// files is what was on disk when it was last looked at.
	files atomic.Pointer[fileSums]
}

// Start serves each plugin's panel. One whose port is taken is reported as broken.
func Start(config Config) (*Registry, error) {
	r := &Registry{config: config, broken: slices.Clone(config.Found.Broken), records: map[string]store.Plugin{}, ports: newPorts(config.Data, config.Remembered)}
	maps.Copy(r.records, config.Remembered)
	for _, manifest := range config.Found.Manifests {
		record, err := r.ports.place(manifest.ID, r.records[manifest.ID])
		if err != nil {
			r.broken = append(r.broken, broken(manifest.ID, err))
			continue
		}
		r.records[manifest.ID] = record
		r.loaded = append(r.loaded, &plugin{Manifest: manifest, address: addressOf(manifest.ID, record)})
	}
	if len(r.records) > len(config.Remembered) {
		if err := config.Commit(store.Change{Plugins: r.records}); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	for _, p := range r.loaded {
		r.verify(p)
		r.enforce(p)
	}
	for port, server := range r.ports.bound {
		server.Serve(r.panels(port), config.Log)
	}
	for _, text := range r.broken {
		config.Log.Warn(text.In(locales.English))
	}
	return r, nil
}

// Close stops serving the panels.
func (r *Registry) Close() error { return r.ports.close() }

// FrameSources is the console's frame-src. A page's policy is fixed when it loads, so
// this covers the panels of later runs too. It names their ports, since it is also
// what keeps a panel from navigating to another server.
func (r *Registry) FrameSources() []string { return r.ports.sources(r.config.Remembered) }

// Broken says what is wrong with each plugin that did not load, or not as written.
func (r *Registry) Broken() []locales.Text { return r.broken }

// Has reports whether a plugin loaded.
func (r *Registry) Has(id string) bool { return r.find(id) != nil }

func (r *Registry) find(id string) *plugin {
	if i := slices.IndexFunc(r.loaded, func(p *plugin) bool { return p.ID == id }); i >= 0 {
		return r.loaded[i]
	}
	return nil
}

// List describes the plugins that loaded, in order of id.
func (r *Registry) List() []wire.Plugin {
	var list []wire.Plugin
	for _, p := range r.loaded {
		permissions := map[string]bool{}
		for _, permission := range p.Permissions {
			permissions[permission] = r.granted(p, permission)
		}
		page := url.URL{Path: "/" + p.Panel}
		listed := wire.Plugin{ID: p.ID, Name: p.Name, Origin: p.origin, Panel: p.origin + page.EscapedPath(), Probe: p.origin + "/" + probePage, Permissions: permissions, Files: r.standing(p)}
		if p.former != "" {
			listed.Carrier = p.former + "/" + carrierPage
		}
		list = append(list, listed)
	}
	return list
}
