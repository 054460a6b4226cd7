//go:build !js

package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/host/auditlog"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/plugins"
	"github.com/interlock/interlock/internal/plugins/consent"
	"github.com/interlock/interlock/internal/server/mcp"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/internal/wire"
)

// Site serves the console's pages and assets, which hold no secret or user data.
type Site interface {
	http.Handler
	// Release names the build, which a page must match to connect.
	Release() string
	// InlineHashes names the only inline script and styles that may run.
	InlineHashes() (script, style string)
}

// Config is what a Server is built from.
type Config struct {
	Listener *loopback.Server
	Site     Site
	// MCP is nil while the endpoint is off.
	MCP http.Handler
	// OwnMCPSecret says that its secret is the stored one.
	OwnMCPSecret bool
	Version      string

	Host    *host.Host
	Gateway *control.Gateway
	Plugins *plugins.Registry
	Consent *consent.Page
	Audit   *auditlog.Log
	Keys    *signin.Keys
	Changes *changes.Hub
	// SignedOut is called when the user has ended the printed link.
	SignedOut func()
	Log       *slog.Logger
}

// Server is a running console.
type Server struct {
	Config
	headers http.Header
	started time.Time
	ledger  *ledger
	// tabs and strangers count the connections after and before their hello.
	tabs, strangers chan struct{}

	// mu keeps a connection from joining once Close has begun to wait.
	mu          sync.Mutex
	open        context.Context
	shut        context.CancelFunc
	connections sync.WaitGroup
}

// Start begins to serve.
func Start(config Config) *Server {
	s := &Server{
		Config: config, started: time.Now(), ledger: newLedger(), headers: securityHeaders(config.Site, config.Plugins.FrameSources()),
		tabs: make(chan struct{}, limits.Tabs), strangers: make(chan struct{}, limits.Strangers),
	}
	s.open, s.shut = context.WithCancel(context.Background())
	config.Listener.Serve(http.HandlerFunc(s.route), config.Log)
	return s
}

// Close ends every tab's connection, and waits for its calls.
func (s *Server) Close() {
	s.mu.Lock()
	s.shut()
	s.mu.Unlock()
	s.connections.Wait()
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	for name := range s.headers {
		w.Header().Set(name, s.headers.Get(name))
	}
	switch path := r.URL.Path; {
	case !s.Listener.Addressed(r):
		http.Error(w, "Interlock answers only its own pages, at "+s.Listener.Origin(), http.StatusForbidden)
	case path == wire.Path:
		s.serveSocket(w, r)
	case path == mcp.Path && s.MCP != nil:
		s.MCP.ServeHTTP(w, r)
	case path == mcp.Path:
		http.Error(w, "MCP is off. Start Interlock with --mcp.", http.StatusNotFound)
	default:
		s.Site.ServeHTTP(w, r)
	}
}

func securityHeaders(site Site, frames []string) http.Header {
	script, style := site.InlineHashes()
	h := http.Header{}
	h.Set("Content-Security-Policy", strings.Join([]string{
		"default-src 'none'", "script-src 'self' 'wasm-unsafe-eval' " + script, "style-src 'self' " + style, "img-src 'self' data:",
		"connect-src 'self'", "manifest-src 'self'", "worker-src 'self'",
		"frame-src " + cmp.Or(strings.Join(frames, " "), "'none'"),
		"frame-ancestors 'none'", "base-uri 'none'", "form-action 'none'",
	}, "; "))
	// The microphone keeps its default, under which a frame has it only by its allow
	// attribute. A list here would leave out plugins that are added while the page is open.
	h.Set("Permissions-Policy", "camera=(), display-capture=(), geolocation=()")
	h.Set("X-Frame-Options", "DENY")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	return h
}
