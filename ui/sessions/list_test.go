//go:build js

package sessions_test

import (
	"strconv"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/ui/uitest"
)

func TestTheListIsOneTabStopAndFollowsTheOpenSession(t *testing.T) {
	projects := []sessions.Project{{Path: "/new", Name: "new", Removable: true}, {Path: "/shop", Name: "shop"}}
	for n := 130; n > 0; n-- {
		projects[1].Sessions = append(projects[1].Sessions, sessions.Session{ID: strconv.Itoa(n), Href: "#", Number: n})
	}
	current := "60"
	page := uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(
			&primitives.Button{Label: "Before"},
			&sessions.List{Projects: projects, Current: current, OnStart: func(string) {}, OnRemove: func(string) {}},
			&primitives.Button{Label: "After"},
		)
	}, append(styles, ".il-sessions { height: 340px }")...)
	link := func(n string) uitest.Locator { return page.Role("link", "Untitled #"+n) }
	const inView = "el => { const box = el.getBoundingClientRect(); return el.contains(document.elementFromPoint(box.x + 20, box.y + box.height / 2)) }"

	link("60").WaitFor(inView)
	page.Button("Before").Focus().Press("Tab")
	link("60").ExpectFocused().Press("ArrowDown")
	link("59").ExpectFocused().Press("Tab")
	page.Button("After").ExpectFocused().Press("Shift+Tab")
	link("59").ExpectFocused().Press("End", "ArrowDown")
	link("1").ExpectFocused().WaitFor(inView)
	page.Press("PageUp")
	link("9").ExpectFocused().Press("Home")
	page.Button("Start a session in new").ExpectFocused().Press("ArrowLeft")
	page.Button("Take new off the list").ExpectFocused().Press("ArrowDown", "ArrowDown")
	link("130").ExpectFocused().WaitFor(inView)

	// A list that was scrolled away stays there, until another session is opened.
	page.Update(func() { projects = projects[1:] })
	link("130").WaitFor(inView)
	page.Update(func() { current = "2" })
	link("2").WaitFor(inView)
	page.ExpectAccessible()
}
