//go:build !js

package plugins

import (
	_ "embed"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/control/ask"
)

var (
	//go:embed interlock.js
	clientScript string
	//go:embed interlock.d.ts
	clientTypes string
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

// panel serves a plugin's files, and the client script.
func (r *Registry) panel(p *plugin) http.Handler {
	console := r.config.Console
	script := strings.Replace(clientScript, `"CONSOLE_ORIGIN"`, strconv.Quote(console), 1)

	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		microphone := "()"
		if r.granted(p, ask.Microphone) {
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

		switch name := path.Clean("/" + req.URL.Path)[1:]; {
		case !p.server.Addressed(req) || !expected(req, console):
			http.Error(w, "This is a plugin's panel. Open it from the Interlock console.", http.StatusForbidden)
		case req.Method != http.MethodGet && req.Method != http.MethodHead:
			h.Set("Allow", "GET, HEAD")
			http.Error(w, "A plugin's port serves files only.", http.StatusMethodNotAllowed)
		case name == "interlock.js":
			http.ServeContent(w, req, name, time.Time{}, strings.NewReader(script))
		case name == "interlock.d.ts":
			http.ServeContent(w, req, name+".txt", time.Time{}, strings.NewReader(clientTypes))
		default:
			serveFile(w, req, p.Dir, name)
		}
	})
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
