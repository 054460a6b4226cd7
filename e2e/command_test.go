//go:build !js

package e2e

import (
	"io/fs"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

// files returns the mode and contents of everything under dir, by path.
func (h *host) files(dir string) map[string]string {
	h.t.Helper()
	files := map[string]string{}
	h.must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			data, _ := os.ReadFile(path) // a folder has none
			files[path] = info.Mode().String() + " " + string(data)
		}
		return err
	}))
	return files
}

// expectRefusal runs the command, which must fail with one line and change nothing.
func (h *host) expectRefusal(want string) {
	h.t.Helper()
	before := h.files(filepath.Dir(h.home))
	var stdout, stderr strings.Builder
	cmd := h.command()
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	h.must(cmd.Start())
	defer time.AfterFunc(hosttest.Patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err == nil || stdout.Len() > 0 || strings.Count(stderr.String(), "\n") != 1 || !strings.Contains(stderr.String(), want) {
		h.t.Errorf("%q: %v\n%s%swant one line with %q", h.args, err, &stdout, &stderr, want)
	}
	if !maps.Equal(before, h.files(filepath.Dir(h.home))) {
		h.t.Errorf("%q changed something", h.args)
	}
}

func TestABadFlagGetsOneLineAndChangesNothing(t *testing.T) {
	parallel(t)
	h := newHost(t)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	defer func() { _ = busy.Close() }()
	file, link := filepath.Join(h.home, "file"), filepath.Join(h.workspace, "link")
	h.must(os.WriteFile(file, nil, 0o600))
	h.must(os.Symlink(h.home, link))

	for _, c := range [][]string{
		{"there is no flag --prot", "--prot", "1"},
		{`unexpected argument "start"`, "start"},
		{"needs an argument: --data", "--data"},
		{"--data needs a value", "--data", "--mcp"},
		{"--workspace needs a value", "--workspace", ""},
		{"page, native or none", "--consent", "always"},
		{"HOST:PORT", "--addr", "7420"},
		{"0 to 65535", "--addr", "127.0.0.1:99999"},
		{"ssh -L 7420:127.0.0.1:7420", "--addr", "0.0.0.0:7420"},
		{"SSH forwarding", "--addr", ":7420"},
		{"SSH forwarding", "--addr", "localhost.example:7420"},
		{"in use", "--addr", busy.Addr().String()},
		{"not a directory", "--data", filepath.Join(file, "data")},
		{"not a directory", "--data", file},
		{"no such folder", "--workspace", filepath.Join(h.home, "missing")},
		{"not a folder", "--workspace", file},
		{"whole file system", "--workspace", "/"},
		{"home folder", "--workspace", h.home},
		{"home folder", "--workspace=~"},
		{"home folder", "--workspace", link},
		{"holds, the data folder", "--data", filepath.Join(h.workspace, "deep", "data")},
		{"no such file", "--plugins", filepath.Join(h.home, "missing")},
		{"this is one plugin", "--plugins", "../examples/plugins/tidy"},
		{"--agent", "--agent", `"unclosed`},
	} {
		h.args = c[1:]
		h.expectRefusal(c[0])
	}
	if os.Geteuid() != 0 { // root can write anywhere
		h.must(os.Mkdir(h.data, 0o500))
		h.args = nil
		h.expectRefusal("permission denied")
	}
}

func TestHelpAndVersion(t *testing.T) {
	parallel(t)
	binary := build(t, "cmd/serve")
	help, err := exec.Command(binary, "--help").Output()
	manual, _ := os.ReadFile("../docs/cli.md")
	for _, flag := range strings.Fields("--addr --data --workspace --no-open --agent --plugins --consent --mcp --salvage --version INTERLOCK_MCP_TOKEN") {
		if err != nil || !strings.Contains(string(help), flag) || !strings.Contains(string(manual), flag) {
			t.Errorf("the help or the manual lacks %s (%v)", flag, err)
		}
	}
	if version, err := exec.Command(binary, "--version").Output(); err != nil || !strings.HasPrefix(string(version), "interlock ") {
		t.Errorf("version = %q, %v", version, err)
	}
}

func TestTheDefaultsAreASampleWorkspaceAndOneSession(t *testing.T) {
	parallel(t)
	h := newHost(t)
	cmd := h.command()
	cmd.Args = []string{h.binary, "--no-open", "--addr", "LOCALHOST:0", "--consent", "None"}
	h.process, h.link = launch(t, cmd)
	h.origin, _ = hosttest.SplitLink(h.link)
	tab := h.connect()
	if _, err := os.Stat(filepath.Join(tab.Host.Workspace, "README.md")); err != nil || !strings.HasPrefix(tab.Host.Workspace, h.home) || len(tab.Sessions()) != 1 {
		t.Errorf("workspace %s (%v), with %d sessions", tab.Host.Workspace, err, len(tab.Sessions()))
	}
	if h.signal(syscall.SIGINT); !h.cmd.ProcessState.Success() {
		t.Errorf("SIGINT ended it with %v", h.cmd.ProcessState)
	}
}

func TestTheBrowserIsOpenedWithALinkThatWorksOnce(t *testing.T) {
	parallel(t)
	h := newHost(t, "--no-open=false")
	opener := []byte("#!/bin/sh\necho \"opened $1 [$INTERLOCK_MCP_TOKEN]\"\n")
	for _, name := range []string{"xdg-open", "open"} {
		h.must(os.WriteFile(filepath.Join(h.home, name), opener, 0o700))
	}
	h.env = []string{"PATH=" + h.home + ":" + os.Getenv("PATH"), "INTERLOCK_MCP_TOKEN=secret"}
	h.start()
	eventually(t, "the browser", func() bool { return strings.Contains(h.stderr.String(), "]\n") })
	words := strings.Fields(h.stderr.String())
	opened := words[slices.Index(words, "opened")+1:]
	if opened[0] == h.link || opened[1] != "[]" {
		t.Fatalf("the browser got a lasting secret: %q", opened)
	}
	hosttest.Open(t, opened[0], h.release())
	_, key := hosttest.SplitLink(opened[0])
	hosttest.Expect(t, hosttest.Dial(t, h.origin).SignIn(h.release(), "", key), wire.SignedOut)
}

// eventually polls for something outside the host's protocol.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	poll, timeout := time.Tick(5*time.Millisecond), time.After(hosttest.Patience)
	for !done() {
		select {
		case <-poll:
		case <-timeout:
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
