//go:build orca

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// orcaSettings has Orca print what it would say, in its debug log, and play nothing.
const orcaSettings = `import sys
from orca import debug, settings
sys.stdout.reconfigure(line_buffering=True)
debug.debugFile, debug.debugLevel = sys.stdout, debug.LEVEL_INFO
settings.speechServerFactory, settings.speechFactoryModules = "", []
settings.enableBraille = settings.enableSound = settings.enableKeyEcho = False
settings.sayAllOnLoad = settings.pageSummaryOnLoad = False
`

// reader is a person at a desktop of their own, with Orca, Chromium and a keyboard.
type reader struct {
	t    *testing.T
	env  []string
	orca *process
	// heard counts the utterances that hear has passed.
	heard int
}

// startReader opens a page, and waits until its title matches a pattern.
func startReader(t *testing.T, url, title string) *reader {
	t.Helper()
	// A socket's path must be short, and t.TempDir's has the test's name.
	home, err := os.MkdirTemp("", "orca-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	if err := os.WriteFile(filepath.Join(home, "orca-customizations.py"), []byte(orcaSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	r := &reader{t: t, env: []string{
		"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "GSETTINGS_BACKEND=memory", "ACCESSIBILITY_ENABLED=1",
	}}
	// With -r, a key that a busy machine is slow to release does not repeat.
	display := r.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-screen", "0", "1280x900x24").await(`(\d+)\n`)
	r.env = append(r.env, "DISPLAY=:"+display)
	bus := r.start("dbus-daemon", "--session", "--print-address", "--address=unix:dir="+home).await(`(.+)\n`)
	r.env = append(r.env, "DBUS_SESSION_BUS_ADDRESS="+bus)

	r.orca = r.start("orca", "--user-prefs", home)
	t.Cleanup(func() {
		if t.Failed() || testing.Verbose() {
			t.Logf("Orca said:\n%s", strings.Join(r.speech(), "\n"))
		}
	})
	r.orca.await(`(Starting ATSPI registry)`)

	args := []string{
		"--app=" + url, "--user-data-dir=" + filepath.Join(home, "chromium"), "--force-renderer-accessibility", "--window-size=1280,900", "--window-position=0,0",
		"--no-first-run", "--password-store=basic", "--disable-gpu", "--disable-quic", "--disable-sync", "--disable-breakpad",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox", "--test-type") // the second hides the warning about the first
	}
	r.start("chromium", args...)
	r.hear("Finished loading")
	r.xdotool("search", "--sync", "--onlyvisible", "--name", title)
	return r
}

// start runs a program until the test ends, and then ends whatever it has started.
func (r *reader) start(name string, args ...string) *process {
	r.t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.SysProcAttr = r.env, &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	p := startProcess(r.t, cmd)
	r.t.Cleanup(func() {
		if name == "Xvfb" {
			p.signal(syscall.SIGTERM) // so that it removes its socket
		}
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have gone already
	})
	return p
}

func (r *reader) xdotool(args ...string) {
	r.t.Helper()
	p := r.start("xdotool", args...)
	select {
	case <-p.exited:
		if !p.cmd.ProcessState.Success() {
			r.t.Fatalf("xdotool %q: %v", args, p.cmd.ProcessState)
		}
	case <-time.After(patience):
		r.t.Fatalf("xdotool %q did not finish", args)
	}
}

// press presses a key, by its name in X, and waits to hear each phrase.
func (r *reader) press(key string, phrases ...string) {
	r.t.Helper()
	r.heard = len(r.speech())
	r.xdotool("key", key)
	r.hear(phrases...)
}

// send types a line where the focus is, presses Enter and waits to hear each phrase.
func (r *reader) send(line string, phrases ...string) {
	r.t.Helper()
	r.xdotool("type", line)
	r.press("Return", phrases...)
}

// The log indents an utterance's later lines, and names the voice after it.
var utterance = regexp.MustCompile(`SPEECH OUTPUT: '((?:.*\n {18})*?.*)' ?(?:voice=\w+)?\[?(?:\{|None)`)

func (r *reader) speech() (said []string) {
	for _, match := range utterance.FindAllStringSubmatch(r.orca.stdout.String(), -1) {
		said = append(said, match[1])
	}
	return said
}

// hear waits for Orca to say each phrase, in order. Several may share an utterance,
// whose start is written ^.
func (r *reader) hear(phrases ...string) {
	r.t.Helper()
	next := r.heard
	for _, phrase := range phrases {
		r.orca.until("Orca to say "+phrase, func() bool {
			i := slices.IndexFunc(r.speech()[next:], func(said string) bool { return strings.Contains("^"+said, phrase) })
			if i >= 0 {
				next += i
				r.heard = next + 1
			}
			return i >= 0
		})
	}
}

// expectSaid checks how often Orca has said each phrase since it started.
func (r *reader) expectSaid(times int, phrases ...string) {
	r.t.Helper()
	all := strings.Join(r.speech(), "\n")
	for _, phrase := range phrases {
		if got := strings.Count(all, phrase); got != times {
			r.t.Errorf("Orca said %q %d times, want %d", phrase, got, times)
		}
	}
}
