//go:build !js

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var browserName = flag.String("browser", "chromium", "the browser to test in: chromium, firefox or webkit")

// runDir holds what a run's tests share: the binaries, and the page that the
// first host builds.
var runDir string

func TestMain(m *testing.M) {
	var err error
	if runDir, err = os.MkdirTemp("", "interlock-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(runDir) }()
	m.Run()
}

// parallel lets a test overlap with others, since most of its time goes in waiting
// for frames. A test that races a real clock goes without, and so does every test
// in Firefox and WebKit, whose windows lose the focus to one another.
func parallel(t *testing.T) {
	if *browserName == "chromium" {
		t.Parallel()
	}
}

var builds sync.Map // of func() (string, error), by package

// build returns the binary of a main package, such as "cmd/serve", which it
// builds once in a run.
func build(t testing.TB, pkg string) string {
	t.Helper()
	once, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		binary := filepath.Join(runDir, "bin", filepath.FromSlash(pkg)+".exe")
		if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "../"+pkg).CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
		}
		return binary, nil
	}))
	binary, err := once.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// goSettings keeps the toolchain's own folders and settings when HOME moves.
var goSettings = sync.OnceValues(func() (env []string, err error) {
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOENV").Output()
	if err != nil {
		return nil, err
	}
	var settings map[string]string
	err = json.Unmarshal(output, &settings)
	for name, value := range settings {
		env = append(env, name+"="+value)
	}
	return env, err
})

// environment is for a program under test: the given home, the run's cache, and
// nothing of the user's but PATH and Go's settings.
func environment(t testing.TB, home string) []string {
	t.Helper()
	env, err := goSettings()
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	env = append([]string{"HOME=" + home, "XDG_CACHE_HOME=" + filepath.Join(runDir, "cache"), "PATH=" + os.Getenv("PATH")}, env...)
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "GO") {
			env = append(env, entry)
		}
	}
	return env
}

func goRoot(t *testing.T) string {
	t.Helper()
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}
