//go:build !js

package runner

import (
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

//go:embed page
var page embed.FS

// runSpecs builds the specs in dir, opens them in a browser and serves them until they exit.
func runSpecs(dir string, args []string, report *report, launch func() (driver.Browser, error), services func(driver.Tab) map[string]Service) error {
	tc, err := findToolchain()
	if err != nil {
		return err
	}
	wasm, err := tc.build(dir)
	if err != nil {
		return err
	}
	browser, err := launch()
	if err != nil {
		return err
	}
	defer func() { _ = browser.Close() }()
	tab, err := browser.NewTab()
	if err != nil {
		return err
	}

	exited := make(chan bool, 1)
	all := services(tab)
	all["start"] = func([]byte) (any, error) {
		return map[string]any{"args": args, "env": environment()}, nil
	}
	all["output"] = func(body []byte) (any, error) { return report.Write(body) }
	all["cover"] = func(body []byte) (any, error) { report.cover(string(body)); return true, nil }
	all["exit"] = func(code []byte) (any, error) {
		select {
		case exited <- string(code) == "0":
		default:
		}
		return true, nil
	}

	// The services drive a browser and write files, so their path is a secret.
	root := "/" + rand.Text() + "/"
	mux := http.NewServeMux()
	mux.Handle("GET "+root+"page/", http.StripPrefix(root, http.FileServerFS(page)))
	mux.Handle("GET "+root+"page/specs.wasm", serveFile(wasm))
	mux.Handle("GET "+root+"page/wasm_exec.js", serveFile(filepath.Join(tc.GOROOT, "lib", "wasm", "wasm_exec.js")))
	for name, service := range all {
		mux.Handle("POST "+root+"page/"+name, service)
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	defer func() { _ = tab.Close() }() // first, so that no service waits on it

	if err := tab.Navigate(server.URL + root + "page/"); err != nil {
		return err
	}
	for {
		select {
		case passed := <-exited:
			report.failed = report.failed || !passed
			return nil
		case <-time.After(5 * time.Second):
			if _, err := tab.Query(driver.Query{Script: "() => {}"}); err != nil {
				return errors.Join(errors.New("the specs' page crashed or hung"), err)
			}
		}
	}
}

// environment is the kit's own variables. The rest would overflow the few
// kilobytes that wasm has for them.
func environment() map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "UITEST_") {
			env[name] = value
		}
	}
	return env
}

func serveFile(path string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) }
}

// ServeHTTP reports a failure in the body, since an error status would show in
// the page's console.
func (s Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var reply struct {
		Result any
		Error  string
	}
	body, err := io.ReadAll(r.Body)
	if err == nil {
		reply.Result, err = s(body)
	}
	if err != nil {
		reply.Result, reply.Error = nil, err.Error()
	}
	_ = json.NewEncoder(w).Encode(reply) // the page may be gone
}
