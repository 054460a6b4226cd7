//go:build install && !js

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// These check the ways in which people get Interlock. make test-install runs
// them, once it has made the release binary.

const (
	modulePath = "github.com/interlock/interlock"
	release    = "../dist/interlock"
)

func mustRun(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, text)
	}
	return strings.TrimSpace(string(text))
}

// publish commits the working tree to a repository outside it. In the
// environment that it returns, the module's path leads there, and nothing else
// leaves this machine: dependencies come from the module cache.
func publish(t *testing.T) (repo, commit string, env []string) {
	t.Helper()
	repo = t.TempDir()
	git := []string{
		"GIT_DIR=" + filepath.Join(repo, ".git"), "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	mustRun(t, repo, git, "git", "init", "--quiet")
	mustRun(t, "..", git, "git", "--work-tree=.", "add", "--all")
	mustRun(t, "..", git, "git", "--work-tree=.", "commit", "--quiet", "--message=Snapshot")
	mustRun(t, repo, git, "git", "--work-tree=.", "checkout", "--quiet", "--", ".")
	mustRun(t, "..", nil, "go", "mod", "download")
	return repo, mustRun(t, repo, git, "git", "rev-parse", "HEAD"), []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repo + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
		"GIT_ALLOW_PROTOCOL=file", "GOPRIVATE=" + modulePath, "GOSUMDB=off",
		"GOPROXY=file://" + mustRun(t, ".", nil, "go", "env", "GOMODCACHE") + "/cache/download", "GOMODCACHE=" + t.TempDir(),
		// As for the release, so that Go's build cache serves both.
		"GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
	}
}

func expectWorking(h *host) {
	h.t.Helper()
	c := h.open()
	c.pick("Full access")
	c.gate().pass()
	c.expectPreset("Full access")
}

func TestInstallFromACommit(t *testing.T) {
	_, commit, env := publish(t)
	bin := t.TempDir()
	mustRun(t, bin, append(env, "GOBIN="+bin), "go", "install", modulePath+"/cmd/serve@"+commit)
	h := newHost(t)
	h.binary, h.env = filepath.Join(bin, "serve"), env
	if version := mustRun(t, bin, nil, h.binary, "--version"); !strings.Contains(version, commit[:12]) {
		t.Errorf("--version says %q, without the commit", version)
	}

	t.Chdir(bin) // far from any clone
	h.start()
	if log := h.stderr.String(); !strings.Contains(log, "building the page") {
		t.Errorf("the first start did not say what it was doing: %q", log)
	}
	h.stop()
	h.env = append(h.env, "PATH="+bin) // the second start needs no toolchain
	h.start()
	expectWorking(h)
}

func TestInstallAsALibraryAndRunASpec(t *testing.T) {
	repo, commit, env := publish(t)
	axe, err := filepath.Abs("../node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal(err)
	}
	env = append(env, "UITEST_AXE="+axe)
	newModule := func() string {
		dir := t.TempDir()
		mustRun(t, dir, env, "go", "mod", "init", "example.com/minimal")
		if err := os.CopyFS(dir, os.DirFS("../examples/minimal")); err != nil {
			t.Fatal(err)
		}
		return dir
	}

	dir := newModule()
	mustRun(t, dir, env, "go", "get", modulePath+"/ui/primitives@"+commit, modulePath+"/ui/uitest@"+commit)
	if result := mustRun(t, dir, env, "go", "test", "-v", "-coverprofile=cover.out"); !strings.Contains(result, "--- PASS: TestDeleteNeedsTheTick") {
		t.Errorf("the spec did not run:\n%s", result)
	}
	// No test on the host calls Render, so this is the spec's coverage.
	if covered := mustRun(t, dir, env, "go", "tool", "cover", "-func=cover.out"); !regexp.MustCompile(`Render\s+100\.0%`).MatchString(covered) {
		t.Errorf("want Render covered in:\n%s", covered)
	}

	dir = newModule()
	mustRun(t, dir, env, "go", "mod", "edit", "-replace", modulePath+"="+repo)
	mustRun(t, dir, env, "go", "get", modulePath+"/ui/primitives")
	mustRun(t, dir, append(env, "GOOS=js", "GOARCH=wasm"), "go", "build")
}

func TestInstallTheReleaseWithNoToolchain(t *testing.T) {
	binary, err := os.ReadFile(release)
	if err != nil {
		t.Fatalf("%v; run make dist", err)
	}
	h := newHost(t)
	h.binary, h.env = filepath.Join(h.home, "interlock"), []string{"PATH=" + h.home, "XDG_CACHE_HOME="}
	if err := os.WriteFile(h.binary, binary, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(h.home)
	h.start()
	c := h.open()
	c.pick("Read Only")
	c.expectPreset("Read Only")
	wasm := `performance.getEntriesByType("resource").find(entry => entry.name.endsWith(".wasm"))`
	c.WaitFor(`() => { const wasm = ` + wasm + `; return wasm.encodedBodySize * 3 < wasm.decodedBodySize }`)

	if version := mustRun(t, ".", nil, h.binary, "--version"); !strings.HasPrefix(version, "interlock ") {
		t.Errorf("--version says %q", version)
	}
	help := mustRun(t, ".", nil, h.binary, "--help")
	for flag := range strings.FieldsSeq("addr data workspace no-open agent plugins consent mcp version") {
		if !strings.Contains(help, "--"+flag+" ") {
			t.Errorf("--help leaves out --%s", flag)
		}
	}
}

func TestInstallCrossCompiles(t *testing.T) {
	for system, arch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		mustRun(t, "..", []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"},
			"go", "build", "-tags", "dist", "-o", filepath.Join(t.TempDir(), "interlock"), "./cmd/serve")
	}
}
