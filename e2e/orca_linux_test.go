//go:build orca

package e2e

import (
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

func readConsole(t *testing.T, h *host) *reader {
	t.Helper()
	r := startReader(t, h.link, "Untitled .* Interlock")
	r.clickComposer()
	return r
}

func (r *reader) clickComposer() {
	r.t.Helper()
	r.xdotool("mousemove", "760", "810", "click", "1")
	r.hear("Message entry")
}

func (r *reader) hearGate() {
	r.t.Helper()
	r.hear("Enable Full access?", "removes the confirmation steps", "I understand the risk")
}

// armed is Orca's log of a guarded button that takes input, or begins to.
const armed = `(SPEECH OUTPUT: 'Approve push button(?: clickable)?\.|sensitive for \[push button \| Approve\].*\(1,)`

// What is counted below is never typed whole, since Orca may echo typing. It speaks in
// order, so by the last phrase it has said all that it will of the others.

func TestOrcaReadsTheGateAndEachCommandOnce(t *testing.T) {
	r := readConsole(t, startHost(t))
	r.send("printf sun%s flower", "You: printf sun%s flower", "Output: sunflower")

	r.send("/permission full access")
	r.hearGate()
	r.press("Escape", "Message entry")
	r.press("Return")
	r.hearGate()
	r.press("shift+Tab")
	r.orca.await(`Changing locusOfFocus from .* to \[(check box)`) // it has named the box already, among the rest
	r.press("space", "^checked")
	r.press("Tab", "Cancel push button")
	r.press("Tab", "Enable Full access push button clickable")
	r.press("Return", "Message entry", "from Workspace Write to Full access")

	r.send("seq -f n%g 1000", "Output: n1 n2 n3", "The rest is in the transcript")
	r.expectSaid(1, "You: printf", "sunflower", "from Workspace Write to Full access", "n1 n2 n3")
	r.expectSaid(0, "Youprintf", "n999")
}

func TestOrcaReadsARequestAndAStreamedReplyOnce(t *testing.T) {
	h := startHost(t, "--agent", agenttest.NewScripted(t, "qwen").Line())
	r := readConsole(t, h)
	for _, line := range []string{`ask {"toolCall":{"toolCallId":"1","title":"\u004cist files"}}`, `say "\u0046irst half, "`, "await go"} {
		r.xdotool("type", line)
		r.press("shift+Return")
	}
	r.send(`say "\u0073econd half."`, "Request #1: Waiting", "List files")
	r.press("shift+Tab", "Approve push button")
	r.orca.await(armed)
	r.press("Return", "Request #1: Approved")

	// The reply is half written while a dialog comes and goes.
	r.clickComposer()
	r.send("/permission full access")
	r.hearGate()
	r.press("Escape", "Message entry")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	r.hear("Reply: First half, second half.")
	r.expectSaid(1, "Request #1: Waiting", "Request #1: Approved", "First half", "second half")
	r.expectSaid(0, "#1Waiting")
}
