//go:build js

package command_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// filesPage is a plain form whose commands and files come when the test says.
type filesPage struct {
	*uitest.Page
	inputs    command.Palette
	searches  fake.Backend[string]
	slow      bool
	submitted []string
	draft     uitest.Locator
}

func mountFiles(t *testing.T) *filesPage {
	p := &filesPage{}
	p.inputs.Commands = []command.Command{{Name: "permission", Load: func() ([]command.SelectOption, error) { return nil, nil }}}
	p.inputs.Files = func(typed string) (_ []string, err error) {
		if p.slow {
			err = p.searches.Call(typed)
		}
		return slices.DeleteFunc([]string{"a.go", "my docs/", "my docs/说明.md"}, func(path string) bool { return !strings.Contains(path, typed) }), err
	}
	p.Page = uitest.MountFunc(t, func() app.UI {
		palette := p.inputs
		palette.Form = app.Form().Method("dialog").Body(app.Input().Aria("label", "Message")).OnSubmit(func(ctx app.Context, _ app.Event) {
			p.submitted = append(p.submitted, ctx.JSSrc().Index(0).Get("value").String())
		})
		return &palette
	}, primitives.Styles.CSS, command.Styles.CSS)
	p.draft = p.Role("textbox", "Message").Focus()
	return p
}

func (p *filesPage) expectSubmitted(t *testing.T, want ...string) {
	t.Helper()
	if p.Settle(); !slices.Equal(p.submitted, want) {
		t.Errorf("the form got %q, want %q", p.submitted, want)
	}
}

func TestAnAtCompletesAPathAtTheCaret(t *testing.T) {
	p := mountFiles(t)
	p.Insert("😀 me@a")
	p.Role("listbox").ExpectAbsent()
	p.Type("  end")
	p.Press(slices.Repeat([]string{"ArrowLeft"}, 4)...)
	p.Type("@")
	p.Role("listbox", "Files").Role("option").ExpectCount(3)
	p.Press("ArrowDown")
	p.draft.ExpectAttr("aria-activedescendant", p.Role("option", "my docs/").Attr("id"))
	p.ExpectAccessible()
	p.Press("Tab")
	p.draft.ExpectValue(`😀 me@a @"my docs/ end`)
	p.Role("option").ExpectCount(2)
	p.Role("option", "说明.md*").Click()
	p.draft.ExpectValue(`😀 me@a @"my docs/说明.md"  end`).ExpectFocused()
	p.Role("listbox").ExpectAbsent()

	for _, key := range []string{"Escape", "ArrowLeft"} {
		p.Type(" @a")
		p.Role("listbox").ExpectVisible()
		p.Press(key)
		p.Role("listbox").ExpectAbsent()
	}
	p.expectSubmitted(t)
}

func TestEnterWaitsForTheListOfWhatWasTyped(t *testing.T) {
	p := mountFiles(t)
	p.Type("@")
	p.Role("option").ExpectCount(3)
	p.slow = true
	p.Type(".md\n")
	p.searches.Answer(p.Page, nil)
	p.searches.Answer(p.Page, nil)
	p.draft.ExpectValue(`@"my docs/说明.md" `)
	p.searches.Expect(t, ".", ".md")

	p.Type("@")
	p.searches.Answer(p.Page, errors.New("no folder"))
	p.Role("alert").ExpectText("The files could not be listed. no folder")
	p.Type("a ")
	p.searches.Answer(p.Page, nil)
	p.CSS(".il-card, .il-problem").ExpectAbsent()
	p.expectSubmitted(t)
}

func TestAnUnknownCommandIsSentOnlyOnPurposeAndALookAlikeNever(t *testing.T) {
	p := mountFiles(t)
	p.Type("/api is down\n\n")
	p.Role("alert").ExpectText("/api is not a command*")
	p.ExpectAccessible()
	p.expectSubmitted(t)
	p.Press("Control+Enter")
	p.draft.Fill("/web too")
	p.Press("Enter")
	p.Button("Send as a message").Click()
	p.draft.ExpectFocused().Fill("/tmp is full, why?")
	p.Press("Enter")
	for _, draft := range []string{"/permision full", "//permission full"} {
		p.draft.Fill(draft)
		p.Press("Enter", "Control+Enter")
		p.Role("alert").ExpectText("*Did you mean /permission?*")
		p.Button("Send as a message").ExpectAbsent()
	}
	p.expectSubmitted(t, "/api is down", "/web too", "/tmp is full, why?")
}

func TestCommandsThatComeLateAreOfferedAndNotRefused(t *testing.T) {
	p := mountFiles(t)
	add := func(name string) {
		p.Update(func() { p.inputs.Commands = append(slices.Clip(p.inputs.Commands), command.Command{Name: name}) })
	}
	p.Update(func() { p.inputs.Loading = true })
	p.Type("/co")
	add("compact")
	p.Role("option", "/compact").ExpectVisible()

	p.draft.Fill("/review all")
	p.Press("Enter")
	p.Role("alert").ExpectText("The commands have yet to load*")
	p.expectSubmitted(t)
	add("review")
	p.Role("alert").ExpectAbsent()
	p.expectSubmitted(t, "/review all")

	p.draft.Fill("/nope")
	p.Press("Enter")
	p.Update(func() { p.inputs.Loading = false })
	p.Role("alert").ExpectText("/nope is not a command*")
	p.Update(func() { p.inputs.Scope = "another" })
	add("nope")
	p.expectSubmitted(t, "/review all")
}
