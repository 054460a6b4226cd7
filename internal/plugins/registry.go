//go:build !js

package plugins

import (
	"errors"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

// Config is what a Registry is built from.
type Config struct {
	Found Found
	// Console is the one origin that may frame a panel.
	Console string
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

	// changing is held for the whole of a change of grant. Take it first.
	changing sync.Mutex
	mu       sync.Mutex
	// records is replaced, never changed, under both locks.
	records map[string]store.Plugin
}

type plugin struct {
	Manifest
	server *loopback.Server
	// files is what was on disk when it was last looked at.
	files atomic.Pointer[fileSums]
}

// New plugins get ports below those that systems hand out for outgoing
// connections, so that theirs is likely to be free at the next start.
const (
	firstPort = 20000
	portCount = 12000
)

// Start serves each plugin's panel. One whose port is taken is reported as broken.
func Start(config Config) (*Registry, error) {
	r := &Registry{config: config, broken: slices.Clone(config.Found.Broken), records: map[string]store.Plugin{}}
	maps.Copy(r.records, config.Remembered)
	for _, manifest := range config.Found.Manifests {
		server, err := r.listen(manifest.ID)
		if err != nil {
			r.broken = append(r.broken, broken(manifest.ID, err))
			continue
		}
		r.loaded = append(r.loaded, &plugin{Manifest: manifest, server: server})
	}
	if len(r.records) > len(config.Remembered) {
		if err := config.Commit(store.Change{Plugins: r.records}); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	for _, p := range r.loaded {
		r.verify(p)
		p.server.Serve(r.pinned(p, r.panel(p)), config.Log)
		r.enforce(p)
	}
	for _, text := range r.broken {
		config.Log.Warn(text.In(locales.English))
	}
	return r, nil
}

// listen gives a plugin the port that it has always had, or one that no plugin
// has ever had. The browser ties storage to the origin, so that would vanish
// with a new port, and leak with a reused one.
func (r *Registry) listen(id string) (server *loopback.Server, err error) {
	at := func(port int) (*loopback.Server, error) {
		server, err := loopback.Listen(net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
		if err != nil {
			return nil, fault("port", "Port", strconv.Itoa(port), "Cause", err.Error())
		}
		return server, nil
	}
	if record, known := r.records[id]; known {
		return at(record.Port)
	}
	taken := map[int]bool{}
	for _, record := range r.records {
		taken[record.Port] = true
	}
	err = fault("noPort")
	for range 100 {
		if port := firstPort + rand.IntN(portCount); !taken[port] {
			if server, err = at(port); err == nil {
				r.records[id] = store.Plugin{Port: port}
				break
			}
		}
	}
	return server, err
}

// Close stops serving the panels.
func (r *Registry) Close() error {
	var errs []error
	for _, p := range r.loaded {
		errs = append(errs, p.server.Close())
	}
	return errors.Join(errs...)
}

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
		origin, page := p.server.Origin(), url.URL{Path: "/" + p.Panel}
		list = append(list, wire.Plugin{ID: p.ID, Name: p.Name, Origin: origin, Panel: origin + page.EscapedPath(), Permissions: permissions, Files: r.standing(p)})
	}
	return list
}
