//go:build js

package sessions_test

import (
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/ui/uitest"
)

// The system's own notifications and badges are out of a page's sight, so these stand in.
const system = `() => {
	const real = { Notification }, log = window.told = [];
	window.Notification = class extends EventTarget {
		static permission = "default";
		static async requestPermission() { return this.permission = window.grant ?? "denied" }
		constructor(text) { super(); this.text = text; window.last = this; log.push(text) }
		close() { log.push("closed") }
	};
	navigator.setAppBadge = async count => { window.badge = count };
	document.hasFocus = () => !window.away;
	window.restore = () => { Object.assign(window, real); delete navigator.setAppBadge; delete document.hasFocus; delete window.away; delete window.grant };
}`

func mountWithSystem(t *testing.T, render func() app.UI) *uitest.Page {
	page := uitest.MountFunc(t, render, styles...)
	page.Eval(system)
	t.Cleanup(func() { page.Eval("restore()") })
	return page
}

func expectTold(t *testing.T, page *uitest.Page, want ...string) {
	t.Helper()
	var got []string
	if page.Eval("told.splice(0)").Decode(&got); !slices.Equal(got, want) {
		t.Errorf("told %q, want %q", got, want)
	}
}

func TestAttentionTellsOfEachNeedOnce(t *testing.T) {
	old, waiting := sessions.Need{Session: "a", Number: 1}, sessions.Need{Session: "b", Number: 2, Waiting: true, Event: 7}
	inputs := sessions.Attention{Title: "Cart", Needs: []sessions.Need{old}, Current: "c", Notify: true}
	inputs.OnOpen = func(id string) { inputs.Current = id }
	page := mountWithSystem(t, func() app.UI { attention := inputs; return &attention })
	add := func(need sessions.Need) {
		page.Update(func() { inputs.Needs = append([]sessions.Need{need}, inputs.Needs...) })
	}

	add(sessions.Need{Waiting: true})
	page.Eval("window.away = true")
	add(sessions.Need{Session: "c", Waiting: true, Watched: true})
	expectTold(t, page)
	add(waiting)
	expectTold(t, page, "Session #2 is waiting for your answer")
	page.WaitFor(`document.title === "(4) Cart" && badge === 4`)
	page.Button("2 need you").Click()
	page.Wait("the next session", func() bool { return inputs.Current == "a" })
	page.Eval(`last.dispatchEvent(new Event("click"))`)
	page.Wait("the notified session", func() bool { return inputs.Current == "b" })
	page.ExpectAccessible()

	page.Update(func() { inputs.Stale = true })
	page.WaitFor(`document.title === "Cart" && badge === 0`)
	page.Update(func() { inputs.Stale = false })
	expectTold(t, page)
	page.Update(func() { inputs.Needs, inputs.Notify = []sessions.Need{{Session: "b", Number: 2}}, false })
	expectTold(t, page, "closed")
	page.Role("button").ExpectAbsent()
}

func TestNotificationsNeedTheBrowsersPermission(t *testing.T) {
	on := false
	page := mountWithSystem(t, func() app.UI { return &sessions.NotifyRow{On: on, OnChange: func(to bool) { on = to }} })
	page.Button("Turn on notifications").Click()
	page.Role("alert").ExpectText("The browser did not allow*")
	page.Eval(`window.grant = "granted"`)
	page.Button("Turn on notifications").Click()
	page.Wait("them to be on", func() bool { return on })
	page.Update(func() {})
	expectTold(t, page, "Notifications are on")
	page.ExpectAccessible()
	page.Button("Turn off notifications").Click()
	page.Button("Turn on notifications").ExpectVisible()
}
