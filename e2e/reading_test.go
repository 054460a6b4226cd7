//go:build !js

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/ui/uitest"
)

// toolCalls is a script of finished calls, of which every 50th fails.
func toolCalls(from, to int) string {
	var steps []string
	for i := from; i < to; i++ {
		status := map[bool]string{false: "completed", true: "failed"}[i%50 == 49]
		steps = append(steps, fmt.Sprintf(`send {"sessionUpdate":"tool_call","toolCallId":"%d","title":"Read file%[1]d.go","status":%q}`, i, status))
	}
	return strings.Join(steps, "\n")
}

func TestARunLongerThanTheWindowIsOneLineWithItsTrueCount(t *testing.T) {
	parallel(t)
	_, c, _ := withScripted(t, "qwen")
	c.send(toolCalls(0, 200) + "\nsay All read.")
	for range 2 {
		c.Button("200 tool calls 4 failed").ExpectVisible()
		c.entries("prompt").ExpectCount(1)
		c.entries("reply").ExpectText("All read.")
		c.Button("Jump to latest").ExpectAbsent()
		c.finish()
		c.Reload()
	}
	c.Button("200 tool calls*").Click()
	c.entries("tool").ExpectCount(200)
}

func TestALongCodeBlockStreamsAsOneAndKeepsTheSelection(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen")
	code := strings.Repeat("func add(a, b int) int {\n\treturn a + b // the sum of the two\n}\n\n", 1600)
	agenttest.WriteFiles(t, h.workspace, map[string]string{"code": code})
	c.begin(`say "**chosen wo"`, "await go", `say "rds：**先备份\n\n`+"```"+`go\n"`, "run cat code", "await on", "run cat code", `say "`+"```"+`"`,
		strings.Repeat("think a\nsay b\n", 100))
	box := c.entries("reply").ExpectText("**chosen wo").Box()
	at := uitest.Point{X: box.X + 30, Y: box.Y + 10}
	c.ClickAt(at)
	c.ContinueClick(at, 2)
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	c.CSS(".il-prose strong").ExpectText("chosen words：")
	c.CSS(".il-prose pre").WaitFor(fmt.Sprintf("el => el.textContent.length === %d", len(code)))
	agenttest.WriteFiles(t, h.workspace, map[string]string{"on": ""})
	c.finish()
	c.CSS(".il-prose pre").WaitFor(`el => el.querySelectorAll(".hl-k").length === 6400`)
	if got := c.Eval("getSelection().toString()").String(); strings.TrimSpace(got) != "chosen" {
		t.Errorf("the selection is %q", got)
	}
	c.Eval(`(navigator.clipboard.writeText = async text => { window.copied = text }, 0)`)
	c.Button("Copy code").Press("Enter")
	if got := c.Eval("copied").String(); got != code+code {
		t.Errorf("copied %d bytes of %d", len(got), 2*len(code))
	}
}
