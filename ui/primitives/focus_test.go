//go:build js

package primitives_test

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

func TestStackedDialogsThatCloseAtOnceReturnTheFocus(t *testing.T) {
	for _, lowerFirst := range []bool{true, false} {
		for _, openerGoes := range []bool{false, true} {
			depth, gone := 0, false
			deeper := func(label string) app.UI {
				return app.Button().Text(label).OnClick(func(app.Context, app.Event) { depth++ })
			}
			page := uitest.MountFunc(t, func() app.UI {
				first := &primitives.Modal{Open: depth > 0, Title: "Lower", Body: deeper("More"), FallbackFocus: "other"}
				second := &primitives.Modal{Open: depth > 1, Title: "Upper", OnClose: func() { depth, gone = 0, openerGoes }}
				if !lowerFirst {
					first, second = second, first
				}
				return app.Div().Body(first, second, app.Button().ID("other").Text("Other"), app.If(!gone, func() app.UI { return deeper("Edit") }))
			}, primitives.Styles.CSS)
			page.Button("Edit").Click()
			page.Button("More").Click()
			page.Press("Escape")
			page.Button(map[bool]string{false: "Edit", true: "Other"}[openerGoes]).ExpectFocused()
			page.Close()
		}
	}
}

func TestTheFocusStaysNearAnOpenerThatGoesLater(t *testing.T) {
	o := &owner{}
	page := o.mount(t)
	page.Button("Edit").Click()
	page.Press("Escape")
	page.Button("Edit").ExpectFocused()
	page.Update(func() { o.gone = true })
	page.CSS(".clip > div").ExpectFocused()
	page.Press("Shift+Tab")
	page.Button("Other").ExpectFocused()
	page.CSS("[tabindex]").ExpectAbsent()
}

func TestBackKeepsTheFocusWhenItReplacesThePage(t *testing.T) {
	o, left := &owner{}, false
	page := uitest.MountFunc(t, func() app.UI {
		if left {
			return app.Main().Text("Elsewhere")
		}
		return o.render()
	}, primitives.Styles.CSS)
	page.Eval(`history.pushState(null, "", "?later")`)
	page.Button("Edit").Click()
	page.Back()
	page.Button("Edit").ExpectFocused()
	page.Update(func() { left = true })
	page.CSS("body :focus").ExpectText("Elsewhere")
}
