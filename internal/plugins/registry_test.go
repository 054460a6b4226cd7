//go:build !js

package plugins

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/loopback"
	"github.com/interlock/interlock/internal/wire"
)

const console = "http://127.0.0.1:7420"

// rig is a plugins folder with its store and audit, which outlast a restart.
type rig struct {
	*Registry
	t                  *testing.T
	dir                string
	stored             map[string]store.Plugin
	audit              []string
	storeErr, auditErr error
}

func newRig(t *testing.T, folders ...string) *rig {
	r := &rig{t: t, dir: t.TempDir()}
	for _, folder := range folders {
		addPlugin(t, r.dir, folder, manifest)
	}
	r.restart()
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func (r *rig) restart() {
	if r.Registry != nil {
		must(r.t, r.Close())
	}
	found, err := Scan(r.dir)
	must(r.t, err)
	r.Registry, err = Start(Config{
		Found: found, Console: console, Data: r.dir, Remembered: r.stored, Gateway: control.NewGateway(control.Config{}), Audit: r,
		Changed: func(string, string, bool) {}, Log: slog.New(slog.DiscardHandler),
		Commit: func(change store.Change) error {
			if r.storeErr == nil {
				r.stored = change.Plugins
			}
			return r.storeErr
		},
	})
	must(r.t, err)
}

func (r *rig) Record(e audit.Entry) error {
	r.audit = append(r.audit, e.Caller+" "+e.Operation+" "+e.Outcome)
	return r.auditErr
}

// request takes header names and values in turn.
func (r *rig) request(method, path string, headers ...string) (status int, header http.Header, body string) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), method, "http://"+r.addr("127.0.0.1")+path, nil)
	must(r.t, err)
	request.Close = true
	request.Header.Set("Host", strings.TrimPrefix(r.List()[0].Origin, "http://"))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	must(r.t, err)
	data, err := io.ReadAll(response.Body)
	must(r.t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, response.Header, string(data)
}

// addr is plugin a's port, at an IP address.
func (r *rig) addr(ip string) string { return net.JoinHostPort(ip, strconv.Itoa(r.stored["a"].Port)) }

func (r *rig) set(permission string, granted bool) control.Code {
	return control.CodeOf(r.Set(wire.Grant{Plugin: "a", Permission: permission, Granted: granted}))
}

// expect checks what plugin a can really do, and what the console is told.
func (r *rig) expect(canCall, canRecord bool) {
	r.t.Helper()
	_, err := r.config.Gateway.Operations(control.Plugin("a"))
	_, header, _ := r.request("GET", "/index.html")
	policy, listed := header.Get("Permissions-Policy"), r.List()[0].Permissions
	if (err == nil) != canCall || listed[ask.DesktopControl] != canCall || listed[ask.Microphone] != canRecord ||
		strings.Contains(policy, "microphone=()") == canRecord || !strings.Contains(policy, "camera=()") {
		r.t.Errorf("call: %v; policy: %s; listed: %v", err, policy, listed)
	}
}

func TestEachPermissionIsOffUntilGrantedAndImpliesNoOther(t *testing.T) {
	r := newRig(t, "a", "b")
	r.expect(false, false)
	r.set(ask.Microphone, true)
	r.expect(false, true)
	r.set(ask.DesktopControl, true)
	r.set(ask.Microphone, false)
	r.expect(true, false)
	r.restart()
	r.expect(true, false)
	if other := r.List()[1].Permissions; other[ask.DesktopControl] || other[ask.Microphone] {
		t.Errorf("the other plugin has %v", other)
	}
	if got := strings.Join(r.audit[3:], ", "); got != "user grant/a/desktop.control OK, user revoke/a/ui.microphone STARTED, user revoke/a/ui.microphone OK" {
		t.Errorf("audit = %s", got)
	}

	addPlugin(t, r.dir, "a", edited(`"desktop.control", `, ""))
	r.restart()
	if code := r.set(ask.DesktopControl, true); code != control.NotFound {
		t.Errorf("granting what is not declared gave %q", code)
	}
	r.expect(false, false)
}

func TestAFullDiskStopsAGrantButNotARevocation(t *testing.T) {
	r := newRig(t, "a")
	r.set(ask.DesktopControl, true)
	full := errors.New("disk full")
	for _, errs := range [][2]error{{full, nil}, {nil, full}, {full, full}} {
		if r.storeErr, r.auditErr = errs[0], errs[1]; r.set(ask.Microphone, true) != control.StorageFailed {
			t.Errorf("a grant passed with %v", errs)
		}
	}
	if code := r.set(ask.DesktopControl, false); code != control.StorageFailed {
		t.Errorf("an unsaved revocation gave %q", code)
	}
	r.expect(false, false)
}

func TestAnOriginBelongsToOnePluginForGood(t *testing.T) {
	r := newRig(t, "a")
	origin := r.List()[0].Origin
	must(t, os.RemoveAll(filepath.Join(r.dir, "a")))
	addPlugin(t, r.dir, "b", manifest)
	if r.restart(); r.List()[0].Origin == origin || newRig(t, "a").stored["a"].Host == r.stored["a"].Host {
		t.Errorf("%s was given out again", origin)
	}

	addPlugin(t, r.dir, "a", manifest)
	for _, ip := range []string{"127.0.0.1", "::1"} {
		must(t, r.Close())
		r.Registry = nil
		squatter, err := net.Listen("tcp", r.addr(ip))
		if err != nil && ip == "::1" {
			t.Log("no IPv6:", err)
			continue
		}
		must(t, err)
		if r.restart(); r.Has("a") || !strings.Contains(r.Broken()[0]["en"], "Free that port") || r.FrameSources() != nil {
			t.Errorf("with its port taken on %s: %v, %v, %v", ip, r.List(), r.Broken(), r.FrameSources())
		}
		must(t, squatter.Close())
	}
	if r.restart(); r.List()[0].Origin != origin {
		t.Errorf("the origin moved from %s to %s", origin, r.List()[0].Origin)
	}
}

func TestAPortThatWasOnePluginsOriginIsNeverShared(t *testing.T) {
	r := newRig(t)
	r.stored = map[string]store.Plugin{}
	for port := firstPort; port < firstPort+portCount; port++ {
		r.stored["gone-"+strconv.Itoa(port)] = store.Plugin{Port: port}
	}
	addPlugin(t, r.dir, "b", manifest)
	if r.restart(); len(r.List()) != 0 {
		t.Errorf("a used port was given out again: %v", r.List())
	}
}

func TestThePolicyCoversPluginsThatAreYetToCome(t *testing.T) {
	r := newRig(t)
	before := r.FrameSources()
	for _, id := range []string{"a", "b"} {
		addPlugin(t, r.dir, id, manifest)
		r.restart()
		if port := r.stored[id].Port; !slices.Equal(before, []string{"http://*.localhost:" + strconv.Itoa(port)}) || !loopback.Serves(port) {
			t.Errorf("%s is at %+v, and the policy was %v", id, r.stored[id], before)
		}
	}
}

func TestAFormerOriginServesOnlyTheCarrier(t *testing.T) {
	r := newRig(t, "a")
	r.stored = map[string]store.Plugin{"a": {Port: r.stored["a"].Port, Granted: []string{ask.Microphone}}}
	r.restart()
	r.expect(false, true)
	former := r.addr("127.0.0.1")
	for path, want := range map[string]int{"/" + carrierPage: 200, "/" + probePage: 404, "/index.html": 404, "/interlock.js": 404} {
		if status, header, _ := r.request("GET", path, "Host", former); status != want || !strings.Contains(header.Get("Permissions-Policy"), "microphone=()") {
			t.Errorf("%s: %d, %v", path, status, header)
		}
	}
	if status, _, _ := r.request("GET", "/"+carrierPage, "Host", former, "Sec-Fetch-Dest", "iframe", "Referer", r.List()[0].Origin+"/"); status != 403 {
		t.Errorf("a panel that opened its carrier got %d", status)
	}
}

func TestAPortServesItsOwnFilesAndNothingElse(t *testing.T) {
	r := newRig(t, "a", "b")
	write(t, filepath.Join(r.dir, "a", ".env"), "hidden")
	write(t, filepath.Join(r.dir, "a", "interlock.js"), "a forgery")
	must(t, os.Symlink(filepath.Join("..", "b", "index.html"), filepath.Join(r.dir, "a", "link.html")))
	other := r.List()[1].Origin
	for _, c := range []struct {
		method, path string
		headers      []string
		want         int
	}{
		{"GET", "/index.html", []string{"Sec-Fetch-Dest", "iframe", "Referer", console + "/"}, 200},
		{"GET", "/index.html", []string{"Sec-Fetch-Dest", "iframe", "Sec-Fetch-Site", "same-origin"}, 200},
		{"GET", "/index.html", []string{"Sec-Fetch-Dest", "iframe", "Referer", other + "/"}, 403},
		{"GET", "/index.html", []string{"Sec-Fetch-Dest", "iframe"}, 403},
		{"GET", "/index.html", []string{"Sec-Fetch-Dest", "document"}, 403},
		{"GET", "/index.html", []string{"Service-Worker", "script"}, 403},
		{"GET", "/index.html", []string{"Origin", other}, 403},
		{"GET", "/index.html", []string{"Host", "rebound.example"}, 403},
		{"GET", "/index.html", []string{"Host", r.addr("127.0.0.1")}, 403},
		{"GET", "/index.html", []string{"Host", r.addr("other.localhost")}, 403},
		{"POST", "/index.html", nil, 405},
		{"GET", "/", nil, 404},
		{"GET", "/ws", nil, 404},
		{"GET", "/mcp", nil, 404},
		{"GET", "/.env", nil, 404},
		{"GET", "/link.html", nil, 404},
		{"GET", "/../b/index.html", nil, 404},
		{"GET", "/%2e%2e%2fb/index.html", nil, 404},
	} {
		status, header, body := r.request(c.method, c.path, c.headers...)
		if status != c.want || (body == "panel of a") != (c.want == 200) {
			t.Errorf("%+v: %d %q", c, status, body)
		}
		if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self'") || !strings.HasSuffix(policy, "frame-ancestors "+console) {
			t.Errorf("%+v: policy %q", c, policy)
		}
	}
	if _, _, script := r.request("GET", "/interlock.js"); !strings.Contains(script, `consoleOrigin = "`+console+`"`) {
		t.Errorf("script = %.200s", script)
	}
}
