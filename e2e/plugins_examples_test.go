//go:build !js

package e2e

import (
	"testing"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/uitest"
)

func TestTheTidyExample(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 3}, "--plugins", "../examples/plugins").open()
	c.createSession()
	c.send("echo a first message")
	c.transcript().ExpectText("*a first message*")
	tidy := c.openPanel("tidy")
	tidy.Role("status").ExpectText("Grant tidy: desktop.control*")

	c.grant("tidy", "desktop.control")
	tidy.Button("Refresh").Click()
	tidy.Button("Name #4").Click()
	c.Role("link", "*echo a first message*").ExpectVisible()

	tidy.Button("Delete #1").Click()
	c.consentPrompt("session/delete").ExpectText("*Session #1*").Button(c.deny).Click()
	tidy.Role("status").ExpectText("The user did not allow this call.")
	tidy.Button("Delete #1").Click()
	c.Button(c.allowOnce).Click()
	tidy.Role("status").ExpectText("Deleted #1.")
	c.sessionLinks().ExpectCount(3)
	tidy.Role("listitem").ExpectCount(3)
}

func TestTheVoiceNotesExample(t *testing.T) {
	parallel(t)
	h := startHost(t, "--plugins", "../examples/plugins")
	c := h.openIn(chinese, uitest.FakeMicrophone())
	c.AllowProblems("*policy violation*")
	notes := c.openPanel("voice-notes")
	notes.Button("录音").Click()
	notes.Role("status").ExpectText("请在设置中授予*")

	c.grant("voice-notes", "ui.microphone")
	notes.Button("录音").Click()
	notes.Role("meter").WaitFor("meter => meter.value > 0.1")
	notes.Button("停止").Click()
	notes.Role("status").ExpectText("已保存。")

	// The panel keeps its origin, and so its notes.
	h.restart()
	c.Reload()
	notes = c.ready().openPanel("voice-notes")
	notes.CSS("audio").WaitFor("audio => audio.readyState > 0")
	notes.Button("删除*").Click()
	notes.Role("status").ExpectText("还没有笔记。")
}

func TestTidyLeavesATitleThatWasSetAfterItLooked(t *testing.T) {
	parallel(t)
	c := startHost(t, "--plugins", "../examples/plugins").open()
	c.send("echo a first message")
	c.transcript().ExpectText("*a first message*")
	c.grant("tidy", "desktop.control")
	tidy := c.openPanel("tidy")
	name := tidy.Button("Name #1").ExpectVisible()
	tab := c.host.connect()
	hosttest.Expect(t, tab.Do(wire.RenameSession.Call(wire.RenameArgs{SessionID: tab.State.Session.ID, Title: "My own title"})), "")
	name.Click()
	tidy.Role("status").ExpectText("#1 has a title now*")
	c.Role("link", "*My own title*").ExpectVisible()
}

func TestVoiceNotesKeepsARecordingWhosePanelIsHidden(t *testing.T) {
	parallel(t)
	c := startHost(t, "--plugins", "../examples/plugins").open(uitest.FakeMicrophone())
	c.grant("voice-notes", "ui.microphone")
	notes := c.openPanel("voice-notes")
	notes.Button("Record").Click()
	notes.CSS("#clock").WaitFor(`clock => clock.textContent >= "0:03"`)
	c.Button("Hide panel").Click()

	notes = c.openPanel("voice-notes")
	const length = `async audio => (await new OfflineAudioContext(1, 1, 44100).decodeAudioData(await (await fetch(audio.src)).arrayBuffer())).duration`
	if seconds := notes.CSS("audio").Eval(length).Float(); seconds < 2 {
		t.Errorf("%.2f s were kept of 3", seconds)
	}
	notes.Button("Delete*").Click()
	notes.Role("status").ExpectText("No notes yet.")
}
