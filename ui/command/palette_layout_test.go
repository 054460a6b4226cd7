//go:build js

package command_test

import (
	"errors"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// seen is true of an element that is on screen, and neither clipped nor covered.
const seen = `el => { const r = el.getBoundingClientRect(); return [r.top + 3, r.bottom - 3].every(y => el.contains(document.elementFromPoint(r.x + r.width / 2, y))) }`

func TestThePaletteOpensWhereItCanBeSeen(t *testing.T) {
	for _, top := range []string{"0", "110px", "230px"} {
		p := mountPalette(t, "body .il-palette { position: fixed; overflow: hidden; translate: 0; margin: 0; width: 300px; top: "+top+" }")
		p.SetViewport(320, 256)
		p.options = numbered(100)
		p.draft.Type("/")
		p.CSS(".il-card").WaitFor(seen)
		p.run("/mode")
		p.Role("option", "Option 1").WaitFor(seen)
		p.CSS(".il-card").WaitFor(seen)
		p.Close()
	}
}

func TestACommandStartsWithItsSlashInARightToLeftPage(t *testing.T) {
	p := mountPalette(t)
	p.CSS(".il-palette").Eval("el => { el.dir = 'rtl' }")
	p.draft.Type("/")
	p.Role("option", "/mode").WaitFor(`row => {
		const at = i => { const r = new Range(), text = row.querySelector(".il-text").firstChild; r.setStart(text, i); r.setEnd(text, i + 1); return r.getBoundingClientRect().x }
		return at(0) < at(1) && at(0) > row.getBoundingClientRect().right - 100
	}`)
}

func TestTabLeavesNothingOpen(t *testing.T) {
	p := mountPalette(t)
	p.draft.Type("/nope\n")
	p.Role("alert").ExpectVisible()
	p.Press("Tab")
	p.Button("Help").ExpectFocused()
	p.Role("alert").ExpectAbsent()

	p.run("/mode turbo")
	p.Role("alert").ExpectVisible()
	p.Press("Tab")
	p.Button("Help").ExpectFocused()
	p.Role("alert").ExpectAbsent()

	for _, keys := range [][]string{{"Tab", "Tab"}, {"Shift+Tab"}} {
		p.draft.Fill("/mode")
		p.Press("Enter")
		p.loads.Answer(p.Page, errors.New("no"))
		p.Press(keys...)
		p.search.ExpectAbsent()
		p.draft.ExpectFocused()
	}
}

func TestAFieldTakesKeysAfterTheGateIsDismissedByItsMask(t *testing.T) {
	p := mountPalette(t)
	for line, field := range map[string]uitest.Locator{"/mode max": p.draft, "/mode": p.search} {
		if p.run(line); line == "/mode" {
			p.Role("option", "Full speed").Click()
			line = ""
		}
		p.Role("checkbox").ExpectVisible()
		p.ClickAt(uitest.Point{X: 3, Y: 3})
		field.ExpectFocused()
		p.Type("x")
		field.ExpectValue(line + "x")
		p.Press("Escape")
	}
}

func TestTheHighlightStaysInViewWhenTheListIsWheeled(t *testing.T) {
	for _, count := range []int{12, 1000} {
		p := mountPalette(t)
		p.options = numbered(count)
		p.run("/mode")
		p.Role("listbox").Eval("el => { el.scrollTop = 5000 }")
		highlighted := p.CSS("[aria-selected=true]")
		highlighted.WaitFor(`el => { const r = el.getBoundingClientRect(); return el.parentNode.scrollTop > 0 && el.contains(document.elementFromPoint(r.x + 20, r.y + r.height / 2)) }`)
		value := highlighted.Attr("aria-posinset")
		p.Press("Enter")
		p.selects.Expect(t, value)
		p.Close()
	}
}

func TestAPopupThatIsBusySaysSoAndHoldsStill(t *testing.T) {
	p := mountPalette(t)
	p.options = numbered(100)
	p.run("/mode")
	p.Type("1\n2")
	p.Press("ArrowDown")
	p.Role("option", "Option 11").Hover()
	p.Text("Working on “Option 1”…").ExpectVisible()
	p.search.ExpectValue("1")
	p.expectHighlight("Option 1")
	p.ExpectAccessible()
	p.Role("listbox").Wheel(1000)
	p.Role("listbox").WaitFor("el => el.scrollTop + el.clientHeight >= el.scrollHeight - 1")
	p.selects.Answer(p.Page, errors.New("no"))
	p.expectHighlight("Option 1")
	p.Press("Escape")

	p.run("/mode 2")
	p.Text("Working on “Option 2”…").ExpectVisible()
}

func TestWorkEndsWithThePopupAndALateSuccessIsShown(t *testing.T) {
	p := mountPalette(t)
	escape := func() {
		p.Wait("a live context", func() bool { return p.ctx != nil && p.ctx.Err() == nil })
		p.Press("Escape")
		p.Wait("its end", func() bool { return p.ctx.Err() != nil })
	}
	p.draft.Type("/mode\n")
	escape()
	p.loads.Answer(p.Page, p.ctx.Err())

	p.run("/mode")
	p.Role("option", "Brisk").Click()
	escape()
	p.selects.Answer(p.Page, nil)
	p.CSS("output").ExpectText("mid")
}

// Each key comes just as the last one's render falls due.
func TestAControlledFieldLosesNoKeys(t *testing.T) {
	draft := ""
	page := uitest.MountFunc(t, func() app.UI {
		return &command.Palette{Form: app.Form().Body(app.Input().Aria("label", "Message").Value(draft).
			OnInput(func(ctx app.Context, _ app.Event) { draft = ctx.JSSrc().Get("value").String() }))}
	})
	field := page.Role("textbox").Focus()
	field.Eval(`el => { for (const key of "abcdef") { el.value += key; for (const end = performance.now() + 12; performance.now() < end;); el.dispatchEvent(new Event("input", {bubbles: true})) } }`)
	field.ExpectValue("abcdef")
	page.Type("ghijklmnopqrstuvwxyz")
	field.ExpectValue("abcdefghijklmnopqrstuvwxyz")
}

func TestAPopupByItselfLetsAClickLand(t *testing.T) {
	open, saves := false, 0
	page := uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(
			&primitives.Button{Label: "Choose", OnClick: dom.Do(func() { open = !open })},
			dom.When(open, func() app.UI {
				return &command.PopupSelectView{OnClose: func(command.Outcome) { open = false }, Command: command.Command{
					Load: func() ([]command.SelectOption, error) { return numbered(3), nil },
				}}
			}),
			&primitives.Button{Label: "Save", OnClick: dom.Do(func() { saves++ })},
		)
	}, primitives.Styles.CSS, command.Styles.CSS)
	for _, name := range []string{"Choose", "Save"} {
		page.Button("Choose").Click()
		page.Role("option").ExpectCount(3)
		at := page.Button(name).Box().Center()
		page.MouseDown(at)
		page.MouseUp(at)
		page.Role("combobox").ExpectAbsent()
	}
	if saves != 1 {
		t.Errorf("%d saves", saves)
	}
}

func TestAPopupByItselfReturnsTheFocus(t *testing.T) {
	open, replaces := false, false
	page := uitest.MountFunc(t, func() app.UI {
		button := app.Button().ID("choose").Text("Choose").OnClick(func(app.Context, app.Event) { open = true })
		popup := &command.PopupSelectView{OnClose: func(command.Outcome) { open = false }, Command: command.Command{
			Load: func() ([]command.SelectOption, error) { return numbered(3), nil }, Select: func(command.SelectOption) error { return nil },
		}}
		if replaces {
			popup.FallbackFocus = "choose"
		}
		return app.Div().Body(app.If(!open || !replaces, func() app.UI { return button }), app.If(open, func() app.UI { return popup }))
	}, primitives.Styles.CSS, command.Styles.CSS)
	for _, replaces = range []bool{false, true} {
		for _, key := range []string{"Escape", "Enter"} {
			page.Button("Choose").Click()
			page.Role("option", "Option 1").ExpectVisible()
			page.Press(key)
			page.Button("Choose").ExpectFocused()
		}
	}
}
