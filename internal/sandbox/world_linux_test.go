package sandbox

import (
	"bufio"
	"context"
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

// The test's own program is also a client, which the system may not have.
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

// world is a home folder with a data folder, and a project inside that.
type world struct {
	t testing.TB
	*Sandbox
	home string
	// spec is what each command starts from.
	spec Spec
	// spares has each command anticipate the next, and used says whether the last had a spare.
	spares, used bool
}

// newWorld runs setup in the project, unconfined. Protected paths are relative to it.
func newWorld(t testing.TB, setup string, protected ...string) *world {
	t.Helper()
	w := &world{t: t, home: t.TempDir()}
	dir := filepath.Join(w.home, "data", "work space")
	t.Setenv("HOME", w.home)
	t.Setenv("XDG_CONFIG_HOME", "")
	must(t, os.MkdirAll(dir, 0o755))
	set := &workspace.Set{Data: w.home + "/data"}
	for _, path := range protected {
		set.Protected = append(set.Protected, filepath.Join(dir, path))
	}
	w.spec = Spec{Workspace: set.At(dir), Home: "test", Owner: "owner"}
	t.Cleanup(func() { set.Close() })
	w.outside(`echo secret > ../store; echo secret > ~/key; echo text > file
		git config --global user.name Ada; git config --global user.email ada@example.com; ` + setup)
	var err error
	if w.Sandbox, err = New(set); err != nil {
		t.Fatalf("these tests need bubblewrap: %v", err)
	}
	t.Cleanup(func() { w.Release(w.spec.Owner) })
	return w
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// moveTo makes another folder the project. Its path is relative to the first.
func (w *world) moveTo(path string) {
	w.spec.Workspace = w.workspaces.At(filepath.Join(w.spec.Workspace.Dir(), path))
}

func (w *world) outside(script string) string {
	w.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = w.spec.Workspace.Dir()
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

type result struct {
	status int
	out    string
	held   []workspace.Held
}

func (w *world) inside(line string, writable bool) result {
	w.t.Helper()
	var out strings.Builder
	spec := w.spec
	spec.Writable, spec.Args, spec.Stdout, spec.Stderr = writable, []string{Shell(w.workspaces), "-c", line}, &out, &out
	spare := w.spare
	box, err := w.Start(w.t.Context(), spec)
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", line, err, &out)
	}
	status, err := box.Wait()
	held, guardErr := box.Sleep()
	must(w.t, err, guardErr)
	if w.used = spare != nil && spare.box == box; w.spares {
		w.Anticipate(box)
		<-w.spare.built
	}
	return result{status, out.String(), held}
}

func (w *world) allows(writable bool, lines ...string) {
	w.t.Helper()
	for _, line := range lines {
		if r := w.inside(line, writable); r.status != 0 || r.held != nil {
			w.t.Errorf("%s: status %d, held %+v\n%s", line, r.status, r.held, r.out)
		}
	}
}

func (w *world) blocks(writable bool, lines ...string) {
	w.t.Helper()
	const snapshot = `find ~ -path ~/data/projects -prune -o -type d -printf '%p %m\n' -o -printf '%p %m %s %l\n' | sort`
	before := w.outside(snapshot)
	for _, line := range lines {
		if r := w.inside(line, writable); r.status == 0 {
			w.t.Errorf("%s: succeeded\n%s", line, r.out)
		}
	}
	if after := w.outside(snapshot); after != before {
		w.t.Errorf("files changed from\n%s\nto\n%s", before, after)
	}
}

// lasting is a confined shell that stays, as an agent does.
type lasting struct {
	*Box
	t      testing.TB
	orders io.Writer
	lines  *bufio.Scanner
}

func (w *world) start(writable bool) *lasting {
	w.t.Helper()
	stdin, orders, err := os.Pipe()
	must(w.t, err)
	replies, stdout, err := os.Pipe()
	must(w.t, err)
	spec := w.spec
	spec.Writable, spec.Args, spec.Stdin, spec.Stdout, spec.Stderr = writable, []string{Shell(w.workspaces)}, stdin, stdout, stdout
	ctx, kill := context.WithCancel(context.Background())
	box, err := w.Start(ctx, spec)
	must(w.t, err)
	go func() {
		_, _ = box.Wait()
		_ = stdout.Close()
	}()
	w.t.Cleanup(func() {
		kill()
		_, _ = box.Wait()
		_, _ = box.Sleep()
		closeAll([]*os.File{stdin, orders, replies})
	})
	return &lasting{box, w.t, orders, bufio.NewScanner(replies)}
}

// does reports whether a line succeeds.
func (l *lasting) does(line string) bool {
	_, _ = fmt.Fprintf(l.orders, "%s\necho status $?\n", line)
	for l.lines.Scan() {
		if status, ok := strings.CutPrefix(l.lines.Text(), "status "); ok {
			return status == "0"
		}
		l.t.Log(l.lines.Text())
	}
	return false
}

// until waits, inside, for a condition that the guard brings about.
func (l *lasting) until(condition string) bool {
	return l.does(fmt.Sprintf(`(until %s; do test $SECONDS -lt 20 || exit 1; done) 2>/dev/null`, condition))
}

func (l *lasting) sleep() []workspace.Held {
	l.t.Helper()
	held, err := l.Sleep()
	must(l.t, err)
	return held
}
