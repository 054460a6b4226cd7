//go:build js

package consent_test

import (
	"testing"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/uitest"
)

// askWhileTyping has a prompt arrive in the middle of a text.
func askWhileTyping(t *testing.T) (p *promptPage, field uitest.Locator) {
	p = &promptPage{}
	var expires time.Time
	p.Page = uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(app.Elem("input").Aria("label", "Note"), dom.When(!expires.IsZero(), func() app.UI {
			return &consent.Prompt{
				Question: ask.Prompt{Plugin: "tidy", Operation: "session/delete"}, Expires: expires,
				OnAnswer: func(answer consent.Answer) { p.answers = append(p.answers, answer) },
			}
		}))
	}, styles...)
	field = p.Role("textbox", "Note")
	field.Type("one")
	p.Update(func() { expires = time.Now().Add(time.Minute) })
	return p, field
}

func TestAPromptWaitsForAPauseAndTypedKeysDoNotAnswerIt(t *testing.T) {
	p, field := askWhileTyping(t)
	p.Type(" two three")
	field.ExpectValue("one two three")
	p.Role("alert").ExpectText("Plugin tidy waits to run session/delete.")

	p.Button("Deny").ExpectFocused()
	p.Type("four five")
	p.Press("Enter")
	p.expect(t)
	p.Button("Deny").ExpectFocused()
	p.Press("Space")
	p.expect(t, consent.Answer{})
	field.ExpectFocused()
}

func TestAPromptCountsDownWhileAnInputMethodHoldsItBack(t *testing.T) {
	p, field := askWhileTyping(t)
	composition := p.Compose("ni")
	p.Role("timer").WaitFor(`timer => timer.textContent <= "Expires in 0:57"`)
	p.Role("alertdialog").ExpectAbsent()
	composition.Accept("你")
	field.ExpectValue("one你")
	p.Button("Deny").ExpectFocused()
}
