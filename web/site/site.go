package site

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Config describes a site. Package and Name are required.
type Config struct {
	// Package is the import path of the main package that runs in the browser.
	// It is built in the module of the code that calls New.
	Package string
	// Packed is the result of [Pack]. When it is set, nothing is built.
	Packed []byte

	// Name is the page's title and the installed app's name.
	Name        string
	Description string
	// Styles is all of the page's CSS.
	Styles string
	// Icons holds icon.svg, icon-192.png, icon-512.png and icon-maskable.png,
	// which is 512 pixels square. Interlock's own are the default.
	Icons fs.FS

	// Routes are the paths that serve the page, where {name} stands for any one
	// segment. "/" always does.
	Routes []string
	// Base is the path under which the site is served, "/" by default. It is
	// neither relative nor a URL. The page carries it as <html data-base>.
	Base string
	// Shell returns what to show until the program runs, and its language, given
	// the reader's languages. go-app does not escape prerendered attributes, and
	// the page is cached: it must hold nothing of the user's.
	Shell func(languages ...string) (lang string, shell app.UI)
	// ThemeKey names an entry of localStorage. If it holds "light" or "dark", the
	// page has that as <html data-theme> before it is first drawn.
	ThemeKey string

	// Socket is the path of a WebSocket to open while the program downloads. The
	// program finds it, in any state, as window.earlySocket.
	Socket string

	// Log is told when a build starts and ends. It is slog's default if nil.
	Log *slog.Logger
}

// Site serves one release of a program.
type Site struct {
	config  Config
	release string
	// files is everything but the page, by path below Base.
	files map[string]*file
	links links
	// loader and styles are in the page itself, which saves a round trip before it paints.
	loader, styles string
	// pages holds the page in each language that has been asked for.
	pages sync.Map
	mux   *http.ServeMux
}

// New returns the site, having built the program if it had to.
func New(ctx context.Context, config Config) (*Site, error) {
	var err error
	if config.Base, err = cleanBase(config.Base); err != nil {
		return nil, err
	}
	config.Log = cmp.Or(config.Log, slog.Default())
	for _, route := range config.Routes {
		if !strings.HasPrefix(route, "/") || strings.HasSuffix(route, "/") && route != "/" {
			return nil, fmt.Errorf("route %q must start with a slash and not end with one", route)
		}
	}
	var program *program
	if config.Packed != nil {
		program, err = unpack(config.Packed)
	} else {
		program, err = cachedBuild(ctx, config.Package, callerDir(), config.Log)
	}
	if err != nil {
		return nil, err
	}
	s := &Site{config: config, files: map[string]*file{}, mux: http.NewServeMux()}
	if err := s.addFiles(program); err != nil {
		return nil, err
	}
	for path, file := range s.files {
		s.mux.Handle("GET "+s.url(path), file)
	}
	for _, route := range s.routes() {
		s.mux.HandleFunc("GET "+s.url(cmp.Or(route, "{$}")), s.servePage)
	}
	return s, nil
}

// routes returns the page's paths below Base.
func (s *Site) routes() []string {
	routes := []string{""}
	for _, route := range s.config.Routes {
		if route != "/" {
			routes = append(routes, route[1:])
		}
	}
	return routes
}

// Release is a hash of everything that the site serves. The page carries it as
// <html data-release>, so a program can tell when its server has moved on.
func (s *Site) Release() string { return s.release }

// ServeHTTP serves the page and its files, and nothing else.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Base is [Config.Base], with a slash at each end.
func (s *Site) Base() string { return s.config.Base }
