//go:build js

package command_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// palettePage is a plain form with a /mode command, and a /note of its own.
type palettePage struct {
	*uitest.Page
	options        []command.SelectOption
	loads, selects fake.Backend[string]
	submitted      []string
	selected       string
	ctx            context.Context // of the last load or select
	draft, search  uitest.Locator
}

func mountPalette(t *testing.T, css ...string) *palettePage {
	p := &palettePage{options: []command.SelectOption{
		{Value: "low", Label: "Careful", Detail: locales.Plain("Asks often"), Current: true},
		{Value: "mid", Label: "Brisk"},
		{Value: "max", Label: "Full speed", Confirmation: &command.Confirmation{
			Title: locales.Plain("Sure?"), AcknowledgeLabel: locales.Plain("I am"), ConfirmLabel: locales.Plain("Go"),
		}},
	}}
	commands := []command.Command{
		{
			Name: "mode",
			LoadContext: func(ctx context.Context) ([]command.SelectOption, error) {
				p.ctx = ctx
				err := p.loads.Call("")
				return p.options, err
			},
			SelectContext: func(ctx context.Context, o command.SelectOption) error { p.ctx = ctx; return p.selects.Call(o.Value) },
			OnSelected:    func(o command.SelectOption) { p.selected += o.Value },
		},
		{Name: "note"},
		{Name: "MODE"},
	}
	p.Page = uitest.MountFunc(t, func() app.UI {
		return &command.Palette{Commands: commands, Form: app.Form().Method("dialog").
			OnSubmit(func(ctx app.Context, _ app.Event) {
				p.submitted = append(p.submitted, ctx.JSSrc().Index(0).Get("value").String())
			}).
			Body(app.Input().Aria("label", "Message"), app.Button().Type("button").Text("Help"), app.Output().Text(p.selected))}
	}, append([]string{primitives.Styles.CSS, command.Styles.CSS, ".il-palette { margin-top: 500px }"}, css...)...)
	p.draft, p.search = p.Role("textbox", "Message"), p.Role("combobox", "Filter options")
	return p
}

func numbered(count int) []command.SelectOption {
	options := make([]command.SelectOption, count)
	for i := range options {
		options[i] = command.SelectOption{Value: fmt.Sprint(i + 1), Label: fmt.Sprint("Option ", i+1)}
	}
	return options
}

func (p *palettePage) run(line string) {
	p.draft.Fill(line)
	p.Press("Enter")
	p.loads.Answer(p.Page, nil)
}

func (p *palettePage) expectHighlight(label string) {
	option := p.Role("option", label).ExpectAttr("aria-selected", "true")
	p.search.ExpectAttr("aria-activedescendant", option.Attr("id"))
	option.WaitFor(`el => { const a = el.getBoundingClientRect(), b = el.parentNode.getBoundingClientRect(); return a.top >= b.top - 1 && a.bottom <= b.bottom + 1 }`)
}

func TestSlashOffersCommands(t *testing.T) {
	p := mountPalette(t)
	p.draft.Type("/")
	p.Role("listbox", "Commands").Role("option").ExpectCount(2)
	p.Press("ArrowDown")
	p.draft.ExpectAttr("aria-activedescendant", p.Role("option", "/note").Attr("id"))
	p.ExpectAccessible()
	p.Press("Enter")
	p.draft.ExpectValue("/note ")
	p.Type("hi\n")

	p.draft.Fill("")
	p.Type("/M")
	p.Role("option", "/mode").Click()
	p.search.ExpectFocused()
	if !slices.Equal(p.submitted, []string{"/note hi"}) {
		t.Errorf("the form got %q", p.submitted)
	}
}

func TestAnUnknownCommandKeepsTheDraftAndAPathIsNotOne(t *testing.T) {
	p := mountPalette(t)
	p.draft.Type("/nope now\n")
	p.Role("alert").ExpectText("/nope is not a command*")
	p.draft.ExpectValue("/nope now").Fill("/bin/ls")
	p.Role("alert").ExpectAbsent()
	p.Press("Enter")
	if !slices.Equal(p.submitted, []string{"/bin/ls"}) {
		t.Errorf("the form got %q", p.submitted)
	}
}

func TestPopupLoadsFailsRetriesAndIsEmpty(t *testing.T) {
	p := mountPalette(t)
	p.draft.Type("/mode\n")
	p.Text("Loading options…").ExpectVisible()
	p.loads.Answer(p.Page, errors.New("timed out"))
	p.Role("alert").ExpectText("The options could not be loaded. timed out")
	p.ExpectAccessible()
	p.Press("Tab", "Enter")
	p.options = nil
	p.loads.Answer(p.Page, nil)
	p.Text("There are no options.").ExpectVisible()
	p.Press("Enter", "Escape")
	p.draft.ExpectFocused().ExpectValue("/mode")
	p.loads.Expect(t, "", "")
}

func TestPopupKeysAndFilter(t *testing.T) {
	p := mountPalette(t)
	p.run("/mode")
	p.expectHighlight("Careful*Current")
	p.ExpectAccessible()
	p.Press("ArrowUp")
	p.expectHighlight("Full speed")
	p.Press("ArrowDown", "ArrowDown")
	p.expectHighlight("Brisk")

	p.Type(" UL")
	p.Role("option").ExpectCount(2)
	p.expectHighlight("Careful*")
	p.Press("ArrowLeft", "ArrowLeft", "f")
	p.search.ExpectValue(" fUL")
	for query, want := range map[string]string{"often": "Careful*", "MID": "Brisk"} {
		p.search.Fill(query)
		p.Role("option").ExpectText(want)
	}
	p.search.Fill("")
	p.Compose("mid").Accept("mid")
	p.search.Fill("zz")
	p.Text("No option matches.").ExpectVisible()
	p.Press("Enter")
	p.selects.Expect(t)
}

func TestCancellingTheGateReturnsToTheCard(t *testing.T) {
	p := mountPalette(t)
	p.run("/mode")
	p.Type("full")
	p.Role("option").ExpectCount(1).Click()
	p.CSS(".il-card").WaitFor("el => !el.checkVisibility({visibilityProperty: true})")
	p.Role("checkbox").Click()
	p.Press("Escape")
	p.search.ExpectFocused().ExpectValue("full")
	p.expectHighlight("Full speed")
	p.Press("Enter")
	p.Role("checkbox").ExpectUnchecked()
	p.selects.Expect(t)
}

func TestAFailedGatedOptionAsksAgain(t *testing.T) {
	p := mountPalette(t)
	p.run("/mode")
	for _, err := range []error{errors.New("busy"), nil} {
		p.Role("option", "Full speed").Click()
		p.Role("checkbox").ExpectUnchecked().Click()
		p.Button("Go").Click()
		p.Role("option", "Brisk").Click() // one submit at a time
		p.selects.Answer(p.Page, err)
		if err != nil {
			p.Role("alert").ExpectText("That did not work. busy")
		}
	}
	p.draft.ExpectFocused().ExpectValue("")
	p.selects.Expect(t, "max", "max")
}

func TestAPressOutsideClosesThePopup(t *testing.T) {
	p := mountPalette(t)
	p.run("/mode")
	p.ClickAt(uitest.Point{X: 1000, Y: 700})
	p.search.ExpectAbsent()
	p.draft.ExpectValue("/mode")
}

func TestTypedArguments(t *testing.T) {
	p := mountPalette(t)
	p.run("/mode turbo")
	p.Role("alert").ExpectText("“turbo” is not one of the choices: Careful (low), Brisk (mid), Full speed (max).")
	p.draft.ExpectValue("/mode turbo").ExpectFocused()

	p.run("/mode careful")
	p.draft.ExpectValue("")

	p.run(" /MODE  full  SPEED")
	p.Button("Cancel").Click()
	p.draft.ExpectFocused().ExpectValue(" /MODE  full  SPEED")
	p.selects.Expect(t)

	p.run("/mode brisk")
	p.Type("!")
	p.selects.Answer(p.Page, nil)
	p.draft.ExpectValue("/mode brisk!")
	if p.submitted != nil {
		t.Errorf("the form got %q", p.submitted)
	}
}

func TestALongListDrawsOnlyWhatIsInView(t *testing.T) {
	p := mountPalette(t)
	p.options = numbered(10_000)
	p.run("/mode")
	p.Role("option", "Option 3").Hover()
	p.expectHighlight("Option 3")
	p.Press(slices.Repeat([]string{"ArrowDown"}, 30)...)
	p.expectHighlight("Option 33") // and not the row under the resting pointer
	p.Type("9")
	p.Press("Backspace", "ArrowUp")
	p.expectHighlight("Option 10000")

	p.MouseMove(uitest.Point{X: 1000, Y: 10})
	p.Role("listbox").Eval("el => { el.scrollTop = el.scrollHeight / 2 }")
	p.Role("option", "Option 5003").ExpectAttr("aria-posinset", "5003").ExpectAttr("aria-setsize", "10000")
	if n := p.Role("option").Count(); n > 20 {
		t.Errorf("%d rows are drawn", n)
	}
	p.ExpectAccessible()
	p.Role("option", "Option 5003").Click()
	p.selects.Expect(t, "5003")
}
