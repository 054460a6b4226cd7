//go:build !js

package interlock

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/interlock/interlock/"

// plainData may be imported by anyone.
var plainData = []string{"locales", "preset", "transcript", "control/ask", "control/audit"}

// drawing is what the bundles share that is not a component.
var drawing = []string{"ui/dom", "ui/icon", "ui/job", "ui/internal/..."}

var bundles = []string{"ui/primitives", "ui/command", "ui/conversation", "ui/permission", "ui/consent"}

// mayImport lists what else of this module a package may import. The first rule
// that covers a package is its rule, and every package needs one.
var mayImport = []struct{ packages, imports []string }{
	{plainData, nil},
	{[]string{"locales/..."}, []string{"locales/..."}},
	{[]string{"ui/primitives"}, drawing},
	{[]string{"ui/command", "ui/conversation", "ui/consent", "ui/internal/..."}, append([]string{"ui/primitives"}, drawing...)},
	{[]string{"ui/permission"}, append([]string{"ui/primitives", "ui/command"}, drawing...)},
	{[]string{"ui/uitest/..."}, []string{"ui/uitest/...", "web/live"}},
	{append([]string{"internal/wire"}, drawing...), drawing},
	{[]string{"web/site/...", "web/live"}, []string{"web/site"}},
	{[]string{"web/..."}, slices.Concat([]string{"web/...", "internal/wire"}, bundles, drawing)},
	{[]string{"control/..."}, []string{"control/..."}},
	{[]string{"internal/..."}, []string{"internal/...", "control/..."}},
	{[]string{"cmd/...", "tools/..."}, []string{"internal/...", "control", "web", "web/site"}},
	{[]string{"examples/..."}, slices.Concat([]string{"examples/...", "control", "web/site", "web/live", "ui/dom", "ui/icon", "ui/job"}, bundles)},
	{[]string{"bench/...", "e2e/...", "docs/..."}, []string{"..."}},
}

func covers(patterns []string, pkg string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, tree := strings.CutSuffix(pattern, "...")
		return pkg == pattern || tree && strings.HasPrefix(pkg+"/", prefix)
	})
}

func list(t *testing.T, env []string, args ...string) []string {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", cmd, err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

var browser = []string{"GOOS=js", "GOARCH=wasm"}

func TestImportsPointOneWay(t *testing.T) {
	for _, env := range [][]string{nil, browser} {
		for _, line := range list(t, env, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
			paths := strings.Fields(line)
			pkg, inside := strings.CutPrefix(paths[0], module)
			if !inside {
				continue
			}
			i := slices.IndexFunc(mayImport, func(rule struct{ packages, imports []string }) bool { return covers(rule.packages, pkg) })
			if i < 0 {
				t.Errorf("no rule covers %s", pkg)
				continue
			}
			for _, path := range paths[1:] {
				if imported, ours := strings.CutPrefix(path, module); ours && !covers(plainData, imported) && !covers(mayImport[i].imports, imported) {
					t.Errorf("%s may not import %s", pkg, imported)
				}
			}
		}
	}
}

// Each of these would add half a megabyte or more to every download.
func TestTheConsoleLeavesHeavyLibrariesOnTheHost(t *testing.T) {
	for _, pkg := range list(t, browser, "-deps", "./web/wasm") {
		if covers([]string{"github.com/nicksnyder/...", "golang.org/x/text/...", "github.com/yuin/..."}, pkg) {
			t.Errorf("the console's wasm imports %s", pkg)
		}
	}
}
