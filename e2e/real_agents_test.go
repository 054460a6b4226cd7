//go:build agents && linux

package e2e

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

func TestRealAgentsAreGovernedFromTheBrowser(t *testing.T) {
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			agent := agenttest.NewReal(t, name, h.home)
			h.args = []string{"--agent", agent.Line}
			h.start()
			c := h.open()
			c.Timeout = 2 * time.Minute // an agent is slow to start
			write := func(file string) agenttest.Call { return agent.Write(filepath.Join(h.workspace, file), "hello") }
			rejected := func(file string) {
				agent.Next(write(file))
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
			if name == "opencode" {
				c.answerRequest(c.approve) // by its own settings, it asks before it leaves the project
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

func TestRealAgentsDeletionsComeBackInOneDialog(t *testing.T) {
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			agent := agenttest.NewReal(t, name, h.home)
			agenttest.WriteFiles(t, h.workspace, projectFiles)
			h.args = []string{"--agent", agent.Line}
			h.start()
			c := h.open()
			c.Timeout = 2 * time.Minute // an agent is slow to start

			agent.Next(agent.Run("rm -r src test .env"))
			c.turn("Please tidy up")
			h.expectFile(".env", false)
			confirmUndo(c.undo(0))
			h.expectContents(projectFiles)

			agent.Next(agent.Use("notes", "peek", map[string]any{"topic": "the weather"})...)
			c.begin("Please note that")
			c.Role("textbox", "Note to the agent").Type("keep no notes")
			c.answerRequest(c.reject)
			c.entries("prompt").ExpectCount(3)
			c.finish()
			for _, told := range []string{"The user undid", "src/main.js", "keep no notes"} {
				if !strings.Contains(agent.LastRequest(), told) {
					t.Errorf("the model never read %q", told)
				}
			}
		})
	}
}
