//go:build !js

package site_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/interlock/interlock/ui/uitest"
	"github.com/interlock/interlock/web/site"
)

// server serves a handler that the test can swap, under a strict policy.
type server struct {
	*httptest.Server
	mu      sync.Mutex
	handler http.Handler
	paths   []string
}

func serve(t *testing.T, handler http.Handler) *server {
	s := &server{handler: handler}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handler := s.handler
		s.paths = append(s.paths, r.URL.Path)
		s.mu.Unlock()
		if served, ok := handler.(*site.Site); ok {
			script, style := served.InlineHashes()
			w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' "+script+"; style-src "+style)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) swap(handler http.Handler) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handler = handler
}

func (s *server) assetsFetched() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(slices.Values(s.paths)), func(path string) bool { return !strings.HasPrefix(path, "/assets/") })
}

func expectRunning(page *uitest.Page) { page.Role("heading", "Running").ExpectVisible() }

func waitForWorker(page *uitest.Page) {
	page.WaitFor(`navigator.serviceWorker.controller?.state === "activated"`)
}

func TestInstallsAndOpensWithTheServerDown(t *testing.T) {
	s := serve(t, newSite(t))
	page := uitest.NewBrowser(t).Open(s.URL)
	expectRunning(page)
	waitForWorker(page)
	if got := page.Protocol("Page.getInstallabilityErrors", nil).String(); got != `{"installabilityErrors":[]}` {
		t.Errorf("not installable: %s", got)
	}
	page.Reload()
	expectRunning(page)
	if fetched := s.assetsFetched(); len(slices.Compact(slices.Clone(fetched))) != len(fetched) {
		t.Errorf("an asset was fetched twice: %q", fetched)
	}

	s.Close()
	page.Protocol("Network.clearBrowserCache", nil)
	page.Goto(s.URL + "/notes/7")
	expectRunning(page)
	page.Role("heading").WaitFor(`h => getComputedStyle(h).color === "rgb(0, 0, 200)"`)
	page.AllowProblems("*ERR_CONNECTION_REFUSED*/mcp")
	if got := page.Eval(`fetch("/mcp").then(() => "answered", () => "refused")`).String(); got != "refused" {
		t.Errorf("a request that is not the site's was %s", got)
	}
}

func TestANewReleaseArrivesOnReloadAndNotBefore(t *testing.T) {
	first, second := newSite(t), newSite(t, func(c *site.Config) { c.Styles = "" })
	s := serve(t, first)
	page := uitest.NewBrowser(t).Open(s.URL)
	waitForWorker(page)

	s.swap(second)
	page.Eval(`navigator.serviceWorker.ready.then(r => r.update()).then(() => {})`)
	page.WaitFor(`release => caches.keys().then(names => names.length === 1 && names[0].endsWith(release))`, second.Release())
	page.CSS("html").ExpectAttr("data-release", first.Release())
	page.Reload()
	page.CSS("html").ExpectAttr("data-release", second.Release())
	expectRunning(page)
}

func TestAFailedDownloadOffersAReload(t *testing.T) {
	whole := newSite(t)
	s := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		whole.ServeHTTP(w, r)
	}))
	page := uitest.NewBrowser(t, uitest.Languages("zh-CN")).Open(s.URL)
	page.AllowProblems("*503*", "*WebAssembly*")
	page.Role("alert").ExpectText("Hello 无法加载*")
	page.ExpectAccessible()

	s.swap(whole)
	page.Button("重新加载").Click()
	expectRunning(page)
}

func TestAPanicUnderADialogOffersAReload(t *testing.T) {
	page := uitest.NewBrowser(t).Open(serve(t, newSite(t)).URL)
	page.AllowProblems("exit code: 2")
	expectRunning(page)
	page.Eval(`() => { document.body.appendChild(document.createElement("dialog")).showModal(); crash() }`)
	page.Role("alert").ExpectText("Hello has stopped working*")
	page.Button("Reload").Click()
	page.Role("alert").ExpectAbsent()
	expectRunning(page)
}

func TestTheStoredThemeIsSetBeforeTheBody(t *testing.T) {
	page := uitest.NewBrowser(t).Open(serve(t, newSite(t)).URL)
	page.Eval(`localStorage.setItem("hello.theme", "dark")`)
	page.Protocol("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": `new MutationObserver(() => {
		if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
	}).observe(document, {childList: true, subtree: true})`})
	page.Reload()
	page.WaitFor(`firstTheme === "dark"`)
}

// The hello program reads storage as go-app's engine does, with no guard.
func TestAProgramRunsWithStorageBlocked(t *testing.T) {
	page := uitest.NewBrowser(t).NewPage()
	page.Protocol("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": `
		const refuse = { get() { throw new DOMException("Access is denied.", "SecurityError") } };
		Object.defineProperties(window, { localStorage: refuse, sessionStorage: refuse });
		Object.defineProperty(navigator, "serviceWorker", { get() { window.workerAsked = true; refuse.get() } });`})
	page.Goto(serve(t, newSite(t)).URL)
	expectRunning(page)
	page.WaitFor("window.workerAsked")
}

func TestAssetsLoadWhenTheWorkerCannotReadItsCache(t *testing.T) {
	whole := newSite(t)
	page := uitest.NewBrowser(t).Open(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/worker.js" {
			whole.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(append(get(whole, r.URL.Path).Body.Bytes(), `caches.match = () => Promise.reject(new DOMException("", "UnknownError"));`...))
	})).URL)
	waitForWorker(page)
	page.Reload()
	expectRunning(page)
}

func TestAnExportRunsFromAFolder(t *testing.T) {
	dir := t.TempDir()
	if err := newSite(t, func(c *site.Config) { c.Base = "docs" }).Export(filepath.Join(dir, "docs")); err != nil {
		t.Fatal(err)
	}
	s := serve(t, http.FileServer(http.Dir(dir)))
	page := uitest.NewBrowser(t).Open(s.URL + "/docs/about")
	expectRunning(page)
	waitForWorker(page)
}
