package sandbox

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/interlock/interlock/internal/workspace"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "dial" {
		if _, err := net.Dial(os.Args[2], os.Args[3]); err != nil {
			fmt.Println("dial failed:", err)
			os.Exit(1)
		}
		return
	}
	goleak.VerifyTestMain(m)
}

// world is a home folder with a data folder, and the workspace inside that.
type world struct {
	t testing.TB
	*Sandbox
	home, workspace string
	project         *workspace.Workspace
}

// newWorld runs setup in the workspace, unconfined. Protected paths are relative to it.
func newWorld(t testing.TB, setup string, protected ...string) *world {
	t.Helper()
	w := &world{t: t, home: t.TempDir()}
	w.workspace = filepath.Join(w.home, "data", "work space")
	t.Setenv("HOME", w.home)
	t.Setenv("XDG_CONFIG_HOME", "")
	if err := os.MkdirAll(w.workspace, 0o755); err != nil {
		t.Fatal(err)
	}
	w.outside("echo secret > ../store; echo secret > ~/key; echo text > file; " + setup)
	set := &workspace.Set{}
	for _, path := range protected {
		set.Protected = append(set.Protected, filepath.Join(w.workspace, path))
	}
	w.project = set.At(w.workspace)
	var err error
	if w.Sandbox, err = New(set); err != nil {
		t.Fatalf("these tests need bubblewrap: %v", err)
	}
	return w
}

func (w *world) outside(script string) string {
	w.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = w.workspace
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (w *world) inside(line string, writable bool) (Result, string) {
	w.t.Helper()
	var out strings.Builder
	result, err := w.Run(w.t.Context(), Command{Workspace: w.project, Line: line, Writable: writable, Output: &out})
	if err != nil || strings.Contains(out.String(), "bwrap:") {
		w.t.Fatalf("%s: %v\n%s", line, err, &out)
	}
	return result, out.String()
}

func (w *world) allows(writable bool, lines ...string) {
	w.t.Helper()
	for _, line := range lines {
		if result, out := w.inside(line, writable); result.Status != 0 || result.Disabled != nil {
			w.t.Errorf("%s: %+v\n%s", line, result, out)
		}
	}
}

func (w *world) blocks(writable bool, lines ...string) {
	w.t.Helper()
	const snapshot = `find ~ -printf '%p %m %s %l\n' | sort`
	before := w.outside(snapshot)
	for _, line := range lines {
		if result, out := w.inside(line, writable); result.Status == 0 {
			w.t.Errorf("%s: succeeded\n%s", line, out)
		}
	}
	if after := w.outside(snapshot); after != before {
		w.t.Errorf("files changed from\n%s\nto\n%s", before, after)
	}
}

func TestReadOnly(t *testing.T) {
	w := newWorld(t, "")
	w.allows(false, "grep text file", "/bin/ls /usr", `echo x > "$(mktemp)"`, "echo x > /dev/null")
	w.blocks(false, "touch new", "echo x >> file", "chmod 777 file", "rm file", "mv file other")
}

func TestWorkspaceWrite(t *testing.T) {
	w := newWorld(t, "")
	w.allows(true, "mkdir -p a/b && echo new > a/b/c && mv file a/ && chmod +x a/file")
	if got := w.outside("cat a/b/c a/file"); got != "new\ntext\n" {
		t.Errorf("the workspace holds %q", got)
	}
}

func TestTheRestOfTheComputerIsOutOfReach(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	t.Setenv("SOME_API_KEY", "secret")
	w := newWorld(t, "ln -s ../store link; ln -s ~ home")
	for _, writable := range []bool{false, true} {
		w.blocks(writable,
			"touch ../new", "touch ~/new", "mkdir /new", "touch /tmp/new", "touch /dev/new", "test -w /etc",
			"cat ../store", "cat ~/key", "cat link", "cat home/key", "echo x > link", "ln ../store hard",
			"env | grep secret", "cat /proc/*/environ | grep -a secret", fmt.Sprint("kill -0 ", os.Getpid()),
			"test -t 0", "test -w /proc/sys/kernel/hostname", "grep 'CapEff.*[1-9]' /proc/self/status",
			"ls -l /proc/[0-9]*/fd/ | grep -F data/",
		)
	}
}

func TestEachCommandHasATemporaryFolderOfItsOwn(t *testing.T) {
	newWorld(t, "").allows(true, `touch "$TMPDIR/mine"`, `test ! -e "$TMPDIR/mine"`)
}

func TestNoSocketOfTheHostAnswers(t *testing.T) {
	w := newWorld(t, fmt.Sprintf("cp /proc/%d/exe dialer", os.Getpid()))
	t.Chdir(w.workspace)
	for _, address := range [][2]string{{"tcp", "127.0.0.1:0"}, {"unix", "socket"}, {"unix", fmt.Sprint("@interlock-test-", os.Getpid())}} {
		listener, err := net.Listen(address[0], address[1])
		if err != nil {
			t.Fatal(err)
		}
		dial := fmt.Sprint("./dialer dial ", address[0], " ", listener.Addr())
		w.outside(dial)
		if _, out := w.inside(dial, true); !strings.Contains(out, "dial failed") {
			t.Errorf("%s: %s", dial, out)
		}
		_ = listener.Close()
	}
}

func TestAHiddenFolderInsideASystemFolder(t *testing.T) {
	w := newWorld(t, "")
	w.allows(true, "ls /usr/share | grep .")
	w.workspaces.Data = "/usr/share"
	w.blocks(true, "ls /usr/share | grep .", "touch /usr/share/interlock-test")
}

func TestAWorkspaceThatHoldsAHiddenFolderRunsNothing(t *testing.T) {
	w := newWorld(t, "mkdir -p users/me; echo secret > users/me/key")
	t.Setenv("HOME", w.workspace+"/users/me")
	var out strings.Builder
	if _, err := w.Run(t.Context(), Command{Workspace: w.project, Line: "cat users/me/key", Output: &out}); err == nil || out.Len() > 0 {
		t.Errorf("error = %v, output = %q", err, &out)
	}
}

func TestNewRefusesWhatCannotConfine(t *testing.T) {
	set := &workspace.Set{}
	project, elsewhere := set.At(t.TempDir()).Dir(), t.TempDir()
	for _, dir := range []string{project, elsewhere} {
		if err := os.WriteFile(dir+"/bwrap", []byte("#!/bin/sh\necho no namespaces; exit 1"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", project)
	if _, err := New(set); !errors.Is(err, ErrMissing) {
		t.Errorf("with a bwrap that a command could replace: %v", err)
	}
	t.Setenv("PATH", elsewhere)
	if _, err := New(set); err == nil || !strings.Contains(err.Error(), "no namespaces") {
		t.Errorf("with a bwrap that fails: %v", err)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, folders := range []int{0, 10_000} {
		w := newWorld(b, fmt.Sprintf(`git init -q; seq 0 %d | xargs mkdir; for i in $(seq 10); do seq -f %%g/$i 0 %[1]d | xargs touch; done`, folders))
		for _, writable := range []bool{false, true} {
			b.Run(fmt.Sprintf("files=%d/writable=%t", 10*folders, writable), func(b *testing.B) {
				for b.Loop() {
					if _, err := w.Run(b.Context(), Command{Workspace: w.project, Line: ":", Writable: writable, Output: io.Discard}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
