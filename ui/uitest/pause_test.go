//go:build linux

package uitest_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestPauseHandsAWindowToAPerson(t *testing.T) {
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	start := func(cmd *exec.Cmd) *bufio.Reader {
		out, err := cmd.StdoutPipe()
		if err == nil {
			cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Wait() })
		return bufio.NewReader(out)
	}
	display, err := start(exec.CommandContext(ctx, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	onDisplay := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, name, args...)
		cmd.Env = append(cmd.Environ(), "DISPLAY=:"+strings.TrimSpace(display), "WAYLAND_DISPLAY=", "UITEST_HEADED=1")
		return cmd
	}
	spec := onDisplay("go", "test", "-timeout=40s")
	spec.Dir = "testdata/paused"
	output := start(spec)
	if line, err := output.ReadString('\n'); !strings.Contains(line, "TestWaitsForAPerson is paused") {
		t.Fatalf("%v: %s", err, line)
	}
	person := onDisplay("xdotool", strings.Fields(
		"search --sync --onlyvisible --name F8 windowfocus --sync mousemove --window %1 400 400 click 1 key --window 0 h e l l o F8")...)
	if said, err := person.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	if rest, _ := io.ReadAll(output); !strings.HasPrefix(string(rest), "PASS") {
		t.Errorf("%s", rest)
	}
}
