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
var drawing = []string{"ui/dom", "ui/icon", "ui/job"}

var bundles = []string{"ui/primitives", "ui/command", "ui/conversation", "ui/permission", "ui/sessions", "ui/consent", "ui/duration"}

// plumbing knows nothing of sessions, and any of the host's layers may import it.
var plumbing = []string{"control", "internal/database", "internal/disk", "internal/limits", "internal/loopback", "internal/process/...", "internal/syntax", "internal/textdiff"}

// layers are the host's, from the top. Each may import itself and those below it.
var layers = []string{
	"internal/launch", "internal/server/...", "internal/plugins/...", "internal/catalog", "internal/host/...", "internal/wire",
	"internal/agent/...", "internal/checkpoint", "internal/sandbox/...", "internal/workspace/...",
}

type rule struct{ packages, imports []string }

// mayImport lists what else of this module a package may import. The first rule
// that covers a package is its rule, and every package needs one.
var mayImport = append([]rule{
	{append([]string{"internal/wire"}, plainData...), nil},
	{[]string{"locales/..."}, []string{"locales/..."}},
	{append([]string{"ui/primitives"}, drawing...), drawing},
	{[]string{"ui/permission"}, append([]string{"ui/primitives", "ui/command", "ui/duration", "ui/internal/..."}, drawing...)},
	{[]string{"ui/conversation"}, append([]string{"ui/primitives", "ui/duration", "ui/internal/..."}, drawing...)},
	{append([]string{"ui/internal/..."}, bundles...), append([]string{"ui/primitives", "ui/internal/..."}, drawing...)},
	{[]string{"ui/uitest/..."}, []string{"ui/uitest/...", "web/live", "internal/overlay"}},
	{[]string{"web/site/...", "web/live", "internal/overlay"}, []string{"web/site", "internal/overlay"}},
	{[]string{"web/..."}, slices.Concat([]string{"web/...", "internal/wire"}, bundles, drawing)},
	{[]string{"control"}, nil},
	{plumbing, plumbing},
	{[]string{"cmd/...", "tools/...", "internal/testkit/..."}, slices.Concat([]string{"web", "web/site"}, layers, plumbing)},
	{[]string{"examples/..."}, slices.Concat([]string{"examples/...", "control", "web/site", "web/live"}, bundles, drawing)},
	{[]string{"bench/...", "e2e/...", "docs/..."}, []string{"..."}},
}, layerRules()...)

func layerRules() (rules []rule) {
	for i := range layers {
		rules = append(rules, rule{layers[i : i+1], slices.Concat(layers[i:], plumbing)})
	}
	return rules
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
			i := slices.IndexFunc(mayImport, func(r rule) bool { return covers(r.packages, pkg) })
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
		if covers([]string{"github.com/nicksnyder/...", "golang.org/x/text/...", "github.com/yuin/...", "github.com/alecthomas/..."}, pkg) {
			t.Errorf("the console's wasm imports %s", pkg)
		}
	}
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page := read(t, "docs/architecture.md")
	for _, path := range append(list(t, nil, "./..."), list(t, browser, "./...")...) {
		if pkg, inside := strings.CutPrefix(path, module); inside && !strings.Contains(page, "`"+pkg+"`") {
			t.Errorf("docs/architecture.md does not name %s", pkg)
		}
	}
}
