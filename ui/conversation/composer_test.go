//go:build js

package conversation_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/uitest"
)

type composerPage struct {
	*uitest.Page
	inputs  conversation.Composer
	backend fake.Backend[string]
	draft   uitest.Locator
}

func mountComposer(t *testing.T) *composerPage {
	p := &composerPage{inputs: conversation.Composer{SessionID: "a"}}
	p.inputs.Send = p.backend.Call
	p.Page = uitest.MountFunc(t, func() app.UI { composer := p.inputs; return &composer }, styles...)
	p.draft = p.Role("textbox", "Message").Focus()
	return p
}

func TestOnlyAPlainEnterSends(t *testing.T) {
	p := mountComposer(t)
	p.Type("  \n")
	p.draft.Fill("")
	p.Compose("nihao").Accept("你好")
	p.Press("Shift+Enter", "x")
	p.backend.Expect(t)
	p.Hold("Enter", 3)
	p.backend.Expect(t, "你好\nx")
	p.draft.ExpectValue("").Press("ArrowUp")
	p.draft.ExpectValue("你好\nx")
	p.ExpectAccessible()
}

func TestFastTypingLosesNothingAndTheCaretStays(t *testing.T) {
	p := mountComposer(t)
	text := strings.Repeat("0123456789", 20)
	p.Type(text)
	p.draft.Eval("el => el.setSelectionRange(100, 100)")
	p.Type("ab")
	p.Update(func() { p.inputs.Running = true })
	p.Type("cd")
	p.draft.ExpectValue(text[:100] + "abcd" + text[100:])
}

func TestAFailedMessageComesBackToItsOwnSession(t *testing.T) {
	p := mountComposer(t)
	p.Type("first\nmore")
	p.backend.Answer(p.Page, errors.New("no room"))
	p.Role("alert").ExpectText("The message was not sent. no room")
	p.draft.ExpectValue("first\nmore").Press("Enter")

	p.Update(func() { p.inputs.SessionID = "b" })
	p.Type("for b")
	p.backend.Answer(p.Page, errors.New("no room"))
	p.draft.ExpectValue("for b")
	p.Update(func() { p.inputs.SessionID = "a" })
	p.draft.ExpectValue("first\nmore")

	p.Role("alert").ExpectVisible()
	p.draft.Press("Control+a")
	p.Press("Backspace")
	p.Role("alert").ExpectAbsent()
}

func TestAMessageIsOnItsWayUntilItIsAnswered(t *testing.T) {
	p := mountComposer(t)
	p.Type("ls\n")
	sending := p.CSS(".il-sending").ExpectText("Sending ls")
	p.Update(func() { p.inputs.Locked = true })
	sending.ExpectText("Not yet known whether this arrived ls")
	p.backend.Answer(p.Page, fmt.Errorf("no reply, so %w", locales.ErrMaybeDone))
	p.Role("alert").ExpectText("no reply, so it may have been done")
	sending.ExpectAbsent()
}

func TestALockedComposerKeepsItsDraft(t *testing.T) {
	p := mountComposer(t)
	p.Update(func() { p.inputs.Locked = true })
	p.Type("later\n")
	p.Button("Send").ExpectDisabled()
	p.draft.ExpectValue("later")
	p.backend.Expect(t)
}

func TestTheDefaultHintPromisesNoCommands(t *testing.T) {
	mountComposer(t).draft.ExpectAttr("placeholder", "Write a message")
}
