//go:build !js

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/examples/gallery/pages"
	"github.com/interlock/interlock/web/site"
)

// cacheDir keeps what takes brotli half a minute to compress.
const cacheDir = ".cache/bench"

// serve sends the console's opener policy, with which Chromium moves a page to
// another process as it loads. Every contender must pay for that alike.
func (r *run) serve(handler http.Handler) (origin string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		handler.ServeHTTP(w, req)
	}))
	r.Cleanup(server.Close)
	return server.URL
}

func (r *run) command(cmd *exec.Cmd) {
	if output, err := cmd.CombinedOutput(); err != nil {
		r.Fatalf("%v: %v\n%s", cmd, err, output)
	}
}

func (r *run) gallery() (origin string) {
	gallery, err := site.New(context.Background(), site.Config{
		Package: "github.com/interlock/interlock/examples/gallery/wasm",
		Name:    "Gallery", Styles: pages.Styles(), Routes: pages.Routes(), Shell: pages.Shell,
	})
	r.check(err)
	return r.serve(gallery)
}

// react serves the peer as a static host would, its bundles cached for good.
func (r *run) react() (origin string) {
	r.command(exec.Command("npm", "run", "--prefix", "bench/react", "build"))
	files := http.FileServer(http.Dir("bench/react/dist"))
	return r.serve(r.precompressed(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		if path.Ext(req.URL.Path) != "" {
			w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		}
		files.ServeHTTP(w, req)
	})))
}

var emptyReady = sight{Selector: "#ready"}

type placeholder struct{ app.Compo }

func (*placeholder) Render() app.UI { return app.Div() }

// emptyGoApp serves bench/empty with the stock handler. It has an icon of its own,
// since the default is on another host, and the console's compiler flags.
func (r *run) emptyGoApp() (origin string) {
	dir := r.TempDir()
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, "app.wasm"), "./bench/empty")
	build.Env = append(build.Environ(), "GOOS=js", "GOARCH=wasm")
	r.command(build)
	r.check(os.WriteFile(filepath.Join(dir, "icon.svg"), []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), 0o600))

	const icon = "/web/icon.svg"
	app.Route("/", func() app.Composer { return &placeholder{} })
	mux := http.NewServeMux()
	mux.Handle("/", &app.Handler{Name: "Empty", Version: "1", Icon: app.Icon{Default: icon, Large: icon, SVG: icon, Maskable: icon}})
	mux.Handle("/web/", http.StripPrefix("/web", http.FileServer(http.Dir(dir))))
	return r.serve(r.precompressed(mux))
}

// emptyOnSite serves bench/empty as the console is served, to show what the
// loader alone can do.
func (r *run) emptyOnSite() (origin string) {
	empty, err := site.New(context.Background(), site.Config{Package: "github.com/interlock/interlock/bench/empty", Name: "Empty"})
	r.check(err)
	return r.serve(r.precompressed(empty))
}

// oneLine serves the least that a browser can paint: no script and no stylesheet.
func (r *run) oneLine() (origin string) {
	return r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><p id="ready">Hello`)
	}))
}

// bare serves what a browser does with no framework: a field, and a dialog of the gate's size.
func (r *run) bare() (origin string) {
	return r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><input><button id="ready" onclick="gate.showModal()">Open</button>`+
			`<dialog id="gate" role="alertdialog"><h2>Enable Full access?</h2><p>`+strings.Repeat("The agent can do anything. ", 8)+
			`<p><label><input type="checkbox">I understand</label><p><button>Cancel</button><button disabled>Enable</button></dialog>`)
	}))
}

// precompressed gives a peer what the release binary has: each response ready in
// memory, at brotli's best.
func (r *run) precompressed(handler http.Handler) http.Handler {
	var mu sync.Mutex
	ready := map[string]*httptest.ResponseRecorder{}
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.Header.Get("If-None-Match")+req.Header.Get("If-Modified-Since") != "" {
			handler.ServeHTTP(w, req) // nothing changes during a run, so this is a 304
			return
		}
		mu.Lock()
		response := ready[req.URL.Path]
		if response == nil {
			response = httptest.NewRecorder()
			req.Header.Del("Accept-Encoding")
			handler.ServeHTTP(response, req)
			response.Body = bytes.NewBuffer(r.compress(response.Body.Bytes()))
			response.Header().Set("Content-Encoding", "br")
			response.Header().Set("Content-Length", strconv.Itoa(response.Body.Len()))
			ready[req.URL.Path] = response
		}
		mu.Unlock()
		maps.Copy(w.Header(), response.Header())
		w.WriteHeader(response.Code)
		_, _ = w.Write(response.Body.Bytes()) // the tab may have closed
	})
}

func (r *run) compress(content []byte) []byte {
	name := filepath.Join(cacheDir, fmt.Sprintf("%x.br", sha256.Sum256(content)))
	if cached, err := os.ReadFile(name); err == nil {
		return cached
	}
	var out bytes.Buffer
	w := brotli.NewWriterOptions(&out, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
	_, err := w.Write(content)
	r.check(err)
	r.check(w.Close())
	r.check(os.MkdirAll(cacheDir, 0o750))
	r.check(os.WriteFile(name, out.Bytes(), 0o600))
	return out.Bytes()
}
