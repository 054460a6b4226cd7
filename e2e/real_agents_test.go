//go:build agents && linux

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/ui/uitest"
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

// sketch is a picture of a bar chart.
func sketch(t *testing.T) uitest.File {
	picture := image.NewRGBA(image.Rect(0, 0, 480, 270))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{241, 244, 249, 255}), image.Point{}, draw.Src)
	for i, height := range []int{60, 110, 90, 170, 140, 200} {
		draw.Draw(picture, image.Rect(40+70*i, 240-height, 90+70*i, 240), image.NewUniform(color.RGBA{84, 120, 214, 255}), image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return uitest.File{Name: "sketch.png", Type: "image/png", Data: data.Bytes()}
}

const (
	chartPlan = "## Give each report a chart\n\n1. Read each report in `reports/`.\n2. Write a **bar chart** for it in `charts/`.\n" +
		"3. Check that it parses.\n\nNo report is changed."
	chartSummary = "Each of the 50 reports now has a chart.\n\n| Folder | Files | State |\n|-|-:|-|\n| `reports/` | 50 | unchanged |\n" +
		"| `charts/` | 50 | new<br>checked |\n\n```js\nimport { chart } from \"./charts/week-01.js\";\n\nconsole.log(chart.kind); // \"bar\"\n```\n\n" +
		"- [x] Charts\n- [ ] Captions, where one report has <img src=x onerror=alert(1)> as its title"
)

// chartJob writes 50 reports, and returns a job of 200 calls on them, with a to-do
// list. It waits halfway until the project has a file named go.
func chartJob(t *testing.T, agent *agenttest.Real, project string) (calls []agenttest.Call) {
	steps := []string{"Chart weeks 1 to 10", "Chart weeks 11 to 20", "Chart weeks 21 to 30", "Chart weeks 31 to 40", "Chart weeks 41 to 50"}
	for i := range 50 {
		report, chart := fmt.Sprintf("reports/week-%02d.csv", i+1), fmt.Sprintf("charts/week-%02d.js", i+1)
		agenttest.WriteFiles(t, project, map[string]string{report: fmt.Sprintf("day,orders\nMon,%d\nTue,%d\n", 12+i, 30+2*i)})
		if i%10 == 0 {
			list := agent.List(i/10, steps...)
			list.Say = fmt.Sprintf("Next are weeks %d to %d. Each has a `day` and an `orders` column.", i+1, i+10)
			calls = append(calls, list)
		}
		if i == 23 {
			calls = append(calls, agent.Run("timeout 90 sh -c 'until test -e go; do sleep 0.1; done'"))
		}
		calls = append(calls, agent.Read(filepath.Join(project, report)), agent.Run("wc -l "+report),
			agent.Write(filepath.Join(project, chart), fmt.Sprintf(`export const chart = { kind: "bar", values: [%d, %d] };`, 12+i, 30+2*i)),
			agent.Run("grep -c values "+chart))
	}
	return append(calls, agent.List(len(steps), steps...), agenttest.Call{Say: chartSummary})
}

func TestRealAgentsDoALongJobWithAQuestionAnImageAndAPlan(t *testing.T) {
	for _, name := range agenttest.RealNames() {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			agent := agenttest.NewReal(t, name, h.home)
			if agent.Ask == nil {
				t.Skip("it cannot ask a question")
			}
			job := chartJob(t, agent, h.workspace)
			h.args = []string{"--agent", agent.Line}
			h.start()
			c := h.open()
			c.Timeout = 3 * time.Minute // for a hundred steps
			look := func(screen string) {
				t.Helper()
				for _, size := range []struct {
					name          string
					width, height int
					dark          bool
				}{{"phone-dark", 390, 844, true}, {"phone", 390, 844, false}, {"desktop-dark", 1280, 860, true}, {"desktop", 1280, 860, false}} {
					c.SetViewport(size.width, size.height)
					c.SetMedia(uitest.Media{Dark: size.dark})
					c.Settle()
					c.WaitFor("document.documentElement.scrollWidth <= innerWidth")
					if *screenshots != "" {
						c.Screenshot(filepath.Join(*screenshots, "job-"+name+"-"+screen+"-"+size.name+".png"))
					}
				}
				c.ExpectAccessible()
			}

			c.composer().Type("/pl")
			c.Role("option", "*plan*").ExpectVisible()
			c.composer().Fill("")
			c.turn("/plan ")
			ask := agent.Ask("Which kind of chart should each report get?", "Bars: One bar for each day, as in your sketch", "Lines: Better for long periods")
			ask.Say = "I have looked at the sketch. One thing is open before I plan this."
			agent.Next(append(append([]agenttest.Call{ask}, agent.Propose(chartPlan)...), job...)...)
			c.dropFile(sketch(t))
			c.Role("img", "Image 1").ExpectVisible()
			c.begin("Give each weekly report a chart like this one")

			c.Role("radio", "Bars*").Click()
			look("1-question")
			if !strings.Contains(agent.LastRequest(), "base64") {
				t.Error("the image did not reach the model")
			}
			c.answerRequest("Submit")
			c.Role("heading", "Give each report a chart").ExpectVisible()
			c.transcript().Button(c.approve).ExpectEnabled()
			look("2-plan")
			c.answerRequest(c.approve)

			c.Wait("half of the job", func() bool { return len(agent.Unused()) < len(job)-23*4-3 })
			c.entriesIn("tool", "running").ExpectText("*until test*")
			c.entries("todo").ExpectCount(1).ExpectText("*Chart weeks 21 to 30*")
			look("3-working")
			agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
			c.finish()

			c.Role("cell", "unchanged").ExpectVisible()
			c.transcript().CSS(`[data-kind=reply] img`).ExpectAbsent()
			c.CSS(`[role=log] [data-status=failed]`).ExpectAbsent()
			look("4-done")
			if charts, _ := os.ReadDir(filepath.Join(h.workspace, "charts")); len(charts) != 50 || len(agent.Unused()) > 0 {
				t.Errorf("it made %d charts, and has %d calls left", len(charts), len(agent.Unused()))
			}
			c.expectPreset("Workspace Write")
		})
	}
}
