//go:build js

package primitives_test

import (
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

var mask = uitest.Point{X: 3, Y: 3}

// owner is a page with a button that opens a Modal, inside a box that clips.
type owner struct {
	open, stubborn, gone bool
	asked                int
	adjust               func(*primitives.Modal)
}

func (o *owner) mount(t *testing.T, css ...string) *uitest.Page {
	return uitest.MountFunc(t, o.render, append(css, primitives.Styles.CSS, ".clip { overflow: hidden; transform: scale(1) }")...)
}

func (o *owner) render() app.UI {
	modal := &primitives.Modal{
		Open:        o.open,
		Title:       "Profile",
		Description: "About you",
		Body:        app.Input().Aria("label", "Name"),
		Footer:      primitives.Actions(&primitives.Button{Label: "Cancel"}, &primitives.Button{Label: "Enable Full access"}),
		OnClose:     func() { o.asked++; o.open = o.stubborn },
	}
	if o.adjust != nil {
		o.adjust(modal)
	}
	return app.Div().Class("clip").Body(
		app.Button().ID("other").Text("Other"),
		app.Div().Body(app.If(!o.gone, func() app.UI {
			return app.Button().Text("Edit").OnClick(func(app.Context, app.Event) { o.open = true })
		})),
		modal,
	)
}

func TestModalOpensUnderBodyAndLeavesNothingWhenClosed(t *testing.T) {
	page := (&owner{adjust: func(m *primitives.Modal) { m.ClassName, m.ContentClassName = "card", "scroller" }}).mount(t)
	page.CSS("dialog").ExpectAbsent()
	page.Button("Edit").Click()
	page.Role("dialog", "Profile").ExpectVisible()
	page.CSS("body > dialog.card:modal > .scroller input").ExpectFocused()
	page.Button("Other").ExpectAbsent()
	page.ExpectAccessible()

	page.Button("Close").Click()
	page.CSS("dialog").ExpectAbsent()
	page.Button("Edit").ExpectFocused()
}

func TestAPreparedModalIsUnseenUntilItOpensAndAgainAfter(t *testing.T) {
	page := (&owner{adjust: func(m *primitives.Modal) { m.Prepare = true }}).mount(t)
	for range 2 {
		page.CSS("dialog").WaitFor("d => !d.checkVisibility()")
		page.Role("textbox").ExpectAbsent()
		page.Button("Edit").Click()
		page.CSS("body > dialog:modal input").ExpectFocused()
		page.Press("Escape")
		page.Button("Edit").ExpectFocused()
	}
}

func TestModalAsksOnceAndFollowsItsOwner(t *testing.T) {
	o := &owner{open: true, stubborn: true}
	page := o.mount(t)
	for i, way := range []func(){
		func() { page.Press("Escape") },
		func() { page.Press("Escape") }, // the one that a cancel listener cannot veto
		func() { page.Hold("Escape", 4) },
		func() { page.Button("Close").Click() },
		func() { page.ClickAt(mask) },
		func() { page.CSS("dialog").Eval("d => d.close()") },
	} {
		page.Role("dialog").ExpectVisible()
		way()
		page.Role("dialog").ExpectVisible()
		if o.asked != i+1 {
			t.Fatalf("after way %d it has asked %d times", i+1, o.asked)
		}
	}
}

func TestModalStaysOpenForADragOrAnIMEEscape(t *testing.T) {
	o := &owner{open: true}
	page := o.mount(t)
	inside := page.Text("About you").Box().Center()
	for _, drag := range [][2]uitest.Point{{inside, mask}, {mask, inside}} {
		page.MouseDown(drag[0])
		page.MouseUp(drag[1])
	}
	page.Role("textbox").Focus()
	page.Compose("ni").Cancel()
	page.Role("dialog").ExpectVisible()
	if o.asked != 0 {
		t.Errorf("asked to close %d times", o.asked)
	}
}

func TestTheMaskIgnoresTheRestOfAClickAndOneThatClosesAMenu(t *testing.T) {
	o := &owner{open: true, adjust: func(m *primitives.Modal) {
		m.Body = &primitives.Menu{Label: "Size", Items: []primitives.MenuItem{{Label: "Small"}}}
	}}
	page := o.mount(t)
	page.Button("Cancel").Click()
	page.ContinueClick(mask, 2)
	page.Button("Size").Click()
	page.ClickAt(mask)
	page.Role("menu").ExpectAbsent()
	if o.asked != 0 {
		t.Errorf("asked to close %d times", o.asked)
	}
}

func TestModalKeepsTheFocus(t *testing.T) {
	page := (&owner{open: true}).mount(t)
	page.Role("textbox").ExpectFocused()
	page.Press("Shift+Tab")
	page.Button("Close").ExpectFocused()
	page.Press("Tab")
	page.Role("textbox").ExpectFocused()
}

func TestModalFallsBackWhenItsOpenerIsGone(t *testing.T) {
	o := &owner{adjust: func(m *primitives.Modal) { m.FallbackFocus = "other" }}
	page := o.mount(t)
	page.Button("Edit").Click()
	page.Update(func() { o.gone = true })
	page.Press("Escape")
	page.Button("Other").ExpectFocused()
}

func TestModalLocksThePageWithoutShiftingIt(t *testing.T) {
	page := (&owner{}).mount(t, ".clip { height: 300vh }")
	before := page.CSS(".clip").Box()
	page.Button("Edit").Click()
	page.WheelAt(mask, 300)
	if after := page.CSS(".clip").Box(); after != before {
		t.Errorf("the page moved from %v to %v", before, after)
	}
	page.Press("Escape")
	page.WheelAt(mask, 300)
	page.WaitFor("scrollY > 0")
}

func TestModalKeepsItsActionsInViewWhenTinyAndZoomed(t *testing.T) {
	page := (&owner{open: true, adjust: func(m *primitives.Modal) {
		m.Description = strings.Repeat("A long warning. ", 40)
	}}).mount(t, "html { font-size: 200% }")
	page.SetViewport(320, 256)
	for _, name := range []string{"Cancel", "Enable Full access", "Close"} {
		if b := page.Button(name).Box(); b.X < 0 || b.Y < 0 || b.X+b.Width > 320 || b.Y+b.Height > 256 {
			t.Errorf("%s is at %v", name, b)
		}
	}
	page.Role("textbox").Click()
	page.CSS(".il-modal-content").WaitFor("el => el.scrollTop > 0 && el.clientHeight > 60")
}

func TestContentScrollsByKeyboardWhileItOverflows(t *testing.T) {
	page := (&owner{open: true, adjust: func(m *primitives.Modal) { m.Description = strings.Repeat("A long warning. ", 20) }}).mount(t)
	content := page.CSS(".il-modal-content")
	page.Role("textbox").ExpectFocused()
	page.SetViewport(320, 256)
	content.ExpectAttr("tabindex", "0")
	page.Press("Shift+Tab", "End")
	content.WaitFor("el => el.scrollTop > 0")
	page.Press("Tab")
	page.SetViewport(1280, 800)
	content.WaitFor("el => !el.hasAttribute('tabindex')")
}

func TestAFooterButtonSubmitsTheBodysForm(t *testing.T) {
	submits, busy := 0, false
	page := (&owner{open: true, adjust: func(m *primitives.Modal) {
		m.Body = app.Form().OnSubmit(func(_ app.Context, e app.Event) { e.PreventDefault(); submits++ }).Body(
			app.Input().Name("id").Aria("label", "Id").Required(true), app.Input().Aria("label", "Name"),
		)
		m.Footer = primitives.Actions(&primitives.Button{Label: "Cancel"}, &primitives.Button{Label: "Save", Submit: true, Busy: busy})
	}}).mount(t)
	expect := func(want int) {
		if t.Helper(); submits != want {
			t.Fatalf("%d submits, want %d", submits, want)
		}
	}
	page.Button("Save").Click()
	expect(0)
	page.Role("textbox", "Id").ExpectFocused().Type("a\n")
	expect(1)
	page.Button("Cancel").Click()
	page.Button("Save").Click()
	expect(2)
	page.Update(func() { busy = true })
	page.Role("textbox", "Name").Press("Enter")
	expect(2)
}

func TestModalsStack(t *testing.T) {
	var inner bool
	page := (&owner{open: true, adjust: func(m *primitives.Modal) {
		m.Body = app.Div().Body(
			app.Button().Text("More").OnClick(func(app.Context, app.Event) { inner = true }),
			&primitives.Modal{Open: inner, Title: "Inner", OnClose: func() { inner = false }},
		)
	}}).mount(t)
	page.Button("More").Click()
	page.Role("dialog", "Inner").ExpectVisible()
	page.Press("Escape")
	page.Role("dialog", "Profile").Button("More").ExpectFocused()
	page.Press("Escape")
	page.CSS("dialog").ExpectAbsent()
}

func TestModalYieldsToAnOpenAlert(t *testing.T) {
	alert, unasked, fronts := true, false, 0
	page := uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(
			&primitives.Modal{Open: unasked, Title: "Unasked", Yield: true, OnFront: func() { fronts++ }},
			&primitives.Modal{Open: alert, Title: "Alert", Alert: true, OnClose: func() { alert = false }},
		)
	}, primitives.Styles.CSS)
	page.Role("alertdialog").ExpectVisible()
	page.Update(func() { unasked = true })
	page.Role("alertdialog", "Alert").Button("Close").ExpectFocused()
	page.Press("Escape")
	page.Role("dialog", "Unasked").ExpectVisible()
	page.Wait("one OnFront", func() bool { return fronts == 1 })
}

func TestUnmountingAnOpenModalLeavesNothing(t *testing.T) {
	var mounted bool
	page := uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(app.If(mounted, func() app.UI { return &primitives.Modal{Open: true, Title: "Brief"} }))
	}, primitives.Styles.CSS)
	page.ExpectNoLeak(20, func() {
		page.Update(func() { mounted = true })
		page.Role("dialog").ExpectVisible()
		page.Update(func() { mounted = false })
	})
	page.WaitFor("getComputedStyle(document.documentElement).overflowY === 'visible' && !document.querySelector('dialog')")
}

func TestStylesLeakNeitherInNorOut(t *testing.T) {
	const look = `el => ["color", "backgroundColor", "font", "padding", "margin", "border", "textTransform", "letterSpacing"].map(p => getComputedStyle(el)[p]).join()`
	looks := func(css ...string) (inside, outside string) {
		page := uitest.MountFunc(t, (&owner{open: true}).render, css...)
		defer page.Close()
		for _, part := range []string{"dialog", "dialog h2", "dialog p", ".il-modal-close", ".il-modal-footer"} {
			inside += page.CSS(part).Eval(look).String()
		}
		return inside, page.CSS("#other").Eval(look).String()
	}
	_, bare := looks()
	clean, beside := looks(primitives.Styles.CSS)
	hostile, _ := looks(primitives.Styles.CSS, "body, body dialog, div, h2, p, button, span { color: lime; background: pink; font: 30px serif; padding: 9px; margin: 9px; border: 3px dotted; text-transform: uppercase; letter-spacing: 3px }")
	if bare != beside {
		t.Errorf("the page's own button went from\n%s to\n%s", bare, beside)
	}
	if clean != hostile {
		t.Errorf("the dialog went from\n%s to\n%s", clean, hostile)
	}
}
