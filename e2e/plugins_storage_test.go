//go:build !js

package e2e

import (
	_ "embed"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/ui/uitest"
)

//go:embed testdata/stock.js
var stockScript string

func inventory(panel uitest.Locator) (lines []string) {
	panel.Eval("() => {" + stockScript + "; return inventory() }").Decode(&lines)
	return lines
}

func expectInventory(t *testing.T, panel uitest.Locator, want []string) {
	t.Helper()
	if got := inventory(panel); !slices.Equal(got, want) {
		t.Errorf("the panel holds:\n%.400s\nwant:\n%.400s", got, want)
	}
}

// serveAt answers every request at an address with a page, until it is closed.
func serveAt(t *testing.T, addr, page string) *httptest.Server {
	t.Helper()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = fmt.Fprint(w, "<!doctype html>"+page)
	})}}
	server.Start()
	t.Cleanup(server.Close)
	return server
}

// stockedAtAPort returns a console whose browser holds the bystander's storage as it was
// kept while panels had only a port: under 127.0.0.1, in a frame of the console's origin.
func stockedAtAPort(t *testing.T) (c *console, former string, stocked []string) {
	t.Helper()
	h := newHost(t, "--plugins", "testdata/plugins")
	panel := serveAt(t, "127.0.0.1:0", "")
	page := serveAt(t, "127.0.0.1:0", `<iframe title="bystander" sandbox="allow-scripts allow-same-origin allow-forms" src="`+panel.URL+`"></iframe>`)
	h.addr = page.Listener.Addr().String()
	h.must(hosttest.Seed(h.data, hosttest.Size{Sessions: 1, Workspace: h.workspace}))
	db, _, err := store.Open(h.data, store.Adoption{})
	h.must(err)
	h.must(db.Commit(store.Change{Plugins: map[string]store.Plugin{"bystander": {Port: panel.Listener.Addr().(*net.TCPAddr).Port}}}))
	h.must(db.Close())

	c = h.tab(newBrowser(t), english)
	c.Goto(page.URL)
	c.Frame("bystander").Eval("() => {" + stockScript + "; return stock() }")
	if stocked = inventory(c.Frame("bystander")); len(stocked) < 17 {
		t.Fatalf("stocked only %.400s", stocked)
	}
	c.Goto("about:blank")
	panel.Close()
	page.Close()
	h.start()
	h.interrupted = true // at the end, the host goes before this tab does
	c.Goto(h.link)
	return c.ready(), panel.URL, stocked
}

// tabWhereCachesDo opens a tab in which storing a response runs a script instead. Local
// storage and a database have been carried by then.
func (c *console) tabWhereCachesDo(script string) *console {
	other := c.host.tab(c.browser, c.words)
	beforeEachPage(other.Page, `if (location.pathname.endsWith("probe.html")) Cache.prototype.put = () => { `+script+` };
		addEventListener("message", async ({data}) => {
			if (data === "halted" || data === "awaited") window[data] = true;
			if (data === "awaited?" && (await navigator.locks.query()).pending.length) parent.postMessage("awaited", "*");
		})`)
	other.Goto(c.URL())
	other.ready().showPanel("bystander")
	return other
}

func TestWhatAPanelStoredAtItsPortIsCarriedOverOnce(t *testing.T) {
	parallel(t)
	c, former, stocked := stockedAtAPort(t)
	panel := c.openPanel("bystander")
	expectInventory(t, panel, stocked)
	if origin := panel.Eval("origin").String(); !strings.HasSuffix(origin, ".localhost"+strings.TrimPrefix(former, "http://127.0.0.1")) {
		t.Errorf("the panel went from %s to %s", former, origin)
	}
	expectInventory(t, c.openPanel("rogue"), nil)

	panel = c.openPanel("bystander")
	panel.Eval(`() => { localStorage.clear(); localStorage.setItem("plain", "newer"); return caches.delete("things") }`)
	changed := inventory(panel)
	c.host.restart()
	c.Reload()
	expectInventory(t, c.ready().openPanel("bystander"), changed)

	// No second copy is left.
	c.host.stop()
	c.Goto(serveAt(t, strings.TrimPrefix(former, "http://"), "<p>").URL)
	expectInventory(t, c.CSS("p"), []string{".interlock/carrier=carried"})
}

func TestAnInterruptedMoveIsFinishedByAnotherTab(t *testing.T) {
	parallel(t)
	c, _, stocked := stockedAtAPort(t)
	halted := c.tabWhereCachesDo(`parent.postMessage("halted", "*"); return new Promise(() => {})`)
	halted.WaitFor("window.halted")

	c.showPanel("bystander")
	halted.CSS(".il-panel-carrier").WaitFor(`carrier => (carrier.contentWindow.postMessage("awaited?", "*"), window.awaited)`)
	c.panelNotice().ExpectText("Opening the panel…")
	halted.Close()
	expectInventory(t, c.loadedPanel("bystander"), stocked)
}

func TestAMoveThatFailsErasesNothing(t *testing.T) {
	parallel(t)
	const full = `throw new DOMException("full", "QuotaExceededError")`
	c, _, stocked := stockedAtAPort(t)
	failing := c.tabWhereCachesDo(full)
	failing.AllowProblems("*not carried over*")
	failing.panelNotice().ExpectText("*could not be moved*Nothing was erased*")
	failing.ExpectAccessible()
	expectInventory(t, c.openPanel("bystander"), stocked)
	failing.Button("Try again").Click()
	failing.loadedPanel("bystander")
}

func TestAMoveThatTheBrowserBlocksSaysSoAndIsMadeLater(t *testing.T) {
	parallel(t)
	c, _, stocked := stockedAtAPort(t)
	failing := c.tabWhereCachesDo(`const deny = () => { throw new DOMException("denied", "SecurityError") };
		Object.defineProperty(window, "localStorage", {get: deny}); deny()`)
	failing.panelNotice().ExpectText("*gives the panel no storage*Nothing was erased*")
	failing.Button("Open without it for now").Click()
	failing.loadedPanel("bystander")
	expectInventory(t, c.openPanel("bystander"), stocked)
}

func TestAMoveThatWasGivenUpNeverOverwritesLaterWork(t *testing.T) {
	parallel(t)
	c, _, _ := stockedAtAPort(t)
	failing := c.tabWhereCachesDo(`throw new Error("never")`)
	failing.AllowProblems("*not carried over*")
	failing.Button("Open without the rest").Click()
	panel := failing.loadedPanel("bystander")
	panel.Eval(`localStorage.setItem("plain", "newer")`)
	expectInventory(t, c.openPanel("bystander"), inventory(panel))
	rogue{panel, c}.expect("newer", `localStorage.getItem("plain")`)
}

func TestAPanelSharesNoCookies(t *testing.T) {
	parallel(t)
	c := startHost(t, "--plugins", "testdata/plugins").open()
	c.AllowProblems("*ookie*")
	const set = `name => {
		for (const scope of ["", "; Domain=localhost"]) {
			for (const kind of ["", "; SameSite=None; Secure", "; SameSite=None; Secure; Partitioned"]) document.cookie = name + "=1" + scope + kind;
		}
		return document.cookie.includes(name);
	}`
	// Cookies ignore ports, so the console's page stands for any server on 127.0.0.1.
	rogue{c.CSS("body"), c}.expect("true", `(_, name) => (`+set+`)(name)`, "server")
	rogue{c.openPanel("bystander"), c}.expect("true", set, "bystander")
	rogue{c.openPanel("rogue"), c}.expect("", "document.cookie")
}
