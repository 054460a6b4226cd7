package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/ui/uitest"
)

var projectFiles = map[string]string{".env": "KEY=only-copy\n", ".gitignore": ".env\n", "src/main.js": "one\ntwo\n", "test/main.test.js": "test\n"}

func startProjectHost(t *testing.T) *host {
	t.Helper()
	h := newHost(t)
	agenttest.WriteFiles(t, h.workspace, projectFiles)
	h.start()
	return h
}

func (h *host) expectContents(want map[string]string) {
	h.t.Helper()
	for name, contents := range want {
		if got, err := os.ReadFile(filepath.Join(h.workspace, name)); err != nil || string(got) != contents {
			h.t.Errorf("%s has %q (%v), want %q", name, got, err, contents)
		}
	}
}

// undo opens the dialog of a list of changes, counted from 0.
func (c *console) undo(list int) uitest.Locator {
	c.entries("changed").Nth(list).Button("Undo changes").Click()
	return c.Role("alertdialog")
}

func confirmUndo(dialog uitest.Locator) {
	dialog.Button("Undo").ExpectEnabled().Click()
	dialog.ExpectAbsent()
}

func TestATurnIsListedUndoneAndRedone(t *testing.T) {
	parallel(t)
	h := startProjectHost(t)
	c := h.open()
	c.turn("ls")
	c.entries("changed").ExpectAbsent()

	c.turn("rm -r test .env; sed -i s/two/2/ src/main.js; echo new >added")
	list := c.entries("changed").ExpectText("4 files changed Undo changes Deleted .env −1 Created added +1 Changed src/main.js +1 −1 Deleted test/main.test.js −1")
	list.Button("Changed src/main.js*").Click()
	list.ExpectText("*one -two +2*")
	c.ExpectAccessible()

	agenttest.WriteFiles(t, h.workspace, map[string]string{"added": "mine"})
	h.restart()
	c.Reload()
	dialog := c.undo(0)
	dialog.Role("list", "Will be undone (3)").ExpectText("Bring back .env Change back src/main.js Bring back test/main.test.js")
	dialog.Role("list", "Will be left alone (1)").ExpectText("added It has changed since.")
	c.ExpectAccessible()
	confirmUndo(dialog)
	h.expectContents(projectFiles)
	h.expectContents(map[string]string{"added": "mine"})

	c.entries("changed").Nth(1).ExpectText("An undo changed 3 files*").Button("Undo .env").Click()
	confirmUndo(dialog)
	h.expectFile(".env", false)
	h.expectFile("test/main.test.js", true)
	if log, err := os.ReadFile(filepath.Join(h.data, "audit.jsonl")); err != nil || strings.Count(string(log), `"changes/undo","risk":"dangerous","outcome":"OK","session":1`) != 2 {
		t.Errorf("audit: %s (%v)", log, err)
	}
}

func TestEachResultStandsUnderItsOwnPrompt(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	const wait = "until [ -e go ]; do sleep 0.02; done"
	c.begin("touch one; " + wait + "; rm go")
	c.begin("touch two; echo second; " + wait)
	c.begin("touch never")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	c.transcript().ExpectText("You touch one* Created one You touch two* second Running You Queued touch never")
	c.stopButton().Click()
	c.transcript().ExpectText("You touch one* Created one You touch two* Created two You Stopped before it ran touch never")
	c.entries("prompt").ExpectCount(3)
}

func TestEitherHalfOfAMoveUndoesBoth(t *testing.T) {
	parallel(t)
	h := startProjectHost(t)
	c := h.open()
	c.turn("mv src/main.js .env; mv test/main.test.js moved")
	list := c.entries("changed").ExpectText(`*Changed .env +2 −1 Moved from "src/main.js".*Deleted src/main.js −2 Moved to ".env".*`)
	for _, row := range []string{".env", "test/main.test.js"} {
		list.Nth(0).Button("Undo " + row).Click()
		c.Role("list", "Will be undone (2)").ExpectVisible()
		confirmUndo(c.Role("alertdialog"))
	}
	h.expectContents(projectFiles)
	h.expectFile("moved", false)
}

func TestTheHeaderSaysWhatHoldsTheRunningTurn(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	label := c.CSS(".enforcement")
	c.begin("!sleep 600")
	c.answerRequest(c.approve)
	label.ExpectText("A command is running unconfined")
	c.stopButton().Click()
	label.ExpectText("Sandboxed")

	c.finish()
	c.begin("echo began; sleep 600")
	c.entriesIn("output", "running").ExpectText("began*")
	c.switchTo("Full access")
	label.ExpectText("Sandboxed")
	c.stopButton().Click()
	label.ExpectText("Not confined")
	if log, err := os.ReadFile(filepath.Join(h.data, "audit.jsonl")); err != nil || !strings.Contains(string(log), `"preset":"danger-full-access"`) {
		t.Errorf("audit: %s (%v)", log, err)
	}
}

func TestEveryWayOfWritingIsListed(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.switchTo("Read Only")
	c.begin("!touch outside")
	c.answerRequest(c.approve)
	c.finish()
	c.entries("changed").ExpectText("1 file changed*Created outside")
	c.switchTo("Full access")
	c.turn("touch full")
	c.entries("changed").Nth(1).ExpectText("1 file changed*Created full")
}

func TestATurnThatWasKilledCanBeUndone(t *testing.T) {
	parallel(t)
	h := startProjectHost(t)
	c := h.open()
	c.begin("rm -r src test .env; echo removed; sleep 600")
	c.entries("output").ExpectText("removed*")
	h.kill()
	h.start()
	c.Reload()
	c.entries("changed").ExpectText("What ran last was cut short*3 files changed*")
	confirmUndo(c.undo(0))
	h.expectContents(projectFiles)
}

func TestAWorkingSessionCannotUndoAndAnotherCan(t *testing.T) {
	parallel(t)
	h := startHost(t)
	first := h.open()
	first.turn("echo 1 >one")
	second := first.newTab()
	second.createSession()
	second.turn("echo 2 >two")
	second.begin("until [ -e go ]; do sleep 0.02; done")

	dialog := second.undo(0)
	dialog.Role("alert").ExpectText("*working*")
	dialog.Button("Undo").ExpectDisabled()
	second.Press("Escape")
	confirmUndo(first.undo(0))
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	second.finish()
	second.entries("changed").Nth(1).ExpectText("1 file changed Undo changes Created go")
	h.expectFile("one", false)
	h.expectFile("two", true)
}

func TestDeletingASessionWipesWhatItsTurnsRemoved(t *testing.T) {
	parallel(t)
	h := startProjectHost(t)
	c := h.open()
	c.turn("rm .env")
	holders := func() string {
		output, _ := exec.Command("grep", "-rl", "only-copy", h.data).Output() // it fails if there is none
		return string(output)
	}
	if holders() == "" {
		t.Fatal("it was never kept")
	}
	c.Button("Delete session").Click()
	c.Role("alertdialog").Button("Delete").Click()
	c.Role("alertdialog").ExpectAbsent()
	eventually(t, "the copy to go", func() bool { return holders() == "" })
}

func TestATurnThatCannotBeUndoneWaitsForTheUser(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.turn("true")
	h.stop()
	stores, _ := filepath.Glob(filepath.Join(h.data, "projects/*/checkpoints/files.sqlite"))
	h.must(os.WriteFile(stores[0], []byte(strings.Repeat("damaged ", 1000)), 0o600))
	h.start()
	c.Reload()
	c.entries("prompt").ExpectCount(1)

	c.begin("touch made")
	c.entriesIn("request", "pending").ExpectText("*cannot be undone*damaged*")
	c.answerRequest(c.reject)
	c.finish()
	h.expectFile("made", false)
	c.begin("touch made")
	c.answerRequest(c.approve)
	c.finish()
	h.expectFile("made", true)
}
