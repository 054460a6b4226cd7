//go:build !js

package runner

import (
	"fmt"
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
)

// tests are the test functions of the js/wasm build, by name.
type tests struct {
	specs  []string // only there
	shared []string // in the host's build too
}

var testName = regexp.MustCompile(`^(Test|Example|Fuzz)`)

func findTests() (found tests, err error) {
	host := gobuild.Default
	host.BuildTags = strings.Split(buildTags(), ",")
	browser := host
	browser.GOOS, browser.GOARCH, browser.CgoEnabled = "js", "wasm", false
	files, err := filepath.Glob("*_test.go")
	if err != nil {
		return found, err
	}
	for _, name := range files {
		// A file that cannot be read fails the build, with a better message.
		inBrowser, _ := browser.MatchFile(".", name)
		onHost, _ := host.MatchFile(".", name)
		if !inBrowser {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return found, fmt.Errorf("reading the specs: %w", err)
		}
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			switch {
			case !ok || f.Recv != nil || f.Name.Name == "TestMain" || !testName.MatchString(f.Name.Name):
			case onHost:
				found.shared = append(found.shared, f.Name.Name)
			default:
				found.specs = append(found.specs, f.Name.Name)
			}
		}
	}
	// A package and its external tests may each have a test of one name.
	found.shared = slices.DeleteFunc(found.shared, func(name string) bool { return slices.Contains(found.specs, name) })
	return found, nil
}

// buildTags returns the tags of the test binary, whether they came from the
// command line or from GOFLAGS.
func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

// selected returns the specs that a -run pattern may select. In doubt it keeps
// them all, and leaves the choice to package testing.
func (t tests) selected(pattern string) []string {
	top, rest, _ := strings.Cut(pattern, "/")
	match, err := regexp.Compile(top)
	if err != nil || strings.Contains(rest, "|") {
		return t.specs
	}
	return slices.DeleteFunc(slices.Clone(t.specs), func(name string) bool { return !match.MatchString(name) })
}
