//go:build !js

package uitest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// axePackage is the release of axe-core that the kit installs when it finds none.
const axePackage = "axe-core@4.14.1"

func ownTab(t testing.TB) driver.Tab {
	t.Helper()
	t.Fatal("a spec runs in the browser: start its file with //go:build js, and call uitest.Main from TestMain in a file without that line")
	return nil
}

func awaitFrame(tab driver.Tab) {
	// A navigation may cut the frame short, and that is settled enough.
	_, _ = tab.Query(driver.Query{Script: `() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))`})
}

func goUsage() Usage { return Usage{} }

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

func save(f file) (string, error) {
	if f.Path != "" {
		return f.Path, errors.Join(os.MkdirAll(filepath.Dir(f.Path), 0o750), os.WriteFile(f.Path, f.Data, 0o600))
	}
	dir := cmp.Or(os.Getenv("UITEST_ARTIFACTS"), os.TempDir())
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	out, err := os.CreateTemp(dir, fmt.Sprintf("uitest-%.60s-*.png", notInFileName.ReplaceAllString(f.Name, "-")))
	if err != nil {
		return "", err
	}
	_, err = out.Write(f.Data)
	return out.Name(), errors.Join(err, out.Close())
}

var axeSource = sync.OnceValues(func() (string, error) {
	path, err := findAxe()
	if err != nil {
		return "", fmt.Errorf("%w\nRun `npm install --no-save %s` in your module, or set UITEST_AXE to a copy of axe.min.js", err, axePackage)
	}
	source, err := os.ReadFile(path)
	return string(source), err
})

func findAxe() (string, error) {
	if path := os.Getenv("UITEST_AXE"); path != "" {
		return path, nil
	}
	installed := func(dir string) (string, bool) {
		path := filepath.Join(dir, "node_modules", "axe-core", "axe.min.js")
		_, err := os.Stat(path)
		return path, err == nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if path, ok := installed(dir); ok {
			return path, nil
		}
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir = filepath.Join(cache, "uitest", axePackage)
	path, ok := installed(dir)
	if ok {
		return path, nil
	}
	fmt.Fprintf(os.Stderr, "uitest: installing %s into %s\n", axePackage, dir)
	npm := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", axePackage)
	if output, err := npm.CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm install: %w\n%s", err, output)
	}
	return path, nil
}
