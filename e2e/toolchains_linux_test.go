//go:build agents

package e2e

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha1" //nolint:gosec // npm's format
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// files maps paths to contents.
type files map[string]string

func (f files) fs() fstest.MapFS {
	tree := fstest.MapFS{}
	for path, text := range f {
		tree[path] = &fstest.MapFile{Data: []byte(text), Mode: 0o644}
	}
	return tree
}

func (f files) zip(t *testing.T) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for path, text := range f {
		file, err := archive.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(file, text) // closing reports it
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func (f files) tgz(t *testing.T) string {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for path, text := range f {
		_ = archive.WriteHeader(&tar.Header{Name: path, Size: int64(len(text)), Mode: 0o644}) // closing reports it
		_, _ = io.WriteString(archive, text)
	}
	if err := errors.Join(archive.Close(), compressed.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// startRegistry serves one package, dep, to each toolchain.
func startRegistry(t *testing.T) string {
	served := files{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text, ok := served[r.URL.Path]; ok {
			_, _ = io.WriteString(w, text)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	node := files{"package/package.json": `{"name":"dep","version":"1.0.0"}`, "package/index.js": "module.exports = 42"}.tgz(t)
	crate := files{"dep-1.0.0/Cargo.toml": "[package]\nname = \"dep\"\nversion = \"1.0.0\"", "dep-1.0.0/src/lib.rs": "pub const N: i32 = 42;"}.tgz(t)
	maps.Copy(served, files{
		"/example.com/dep/@v/v1.0.0.info": `{"Version":"v1.0.0"}`,
		"/example.com/dep/@v/v1.0.0.mod":  "module example.com/dep",
		"/example.com/dep/@v/v1.0.0.zip":  files{"example.com/dep@v1.0.0/dep.go": "package dep\nconst N = 42"}.zip(t),

		"/dep": fmt.Sprintf(`{"name":"dep","dist-tags":{"latest":"1.0.0"},"time":{"1.0.0":"2020-01-01T00:00:00Z"},"versions":{"1.0.0":`+
			`{"name":"dep","version":"1.0.0","dist":{"tarball":"%s/dep.tgz","shasum":"%x"}}}}`, server.URL, sha1.Sum([]byte(node))), //nolint:gosec // npm's format
		"/dep.tgz": node,

		"/config.json":        `{"dl":"` + server.URL + `"}`,
		"/3/d/dep":            fmt.Sprintf(`{"name":"dep","vers":"1.0.0","deps":[],"features":{},"cksum":"%x"}`, sha256.Sum256([]byte(crate))),
		"/dep/1.0.0/download": crate,

		"/simple/dep/": `<!DOCTYPE html><a href="/dep-1.0.0-py3-none-any.whl">dep-1.0.0-py3-none-any.whl</a>`,
		"/dep-1.0.0-py3-none-any.whl": files{
			"dep.py": "N = 42", "dep-1.0.0.dist-info/RECORD": "",
			"dep-1.0.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: dep\nVersion: 1.0.0\n",
			"dep-1.0.0.dist-info/WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		}.zip(t),
	})
	return server.URL
}

func TestRealToolchainsWorkInsideAndAskOnce(t *testing.T) {
	registry := startRegistry(t)
	node := files{
		"package.json": `{"name":"app","scripts":{"test":"node --test"},"dependencies":{"dep":"1.0.0"}}`,
		"app.test.js":  `require("node:assert").equal(require("dep"), 42)`,
	}
	for tool, job := range map[string]struct {
		project       files
		install, test string
	}{
		"go": {files{
			"go.mod":      "module app\ngo 1.24\nrequire example.com/dep v1.0.0",
			"app_test.go": "package app\nimport (\"testing\"; \"example.com/dep\")\nfunc TestN(t *testing.T) { if dep.N != 42 { t.Fail() } }",
		}, "go mod tidy", "go test -vet=off && go clean -modcache"},
		"npm":  {node, "npm install", "npm test"},
		"pnpm": {node, "pnpm install", "pnpm test && mkdir lib && echo '{\"name\":\"lib\"}' > lib/package.json && pnpm add file:lib && pnpm remove lib"},
		"cargo": {files{
			"Cargo.toml":         "[package]\nname = \"app\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[dependencies]\ndep = \"1\"",
			".cargo/config.toml": "[source.crates-io]\nreplace-with = \"mock\"\n[source.mock]\nregistry = \"sparse+" + registry + "/\"",
			"src/lib.rs":         "#[test] fn n() { assert_eq!(dep::N, 42) }",
		}, "cargo fetch", "cargo test"},
		"python3": {files{
			"test_app.py": "import dep, multiprocessing\nif __name__ == '__main__':\n  assert multiprocessing.Pool(2).map(abs, [-42]) == [dep.N]",
		}, "python3 -m venv .venv && source .venv/bin/activate && pip install dep", "source .venv/bin/activate && python test_app.py"},
	} {
		t.Run(tool, func(t *testing.T) {
			h := newHost(t)
			program, err := exec.LookPath(tool)
			if h.home = os.Getenv("HOME"); err != nil || !strings.HasPrefix(program, h.home) {
				t.Fatalf("%s is not under HOME, where make test-agents puts it: %q, %v", tool, program, err)
			}
			if err := os.CopyFS(h.workspace, job.project.fs()); err != nil {
				t.Fatal(err)
			}
			h.env = []string{"GOPROXY=" + registry, "GOSUMDB=off", "npm_config_registry=" + registry, "PIP_INDEX_URL=" + registry + "/simple"}
			h.start()
			c := h.open()

			c.begin(job.install)
			c.entriesIn("request", "pending").Text("*" + strings.TrimPrefix(registry, "http://") + "*").ExpectVisible()
			c.answerRequest(c.approve)
			c.finish()
			c.turn(job.test + " && echo passed with $(command -v " + tool + ")")
			if tool == "python3" {
				program = filepath.Join(h.workspace, ".venv/bin/python3")
			}
			c.entries("output").Nth(1).ExpectText("*passed with " + program)
			c.entriesIn("output", "done").ExpectCount(2)
			c.entries("request").ExpectCount(1)
		})
	}
}
