//go:build js

package consent_test

import (
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

var styles = []string{primitives.Styles.CSS, consent.Styles.CSS}

// promptPage asks again as soon as it is answered, as a plugin might.
type promptPage struct {
	*uitest.Page
	answers  []consent.Answer
	revision int
}

func mountPrompt(t *testing.T, fullAccess bool) *promptPage {
	p := &promptPage{}
	p.Page = uitest.MountFunc(t, func() app.UI {
		return &consent.Prompt{
			ID: len(p.answers),
			Question: ask.Prompt{
				Plugin: "tidy", Operation: "session/delete", Description: locales.Plain("Delete a session."), FullAccess: fullAccess,
				Facts: []ask.Fact{{Name: locales.Plain("Session"), Value: locales.Plain("#4")}}, Revision: p.revision,
			},
			OnAnswer: func(answer consent.Answer) { p.answers = append(p.answers, answer) },
		}
	}, styles...)
	return p
}

func (p *promptPage) expect(t *testing.T, want ...consent.Answer) {
	t.Helper()
	if !slices.Equal(p.answers, want) {
		t.Fatalf("answers = %+v, want %+v", p.answers, want)
	}
}

func TestEveryWayOutOfAPromptDenies(t *testing.T) {
	p := mountPrompt(t, false)
	p.Role("alertdialog", "*tidy*session/delete*").ExpectText("*Delete a session.*Session #4*")
	p.ExpectAccessible()
	for _, leave := range []func(){
		func() { p.Press("Enter") }, func() { p.Press("Escape") }, p.Button("Close").Click, func() { p.ClickAt(uitest.Point{X: 3, Y: 3}) },
	} {
		p.Button("Deny").ExpectFocused()
		leave()
	}
	p.expect(t, make([]consent.Answer, 4)...)
}

func TestAllowCountsOnceAndNotForTheNextPrompt(t *testing.T) {
	p := mountPrompt(t, false)
	p.Button("Allow once").TripleClick()
	p.expect(t, consent.Answer{Allow: true})
}

func TestNewFactsClearTheBox(t *testing.T) {
	p := mountPrompt(t, true)
	p.Role("checkbox").Click()
	p.Update(func() {})
	p.Role("checkbox").ExpectChecked()
	p.Update(func() { p.revision++ })
	p.Role("checkbox").ExpectUnchecked()
	p.Button("Allow once").WaitFor("b => b.disabled")
}

func TestARouteIntoFullAccessNeedsTheBox(t *testing.T) {
	p := mountPrompt(t, true)
	p.Text("This turns on Full access*").ExpectVisible()
	allow := p.Button("Allow once")
	allow.WaitFor("b => b.disabled && !b.ariaDisabled")
	allow.Eval("b => { b.disabled = false }")
	allow.Click()
	p.expect(t)

	p.Role("checkbox").Click()
	p.ExpectAccessible()
	allow.Click()
	p.expect(t, consent.Answer{Allow: true, Acknowledged: true})
	p.Role("checkbox").ExpectUnchecked()
}
