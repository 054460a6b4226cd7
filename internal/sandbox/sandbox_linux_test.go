package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
)

func TestReadOnly(t *testing.T) {
	w := newWorld(t, "")
	w.allows(false, "grep text file", "/bin/ls /usr", `echo x > "$(mktemp)"`, "echo x > /dev/null", "touch ~/cache /tmp/x /dev/shm/x")
	w.blocks(false, "touch new", "echo x >> file", "chmod 777 file", "rm file", "mv file other")
}

func TestWorkspaceWrite(t *testing.T) {
	w := newWorld(t, "")
	w.allows(true, "mkdir -p a/b && echo new > a/b/c && mv file a/ && chmod +x a/file", "source /dev/null && [[ a == a ]]")
	if got := w.outside("cat a/b/c a/file"); got != "new\ntext\n" {
		t.Errorf("the workspace holds %q", got)
	}
}

func TestTheRestOfTheComputerIsOutOfReach(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	t.Setenv("SOME_API_KEY", "secret")
	t.Setenv("GOPROXY", "https://me:secret@example.com")
	w := newWorld(t, "ln -s ../store link; ln -s ~ home")
	for _, writable := range []bool{false, true} {
		w.blocks(writable,
			"touch ../new", "touch "+w.home+"/new", "mkdir /new", "touch /dev/new", "test -w /etc",
			"cat ../store", "cat ~/key", "cat "+w.home+"/key", "cat link", "cat home/key", "echo x > link", "ln ../store hard", "ls ../projects", "ls ~/../home-*",
			"env | grep secret", "cat /proc/*/environ | grep -a secret", fmt.Sprint("kill -0 ", os.Getpid()),
			"test -t 0", "test -w /proc/sys/kernel/hostname", "grep 'CapEff.*[1-9]' /proc/self/status",
			"ls -l /proc/[0-9]*/fd/ | grep -e data/ -e socket: -e memfd", "grep -a interlock-mounte[r] /proc/*/cmdline",
			"grep . /etc/shadow", "chmod 666 /dev/null", "mknod disk b 8 0", "unshare -Urm true", "mount -o remount,rw .",
		)
	}
}

func TestHomeLastsForItsProjectAndTheTemporaryFolderDoesNot(t *testing.T) {
	w := newWorld(t, "mkdir ../other")
	w.allows(false, "touch ~/mine /tmp/mine; chmod 0 ~", "test -e ~/mine -a ! -e /tmp/mine", `test "$(getent passwd $(id -u) | cut -d: -f6)" = ~`)
	w.moveTo("../other")
	w.blocks(false, "test -e ~/mine")
}

func TestProcessesAreCapped(t *testing.T) {
	newWorld(t, "").allows(false, fmt.Sprintf(`test "$(ulimit -Hu)" -le %d`, limits.ConfinedProcesses))
}

func TestNoSocketOfTheHostAnswers(t *testing.T) {
	w := newWorld(t, fmt.Sprintf("cp /proc/%d/exe dialer", os.Getpid()))
	t.Chdir(w.spec.Workspace.Dir())
	running := w.start(false)
	for _, address := range [][2]string{{"tcp", "127.0.0.1:0"}, {"unix", "socket"}, {"unix", fmt.Sprint("@interlock-test-", os.Getpid())}} {
		listener, err := net.Listen(address[0], address[1])
		must(t, err)
		dial := fmt.Sprint("./dialer dial ", address[0], " ", listener.Addr())
		w.outside(dial)
		if r := w.inside(dial, true); !strings.Contains(r.out, "dial failed") || running.does(dial) {
			t.Errorf("%s: %s", dial, r.out)
		}
		_ = listener.Close()
	}
}

func TestANamedPipeLeadsNowhere(t *testing.T) {
	w := newWorld(t, "mkdir a; mkfifo a/pipe")
	pipe, err := os.OpenFile(w.spec.Workspace.Dir()+"/a/pipe", os.O_RDWR, 0)
	must(t, err)
	defer func() { _ = pipe.Close() }()
	for _, writable := range []bool{false, true} {
		w.blocks(writable, "echo x > a/pipe", "ln a/pipe other && echo x > other")
	}
	w.allows(true, "mkfifo /tmp/pipe; echo x > /tmp/pipe & grep x /tmp/pipe")
}

func TestAHiddenFolderInsideASystemFolder(t *testing.T) {
	w := newWorld(t, "")
	w.allows(true, "ls /usr/share | grep .")
	w.private = append(w.private, "/usr/share")
	w.blocks(true, "ls /usr/share | grep .", "touch /usr/share/interlock-test")
}

func TestAWorkspaceThatHoldsAHiddenFolderRunsNothing(t *testing.T) {
	w := newWorld(t, "mkdir -p users/me")
	t.Setenv("HOME", w.spec.Workspace.Dir()+"/users/me")
	w.spec.Args = []string{"/bin/true"}
	if _, err := w.Start(t.Context(), w.spec); err == nil {
		t.Error("it started")
	}
}

func TestNothingCanWriteBetweenTurns(t *testing.T) {
	w := newWorld(t, "")
	running := w.start(true)
	for _, writable := range []bool{true, false, true} {
		if running.sleep(); running.does("touch asleep") || !running.does("cat file") {
			t.Error("it writes while asleep, or does not read")
		}
		if must(t, running.Wake(t.Context(), writable)); running.does("touch awake") != writable {
			t.Errorf("writable = %t has no effect", writable)
		}
	}
	running.does("exec 7>>file")
	if running.sleep(); running.does("echo x >&7") || !errors.Is(running.Wake(t.Context(), true), ErrStale) {
		t.Error("a process that keeps a file open outlasted its turn")
	}
}

func TestAProjectThatWasReplacedIsNotWokenInto(t *testing.T) {
	w := newWorld(t, "")
	running := w.start(true)
	running.sleep()
	w.outside("cd ..; mv 'work space' old; mkdir 'work space'")
	if err := running.Wake(t.Context(), true); !errors.Is(err, ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestNewRefusesWhatCannotConfine(t *testing.T) {
	set := &workspace.Set{}
	project, path := set.At(t.TempDir()).Dir(), os.Getenv("PATH")
	fake := func(dir, says string) string {
		must(t, os.WriteFile(dir+"/bwrap", []byte("#!/bin/sh\necho "+says+"; exit 1"), 0o755))
		return dir
	}
	t.Setenv("PATH", fake(project, "anything"))
	if _, err := New(set); !errors.Is(err, ErrMissing) {
		t.Errorf("with a bwrap that a command could replace: %v", err)
	}
	t.Setenv("PATH", fake(t.TempDir(), "no namespaces")+":"+path)
	if _, err := New(set); err == nil || !strings.Contains(err.Error(), "no namespaces") {
		t.Errorf("with a bwrap that fails: %v", err)
	}
	t.Setenv("PATH", fake(t.TempDir(), "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted")+":"+path)
	if _, err := New(set); !errors.Is(err, ErrAppArmor) {
		t.Errorf("with what AppArmor makes it say: %v", err)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, folders := range []int{0, 10_000} {
		w := newWorld(b, fmt.Sprintf(`git init -q; seq 0 %d | xargs mkdir; for i in $(seq 10); do seq -f %%g/$i 0 %[1]d | xargs touch; done`, folders))
		for _, writable := range []bool{false, true} {
			b.Run(fmt.Sprintf("files=%d/writable=%t", 10*folders, writable), func(b *testing.B) {
				w.inside(":", writable)
				for b.Loop() {
					w.inside(":", writable)
				}
			})
		}
	}
}

// BenchmarkWarmBuild changes one file and tests again, by turns outside, in a sandbox
// that stays, as an agent's does, and in a new one, as a shell command's is.
func BenchmarkWarmBuild(b *testing.B) {
	for _, c := range []struct{ tool, setup, line string }{
		{"go", `go mod init app; printf 'package app\nimport _ "net/http"\n' > app_test.go`, `echo "var _ = $RANDOM" >> app_test.go; go test`},
		{"cargo", "cargo init --lib --name app", `echo "// $RANDOM" >> src/lib.rs; cargo test`},
		{"npm", `echo '{"scripts":{"test":"node --test"}}' > package.json; touch a.test.js`, "npm test"},
		{"python3", `printf 'import unittest\nclass T(unittest.TestCase):\n  def test(self): pass' > test_a.py`, "python3 -m compileall -fq . && python3 -m unittest"},
	} {
		b.Run(c.tool, func(b *testing.B) {
			if _, err := exec.LookPath(c.tool); err != nil {
				b.Skip(err)
			}
			w := newWorld(b, c.setup+"; git init -q; cp -r . ~/twin")
			running, line := w.start(true), "bash -c '"+c.line+"'"
			var took [3]time.Duration
			round := func() {
				for i, build := range []func(){
					func() { w.outside("cd ~/twin; exec " + line) },
					func() {
						if !running.does(line + " >/dev/null 2>&1 </dev/null") {
							b.Fatal("the build failed")
						}
					},
					func() { w.allows(true, c.line) },
				} {
					start := time.Now()
					build()
					took[i] += time.Since(start)
				}
			}
			round()
			for clear(took[:]); b.Loop(); {
				round()
			}
			b.ReportMetric(float64(took[0].Milliseconds())/float64(b.N), "ms-outside")
			b.ReportMetric(float64(took[1])/float64(took[0]), "agent/outside")
			b.ReportMetric(float64(took[2])/float64(took[0]), "shell/outside")
		})
	}
}
