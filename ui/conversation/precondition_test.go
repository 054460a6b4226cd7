//go:build js

package conversation_test

import (
	"errors"
	"maps"
	"testing"

	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/uitest"
)

// mountGuarded returns a composer whose first message waits in a confirmation.
func mountGuarded(t *testing.T) (*composerPage, uitest.Locator) {
	p := mountComposer(t)
	p.Update(func() {
		p.inputs.Precondition = &conversation.Precondition{
			Key: "qwen", Title: "Start it?", Description: "It runs as you.", AcknowledgeLabel: "I know", ConfirmLabel: "Start",
			Store: func() error { return p.backend.Call("store") },
		}
	})
	p.Type("hello\n")
	return p, p.Role("alertdialog", "Start it?").ExpectVisible()
}

func pass(dialog uitest.Locator) {
	dialog.Role("checkbox").Click()
	dialog.Button("Start").Click()
}

func TestAMessageIsSentOnceItsPreconditionIsStored(t *testing.T) {
	p, dialog := mountGuarded(t)
	dialog.Button("Start").ExpectDisabled()
	p.ExpectAccessible()
	pass(dialog)
	p.backend.Answer(p.Page, errors.New("no room"))
	p.Role("alert").ExpectText("The message was not sent. no room")
	p.draft.ExpectValue("hello").Press("Enter")

	pass(dialog)
	p.Update(func() { p.inputs.Precondition = nil })
	p.backend.Expect(t, "store", "store")
	p.backend.Answer(p.Page, nil)
	p.draft.ExpectValue("").ExpectFocused()
	p.backend.Expect(t, "store", "store", "hello")
}

var revocations = map[string]func(*composerPage){
	"a lock": func(p *composerPage) {
		p.Update(func() { p.inputs.Locked = true })
		p.Update(func() { p.inputs.Locked = false })
	},
	"another session": func(p *composerPage) {
		p.Update(func() { p.inputs.SessionID = "b" })
		p.Update(func() { p.inputs.SessionID = "a" })
	},
}

func TestEveryWayOutOfAPreconditionKeepsTheDraft(t *testing.T) {
	ways := map[string]func(*composerPage){
		"Cancel": func(p *composerPage) { p.Button("Cancel").Click() },
		"Close":  func(p *composerPage) { p.Button("Close").Click() },
		"Escape": func(p *composerPage) { p.Press("Escape") },
		"another key": func(p *composerPage) {
			p.Update(func() {
				other := *p.inputs.Precondition
				other.Key, p.inputs.Precondition = "codex", &other
			})
		},
	}
	maps.Copy(ways, revocations)
	for name, leave := range ways {
		t.Run(name, func(t *testing.T) {
			p, dialog := mountGuarded(t)
			dialog.Role("checkbox").Click()
			leave(p)
			dialog.ExpectAbsent()
			p.draft.ExpectValue("hello").Press("Enter")
			dialog.Role("checkbox").ExpectUnchecked()
			p.backend.Expect(t)
		})
	}
}

func TestARevocationDuringTheStoreSendsNothing(t *testing.T) {
	for name, revoke := range revocations {
		t.Run(name, func(t *testing.T) {
			p, dialog := mountGuarded(t)
			pass(dialog)
			revoke(p)
			p.backend.Answer(p.Page, nil)
			p.draft.ExpectValue("hello")
			p.backend.Expect(t, "store")
		})
	}
}
