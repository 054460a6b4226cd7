//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

// pathWithoutBubblewrap keeps the Go toolchain, which the host may need to build the console.
func pathWithoutBubblewrap(t *testing.T) string {
	t.Helper()
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "bwrap"))
		return err == nil
	})
	return "PATH=" + strings.Join(append(path, filepath.Join(goRoot(t), "bin")), ":")
}

func TestWithoutASandboxAnAgentStartsOnlyOnceConfirmed(t *testing.T) {
	parallel(t)
	script := agenttest.NewScripted(t, "qwen")
	h := newHost(t, "--agent", script.Line())
	h.env = []string{pathWithoutBubblewrap(t)}
	h.start()
	c := h.open()
	dialog := c.Role("alertdialog", "Start Qwen Code without a sandbox?")
	c.Text("Held by Qwen Code's own modes").ExpectVisible()

	c.send("say hello")
	dialog.ExpectText("*runs as you*any of your files, including keys*any host*project's own agent settings*")
	c.ExpectAccessible()
	dialog.Role("checkbox").Click()
	c.Press("Escape")
	dialog.ExpectAbsent()

	c.composer().ExpectValue("say hello").Press("Enter")
	dialog.Role("checkbox").ExpectUnchecked().Click()
	h.stop()
	dialog.ExpectAbsent()
	h.start()
	c.ready()
	if sent := c.sent("agent/prompt") + c.sent("project/confirmAgent"); sent > 0 || len(script.Log()) > 0 {
		t.Fatalf("%d calls were sent; the agent's log is %q", sent, script.Log())
	}

	c.composer().ExpectValue("say hello").Press("Enter")
	dialog.Role("checkbox").ExpectUnchecked().Click()
	dialog.Button("Start and send").Click()
	c.entries("reply").ExpectText("hello")
	c.composer().ExpectValue("")
	h.expectAudit("user", "project/confirmAgent dangerous STARTED", "project/confirmAgent dangerous OK")

	c.createSession()
	c.turn("say again")
	c.entries("reply").ExpectText("again")
	c.switchTo("Full access")
	c.Text("Not confined").ExpectVisible()
}
