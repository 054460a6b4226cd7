//go:build !js

package runner

import (
	"crypto/rand"
	"embed"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

//go:embed page
var page embed.FS

// session runs the specs, in as many pages as it takes.
type session struct {
	toolchain
	wasm     string
	browser  driver.Browser
	tab      driver.Tab
	services func(driver.Tab) map[string]Service
	report   *report
	progress progress
}

// prepare builds the specs in dir.
func (s *session) prepare(dir string) (err error) {
	if s.toolchain, err = findToolchain(); err == nil {
		s.wasm, err = s.build(dir)
	}
	return err
}

// open starts the browser, with a tab for the first page.
func (s *session) open(launch func() (driver.Browser, error)) (err error) {
	if s.browser, err = launch(); err == nil {
		s.tab, err = s.browser.NewTab()
	}
	return err
}

func (s *session) close() {
	if s.browser != nil {
		_ = s.browser.Close()
	}
}

// run runs the specs. A panic ends the whole program, and leaves its page in any
// state, so the specs that have yet to start get a new one.
func (s *session) run(args []string) error {
	timeout, err := time.ParseDuration(testFlag("timeout"))
	if err != nil {
		return err
	}
	for deadline, left := time.Now().Add(timeout), timeout; ; {
		before := len(s.progress.started())
		end, err := s.load(append(slices.Clip(args), "-test.timeout="+left.String()))
		if err != nil {
			return err
		}
		cut := s.progress.abandon()
		for _, name := range cut {
			s.report.fail(name, end.String())
		}
		s.report.failed = s.report.failed || end != passed
		if timeout > 0 {
			left = time.Until(deadline)
		}
		complete := len(cut) == 0 && (end == passed || end == failed)
		stuck := len(s.progress.started()) == before
		if complete || stuck || left < 0 || testFlag("failfast") == "true" {
			return nil
		}
		if s.tab, err = s.browser.NewTab(); err != nil {
			return err
		}
	}
}

// ending is the program's exit status, or run.js's word for why there is none.
type ending string

const (
	passed ending = "0"
	failed ending = "1"
	gone   ending = "gone"
)

func (e ending) String() string {
	if e == gone {
		return "the spec's page was reloaded, closed or left for another"
	}
	return "the specs' program ended with status " + string(e)
}

// load opens the specs in the tab, and serves them until they end.
func (s *session) load(args []string) (ending, error) {
	tab := s.tab
	ended := make(chan ending, 1)
	end := func(how ending) {
		select {
		case ended <- how:
		default:
		}
	}
	all := s.services(tab)
	all["start"] = func([]byte) (any, error) {
		return map[string]any{"args": args, "env": environment(), "verbose": testing.Verbose()}, nil
	}
	all["started"] = func([]byte) (any, error) { return s.progress.started(), nil }
	all["begin"] = func(name []byte) (any, error) { s.progress.begin(string(name)); return true, nil }
	all["end"] = func(name []byte) (any, error) { s.progress.end(string(name)); return true, nil }
	all["testdata"] = func(path []byte) (any, error) { return readTestdata(string(path)), nil }
	all["output"] = func(body []byte) (any, error) { return s.report.Write(body) }
	all["cover"] = func(body []byte) (any, error) { s.report.cover(string(body)); return true, nil }
	all["exit"] = func(status []byte) (any, error) { end(ending(status)); return true, nil }

	// The services drive a browser and write files, so their path is a secret.
	root := "/" + rand.Text() + "/"
	mux := http.NewServeMux()
	files := http.StripPrefix(root, http.FileServerFS(page))
	mux.Handle("GET "+root+"page/", files)
	var opened atomic.Bool
	mux.HandleFunc("GET "+root+"page/{$}", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Sec-Fetch-Dest") == "document" && opened.Swap(true) {
			end(gone) // a reload, which must not start the specs a second time
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	})
	mux.Handle("GET "+root+"page/specs.wasm", serveFile(s.wasm))
	mux.Handle("GET "+root+"page/wasm_exec.js", serveFile(filepath.Join(s.GOROOT, "lib", "wasm", "wasm_exec.js")))
	for name, service := range all {
		mux.Handle("POST "+root+"page/"+name, service)
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	defer func() { _ = tab.Close() }() // first, so that no service waits on it

	if err := tab.(driver.Binder).Bind("uitestAsk", answerer(root+"page/", all)); err != nil {
		return "", err
	}
	if err := tab.Navigate(server.URL + root + "page/"); err != nil {
		return "", err
	}
	for {
		select {
		case how := <-ended:
			return how, nil
		case <-time.After(5 * time.Second):
			if _, err := tab.Query(driver.Query{Script: "() => {}"}); err != nil && len(ended) == 0 {
				return "", errors.Join(errors.New("the specs' page crashed or hung"), err)
			}
		}
	}
}

// environment is the kit's own variables, and those that UITEST_ENV names. The
// rest may hold secrets, and would overflow the few kilobytes that wasm has for them.
func environment() map[string]string {
	chosen := strings.Fields(strings.ReplaceAll(os.Getenv("UITEST_ENV"), ",", " "))
	env := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "UITEST_") || slices.Contains(chosen, name) {
			env[name] = value
		}
	}
	return env
}

func serveFile(path string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) }
}
