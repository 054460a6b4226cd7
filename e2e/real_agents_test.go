//go:build agents && linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

func TestRealAgentsAreGovernedFromTheBrowser(t *testing.T) {
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			agent := agenttest.NewReal(t, name)
			h := startHost(t, "--agent", agent.Path)
			c := h.open()
			c.Timeout = 2 * time.Minute // an agent is slow to start
			write := func(file string) agenttest.Call { return agent.Write(filepath.Join(h.workspace, file), "hello") }
			// Codex blocks a write unless the model asks for more; the others ask.
			rejected := func(file string) {
				call := write(file)
				if name == "codex" {
					agent.Next(call)
					c.turn("Please make " + file + ", quietly")
					h.expectFile(file, false)
					call.Input["sandbox_permissions"], call.Input["justification"] = "require_escalated", "To write it"
				}
				agent.Next(call)
				c.begin("Please make " + file)
				c.entriesIn("request", "pending").ExpectText("*" + file + "*")
				c.answerRequest(c.reject)
				c.finish()
				h.expectFile(file, false)
			}

			c.switchTo("Read Only")
			rejected("rejected")

			c.switchTo("Workspace Write")
			agent.Next(write("edited"))
			c.turn("Please make edited")
			h.expectFile("edited", true)

			c.switchTo("Full access")
			agent.Next(agent.Run("touch ../ran"))
			c.begin("Please run it")
			if name == "claude" && os.Geteuid() == 0 {
				c.answerRequest(c.approve) // it has no such mode for root
			}
			c.finish()
			h.expectFile("../ran", true)

			c.switchTo("Read Only")
			h.restart()
			c.Reload()
			c.expectPreset("Read Only")
			rejected("afterwards")
			if !strings.Contains(agent.LastRequest(), "Please make edited") {
				t.Error("the agent lost the conversation")
			}
			c.entriesIn("notice", "failed").ExpectAbsent()
			c.ExpectAccessible()
		})
	}
}
