//go:build !js

package plugins

import (
	_ "embed"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/loopback"
)

var (
	//go:embed interlock.js
	clientScript string
	//go:embed interlock.d.ts
	clientTypes string
	//go:embed probe.js
	probeScript string
	//go:embed carrier.js
	carrierScript string
)

// The host's own pages. No file of a plugin's has a name that starts with a dot.
const (
	probePage   = ".interlock/probe.html"
	carrierPage = ".interlock/carrier.html"
)

// deniedFeatures lists what a panel never gets. A cross-origin frame lacks most
// of these anyway, but not all: picture-in-picture and gamepad are open to all.
const deniedFeatures = "accelerometer=(), camera=(), clipboard-read=(), display-capture=(), fullscreen=(), gamepad=(), " +
	"geolocation=(), gyroscope=(), hid=(), idle-detection=(), magnetometer=(), midi=(), payment=(), picture-in-picture=(), " +
	"publickey-credentials-get=(), screen-wake-lock=(), serial=(), storage-access=(), usb=(), xr-spatial-tracking=()"

// panelPolicy keeps a panel to its own origin. It is there to confine the plugin,
// not to protect it from itself, so inline code is allowed. Child frames are not:
// an error page that net/http writes has no policy, and a panel could script one.
const panelPolicy = "default-src 'self' blob: data:; " +
	"script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'self' 'unsafe-inline'; " +
	"frame-src 'none'; object-src 'none'; base-uri 'self'; form-action 'none'; " +
	"sandbox allow-scripts allow-same-origin allow-forms; frame-ancestors "

// panels serves the plugins that have a port, each under its own host name.
func (r *Registry) panels(port int) http.Handler {
	console := r.config.Console
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		p, former := r.addressee(req, port)
		name, microphone := path.Clean("/" + req.URL.Path)[1:], "()"
		if p != nil && !former {
			r.checkPin(p, name)
		}
		if p != nil && !former && r.granted(p, ask.Microphone) {
			microphone = "(self)"
		}
		h := w.Header()
		h.Set("Content-Security-Policy", panelPolicy+console)
		h.Set("Permissions-Policy", deniedFeatures+", microphone="+microphone)
		// CSP does not cover WebRTC or DNS prefetching. These two headers do.
		h.Set("Connection-Allowlist", "(response-origin); webrtc=block")
		h.Set("X-DNS-Prefetch-Control", "off")
		// A cached page would keep the policy of a grant that has since changed.
		h.Set("Cache-Control", "no-store")

		serve := func(text string) {
			origins := strings.NewReplacer("CONSOLE_ORIGIN", console, "PANEL_ORIGIN", p.origin)
			http.ServeContent(w, req, name, time.Time{}, strings.NewReader(origins.Replace(text)))
		}
		switch {
		case p == nil || !expected(req, console):
			http.Error(w, "This is a plugin's panel. Open it from the Interlock console.", http.StatusForbidden)
		case req.Method != http.MethodGet && req.Method != http.MethodHead:
			h.Set("Allow", "GET, HEAD")
			http.Error(w, "A plugin's port serves files only.", http.StatusMethodNotAllowed)
		case former && name == carrierPage:
			serve(pageOf(carrierScript))
		case former:
			// The plugin's own code would read every cookie of 127.0.0.1 here.
			http.NotFound(w, req)
		case name == probePage:
			serve(pageOf(probeScript))
		case name == "interlock.js":
			serve(clientScript)
		case name == "interlock.d.ts":
			http.ServeContent(w, req, name+".txt", time.Time{}, strings.NewReader(clientTypes))
		default:
			serveFile(w, req, p.Dir, name)
		}
	})
}

// addressee returns the plugin that a request is for, if any, and whether at its former origin.
func (r *Registry) addressee(req *http.Request, port int) (p *plugin, former bool) {
	for _, p := range r.loaded {
		if former := loopback.Addressed(req, p.former); p.port == port && (former || loopback.Addressed(req, p.origin)) {
			return p, former
		}
	}
	return nil, false
}

func pageOf(script string) string {
	return `<!doctype html><meta charset="utf-8"><script type="module">` + script + `</script>`
}

// expected reports whether a browser's request is one that a panel needs.
func expected(req *http.Request, console string) bool {
	// A service worker could answer for the panel with pages that have no policy.
	if req.Header.Get("Service-Worker") != "" {
		return false
	}
	switch req.Header.Get("Sec-Fetch-Dest") {
	case "document":
		// Outside the console's frame, a page is free to navigate anywhere.
		return false
	case "iframe":
		// The console's policy lets a frame load any plugin's origin, so this is
		// what stops one panel from opening another.
		return req.Header.Get("Sec-Fetch-Site") == "same-origin" || strings.HasPrefix(req.Referer(), console+"/")
	}
	return true
}

func serveFile(w http.ResponseWriter, req *http.Request, dir, name string) {
	file, err := openFile(dir, name)
	if err != nil {
		http.NotFound(w, req)
		return
	}
	defer func() { _ = file.Close() }() // nothing was written
	http.ServeContent(w, req, name, time.Time{}, file)
}
