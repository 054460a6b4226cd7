//go:build !js

package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestADraftBelongsToItsSession(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	first := c.URL()
	c.composer().Type("rm -r build")
	c.createSession()
	c.switchTo("Full access")
	for _, address := range []string{h.origin, h.link} {
		c.Goto(first)
		c.ready().composer().ExpectValue("rm -r build")
		c.Goto(address)
		c.expectPreset("Full access")
		c.composer().ExpectValue("")
	}
	c.composer().Type("second")
	c.Reload()
	c.ready().composer().ExpectValue("second")
	c.sessionLinks().Nth(1).Click()
	c.composer().ExpectValue("rm -r build")

	clone := c.newTab()
	clone.composer().ExpectValue("rm -r build")
	clone.turn("true")
	c.composer().ExpectValue("")
	c.Reload()
	c.ready().composer().ExpectValue("")
}

func TestADraftGoesWithItsSession(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	const count = `n => Object.keys(localStorage).filter(key => key.startsWith("interlock.draft.")).length === n`
	c.composer().Type("one")
	c.createSession()
	c.composer().Type("two")
	c.createSession()
	c.composer().Type("three")
	c.Button("Delete session").Click()
	c.Role("alertdialog").Button("Delete").Click()
	c.composer().ExpectValue("two")
	c.WaitFor(count, 2)

	elsewhere := h.connect()
	hosttest.Expect(t, elsewhere.Do(wire.DeleteSession.Call(wire.SessionArgs{SessionID: elsewhere.Sessions()[1].ID})), "")
	c.Reload()
	c.WaitFor(count, 1)
	c.composer().ExpectValue("two")
}

func TestAFormat1DraftIsKeptButNeverPutInAnotherSession(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	const leave = `sessionStorage.setItem("interlock.draft", "rm -r old")`
	c.Eval(leave)
	c.Goto(h.origin)
	c.ready().Role("alert").ExpectText("This was left unsent*rm -r old")
	c.composer().ExpectValue("")
	c.Eval(leave)
	for range 2 {
		c.Reload()
		c.ready().composer().ExpectValue("rm -r old")
	}
}

func TestAWaitingRequestIsInReachOnAPhoneAndSendingScrolls(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.SetViewport(375, 600)
	c.begin("! touch asked")
	for i := range 20 {
		c.begin(fmt.Sprint("echo ", i))
	}
	c.transcript().WaitFor("el => el.scrollHeight - el.scrollTop - el.clientHeight < 2")
	c.Reload()
	c.ready().entries("request").ExpectAbsent()
	c.Button("Show request*").Click()
	c.answerRequest(c.approve)
	c.Button("Show request*").ExpectAbsent()
	eventually(t, "the command", func() bool { _, err := os.Stat(h.workspace + "/asked"); return err == nil })

	c.send("echo last")
	c.entries("output").Text("last").ExpectVisible()
	c.transcript().WaitFor("el => el.scrollHeight - el.scrollTop - el.clientHeight < 2")
}

func TestABlankTitleIsRefusedInTheReadersLanguage(t *testing.T) {
	parallel(t)
	c := startHost(t).openIn(chinese)
	c.Button("重命名会话").Click()
	c.Type(" \n")
	c.Role("alert").ExpectText("请输入标题。")
}
