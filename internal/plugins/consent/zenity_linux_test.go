package consent

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// desktop gives the test a display and a home of its own.
func desktop(t *testing.T) {
	for _, program := range []string{"Xvfb", "xdotool", "zenity"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skipf("install xvfb, xdotool and zenity to run this: %v", err)
		}
	}
	xvfb := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24")
	xvfb.Cancel = func() error { return xvfb.Process.Signal(os.Interrupt) }
	out, err := xvfb.StdoutPipe()
	if err == nil {
		err = xvfb.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = xvfb.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"WAYLAND_DISPLAY": "", "DISPLAY": ":" + strings.TrimSpace(number), "GDK_BACKEND": "x11", "HOME": t.TempDir(), "LC_ALL": "C.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1",
		// If these reached zenity, a refusal would exit as Allow does.
		"ZENITY_CANCEL": "0", "DIALOG_ESC": "0",
	} {
		t.Setenv(name, value)
	}
}

// press waits for the dialog, gives it the focus, and runs more xdotool commands.
func press(t *testing.T, commands ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	find := []string{"search", "--sync", "--onlyvisible", "--name", "^Interlock", "windowfocus", "--sync"}
	for _, args := range [][]string{find, commands} {
		if out, err := exec.CommandContext(ctx, "xdotool", args...).CombinedOutput(); len(args) > 0 && err != nil {
			t.Fatalf("xdotool %v: %v: %s", args, err, out)
		}
	}
}

func TestZenity(t *testing.T) {
	desktop(t)
	raise := func(ctx context.Context) <-chan bool {
		allowed := make(chan bool, 1)
		go func() {
			answer, err := NewNative().Ask(ctx, prompt)
			if err != nil && ctx.Err() == nil {
				t.Errorf("an answer was taken for a failure: %v", err)
			}
			allowed <- answer.Allow && err == nil
		}()
		return allowed
	}
	// Each waits as a reader would, since a quicker Allow is asked again.
	for keys, want := range map[string]bool{"Return": false, "Escape": false, "Right space": true} {
		allowed := raise(t.Context())
		press(t, append([]string{"sleep", "1", "key"}, strings.Fields(keys)...)...)
		if got := <-allowed; got != want {
			t.Errorf("%s: allowed = %v", keys, got)
		}
	}

	ctx, withdraw := context.WithCancel(t.Context())
	allowed := raise(ctx)
	press(t)
	if withdraw(); <-allowed {
		t.Error("a withdrawn prompt was allowed")
	}

	for _, broken := range []string{"DISPLAY", "PATH"} {
		t.Setenv(broken, "")
		if answer, err := NewNative().Ask(t.Context(), prompt); answer.Allow || err == nil {
			t.Errorf("with no %s: %+v, %v", broken, answer, err)
		}
	}
}
