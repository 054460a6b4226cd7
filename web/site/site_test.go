//go:build !js

package site_test

import (
	"bytes"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/web/site"
)

const hello = "github.com/interlock/interlock/web/site/testdata/hello"

// TestMain moves the user's cache folder, but not Go's own build cache with it.
func TestMain(m *testing.M) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		log.Fatal(err)
	}
	cache, err := os.MkdirTemp("", "site-test-")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	_ = os.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	_ = os.Setenv("XDG_CACHE_HOME", cache)
	m.Run()
}

func newSite(t *testing.T, changes ...func(*site.Config)) *site.Site {
	t.Helper()
	config := site.Config{
		Package:  hello,
		Name:     "Hello",
		Styles:   "h1 { color: rgb(0 0 200) }",
		Routes:   []string{"/notes/{id}", "/about"},
		ThemeKey: "hello.theme",
		Log:      slog.New(slog.DiscardHandler),
		Shell: func(languages ...string) (string, app.UI) {
			return locales.Catalog{"en": nil, "zh": nil}.Match(languages...), app.Main().Body(app.H1().Text("Shell"))
		},
	}
	for _, change := range changes {
		change(&config)
	}
	s, err := site.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func get(s *site.Site, path string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func wasmURL(s *site.Site) string {
	return regexp.MustCompile(`/assets/app-\w+\.wasm`).FindString(get(s, "/").Body.String())
}

func TestRoutes(t *testing.T) {
	s := newSite(t)
	for path, want := range map[string]int{
		"/": 200, "/about": 200, "/notes/7": 200, "/worker.js": 200, "/app.webmanifest": 200,
		"/notes": 404, "/notes/7/x": 404, "/robots.txt": 404, "/assets/": 404, "/assets/app-0000.wasm": 404,
	} {
		if got := get(s, path).Code; got != want {
			t.Errorf("%s: status %d, want %d", path, got, want)
		}
	}
}

func TestABaseAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"": "/", "/": "/", "//": "/", "ui": "/ui/", "ui/": "/ui/", " /ui ": "/ui/", "//a//b/./": "/a/b/", "/v1.2/~me": "/v1.2/~me/",
		"/my site": "/my%20site/", "/my%20site/": "/my%20site/", "/文档": "/%E6%96%87%E6%A1%A3/", "/100%25": "/100%25/",
	} {
		s := newSite(t, func(c *site.Config) { c.Base = typed })
		wasm := regexp.MustCompile(`data-wasm="(.*?)"`).FindStringSubmatch(get(s, want+"about").Body.String())
		if wasm == nil || !strings.HasPrefix(wasm[1], want+"assets/") || get(s, wasm[1]).Code != http.StatusOK {
			t.Errorf("%q: the page at %sabout links to %q", typed, want, wasm)
		}
	}
	for problem, bases := range map[string][]string{
		"is relative":                {".", "./", "./ui", "..", "../ui/", "/a/../b", "/%2e%2e/"},
		"is a URL or a path on disk": {"https://example.com/ui/", "localhost:8080/ui", "C:/Program Files/Git/ui/", `\ui\`},
		"has one of":                 {"/ui?x=1", "/#/ui", "/{name}/", "'/ui/'", "/a\tb"},
		"has a %":                    {"/100%"},
	} {
		for _, base := range bases {
			if _, err := site.New(t.Context(), site.Config{Package: hello, Base: base}); err == nil || !strings.Contains(err.Error(), problem) {
				t.Errorf("%q: error = %v, want one that says it %s", base, err, problem)
			}
		}
	}
}

func TestShellFollowsTheLanguageList(t *testing.T) {
	s := newSite(t)
	for list, want := range map[string]string{"": "en", "fr, zh;q=0.5": "zh", "en;q=0.1, zh-Hans-CN": "zh", "fr": "en", `"><b>`: "en"} {
		if page := get(s, "/", "Accept-Language", list).Body.String(); !strings.Contains(page, `<html lang="`+want+`"`) {
			t.Errorf("for %q, want %s: %.80s", list, want, page)
		}
	}
}

func TestCaching(t *testing.T) {
	s := newSite(t)
	page := get(s, "/")
	if got := page.Header().Get("Cache-Control"); got != "no-cache" {
		t.Errorf("the page is cached as %q", got)
	}
	if got := get(s, wasmURL(s)).Header().Get("Cache-Control"); !strings.Contains(got, "immutable") {
		t.Errorf("the wasm is cached as %q", got)
	}
	tag := page.Header().Get("ETag")
	if got := get(newSite(t), "/", "If-None-Match", tag).Code; got != http.StatusNotModified {
		t.Errorf("after a restart, revalidation gives %d", got)
	}
	restyled := newSite(t, func(c *site.Config) { c.Styles = "" })
	if restyled.Release() == s.Release() || get(restyled, "/", "If-None-Match", tag).Code != http.StatusOK {
		t.Error("new styles did not make a new release")
	}
}

// module makes a program of the test's own the working directory.
func module(t *testing.T) (write func(name, content string)) {
	t.Chdir(t.TempDir())
	write = func(name, content string) {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module tiny\ngo 1.26\n")
	write("main.go", "package main\nfunc main() {}\n")
	return write
}

func TestBuildsOnlyWhenTheSourceChanges(t *testing.T) {
	write := module(t)
	builds := func() bool {
		var said bytes.Buffer
		if err := site.CachedBuild(t.Context(), "tiny", slog.New(slog.NewTextHandler(&said, nil))); err != nil {
			t.Fatal(err)
		}
		return strings.Contains(said.String(), "building the page")
	}
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"the first start", func() {}},
		{"an edit", func() { write("main.go", "package main\nfunc main() { println() }\n") }},
		{"a new file", func() { write("more.go", "package main\n") }},
		{"a damaged cache", func() {
			cached, _ := filepath.Glob(filepath.Join(site.CacheDir(), "*"))
			for _, name := range cached {
				write(name, "damaged")
			}
		}},
	} {
		step.change()
		if !builds() {
			t.Errorf("%s built nothing", step.name)
		}
		if builds() {
			t.Errorf("the start after %s built again", step.name)
		}
	}

	write("main.go", "package main\nfunc main() { missing() }\n")
	if err := site.CachedBuild(t.Context(), "tiny", slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "undefined: missing") {
		t.Errorf("a broken program gives %v", err)
	}
	t.Setenv("PATH", "")
	if err := site.CachedBuild(t.Context(), "tiny", slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("no toolchain gives %v", err)
	}
}

func TestPackedNeedsNoToolchain(t *testing.T) {
	module(t)
	packed, err := site.Pack(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	s := newSite(t, func(c *site.Config) { c.Packed = packed })
	raw := get(s, wasmURL(s), "Accept-Encoding", "gzip, br;q=0").Body.Bytes()
	compressed := get(s, wasmURL(s), "Accept-Encoding", "gzip, br")
	size := compressed.Body.Len()
	decoded, err := io.ReadAll(brotli.NewReader(compressed.Body))
	if err != nil || !bytes.Equal(decoded, raw) || !bytes.HasPrefix(raw, []byte("\x00asm")) || size > len(raw)/3 {
		t.Errorf("%d bytes decode to %d (%v); the raw form has %d", size, len(decoded), err, len(raw))
	}
}
