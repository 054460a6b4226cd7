//go:build linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/sweep"
)

func TestPresetsGovernTheShell(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()

	c.switchTo("Read Only")
	c.turn("touch inside")
	c.entriesIn("output", "failed").ExpectText("*Read-only file system*Under Read Only*start the line with !*")
	h.expectFile("inside", false)

	c.switchTo("Workspace Write")
	c.turn("touch inside ../outside")
	c.entriesIn("output", "failed").ExpectCount(2)
	h.expectFile("inside", true)
	h.expectFile("../outside", false)

	c.switchTo("Full access")
	c.turn("/bin/touch ../outside")
	h.expectFile("../outside", true)
	c.entries("request").ExpectAbsent()
	c.ExpectAccessible()
}

func TestAConfinedCommandCannotReachTheHost(t *testing.T) {
	parallel(t)
	h := newHost(t)
	h.env = []string{"INTERLOCK_MCP_TOKEN=a-secret-that-is-long-enough-to-use"}
	if err := os.Symlink(h.data, filepath.Join(h.workspace, "data")); err != nil {
		t.Fatal(err)
	}
	h.start()
	c := h.open()
	attempts := strings.Join([]string{
		fmt.Sprintf(`bash -c ': </dev/tcp/%s' && echo port`, strings.Replace(h.addr, ":", "/", 1)),
		"ls data/* >/dev/null && echo read",
		"touch data/planted && echo write",
		"env | grep -q a-secret && echo token",
	}, "; ")
	line := "echo \"reached: $(exec 2>/dev/null; " + attempts + ").\""

	c.turn(line)
	c.entries("output").ExpectText("reached: .")
	h.expectFile("data/planted", false)

	// The same attempts work unconfined, so it was the sandbox that stopped them.
	c.switchTo("Full access")
	c.turn(line)
	c.entries("output").Nth(1).ExpectText("reached: port read write.")
}

func TestACommandCanAskToRunUnconfinedOnce(t *testing.T) {
	parallel(t)
	for _, language := range []words{english, chinese} {
		sweep.Run(t, language.lang, language == english, func(t *testing.T) {
			h := startHost(t)
			c := h.openIn(language)

			c.begin("!touch ../rejected")
			c.entriesIn("request", "pending").Text("touch ../rejected").ExpectVisible()
			c.ExpectAccessible()
			c.answerRequest(c.reject)
			c.finish()

			c.begin("!touch ../approved")
			c.answerRequest(c.approve)
			c.finish()
			c.turn("touch ../afterwards")

			h.expectFile("../rejected", false)
			h.expectFile("../approved", true)
			h.expectFile("../afterwards", false)
			c.expectPreset("Workspace Write")
		})
	}
}

func TestNoCommandOutlivesItsLeave(t *testing.T) {
	parallel(t)
	for name, end := range map[string]func(*host, *console){
		"Stop": func(_ *host, c *console) {
			c.stopButton().Click()
			c.entriesIn("output", "stopped").ExpectVisible()
		},
		"a lowered preset": func(_ *host, c *console) {
			c.switchTo("Workspace Write")
			c.entriesIn("output", "stopped").ExpectText("started*preset was lowered*")
		},
		"a killed host": func(h *host, _ *console) { h.kill() },
	} {
		t.Run(name, func(t *testing.T) {
			h := startHost(t)
			// Every process of the command holds this pipe, which ends when all have.
			path := filepath.Join(h.workspace, "alive")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			alive, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = alive.Close() }()
			c := h.open()
			c.switchTo("Full access")
			c.begin("exec 3>alive; trap '' TERM HUP; (setsid sh -c 'echo started; sleep 600' &); sleep 600")
			c.entriesIn("output", "running").ExpectText("started*")

			end(h, c)
			_ = alive.SetDeadline(time.Now().Add(30 * time.Second))
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("a process is still running: %v", err)
			}
		})
	}
}

func TestAFloodOfOutputLeavesThePageUsable(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.begin("echo first; yes | head -c 200000000; echo last; until test -e go; do sleep 0.05; done")
	c.composer().Type("typed during the flood")
	c.entries("output").ExpectText("first y y *[… 200.0 MB …]* y y last *200.0 MB from the middle*")
	if err := os.WriteFile(filepath.Join(h.workspace, "go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c.entriesIn("output", "done").ExpectVisible()
	c.composer().ExpectValue("typed during the flood")
	c.switchTo("Read Only")
}

func TestWithoutBubblewrapEveryCommandAsks(t *testing.T) {
	parallel(t)
	h := newHost(t)
	// The host may need the Go toolchain, to build the console.
	var path []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if _, err := os.Stat(filepath.Join(dir, "bwrap")); err != nil {
			path = append(path, dir)
		}
	}
	h.env = []string{"PATH=" + strings.Join(append(path, filepath.Join(goRoot(t), "bin")), ":")}
	h.start()
	c := h.open()
	c.Text("*bubblewrap is not installed*apt install bubblewrap*").ExpectVisible()

	c.begin(": > rejected")
	c.answerRequest(c.reject)
	c.finish()
	c.begin(": > approved")
	c.answerRequest(c.approve)
	c.finish()
	h.expectFile("rejected", false)
	h.expectFile("approved", true)
	c.ExpectAccessible()
}
