package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

const (
	newSessionID  = "new-session"
	showSidebarID = "show-sidebar"
	sidebarID     = "sidebar"
)

// sidebar is a column on a wide screen. On a phone it is a popover, which gives
// it the top layer, Escape and a press outside.
func (c *console) sidebar(t locales.Messages) app.UI {
	return app.Elem("header").Class("sidebar").ID(sidebarID).Attr("popover", "auto").Body(
		app.Div().Class("brand").Body(
			app.Elem("span").Class("brand-mark").Body(icon.Links.UI()),
			app.Elem("span").Class("brand-name").Attr("translate", "no").Text("Interlock"),
			toolButton(t.Get("sidebar.hide"), icon.Cross, &primitives.Button{ClassName: "phone-only", OnClick: dom.Do(hideSidebar)}),
		),
		&primitives.Button{ID: newSessionID, Label: t.Get("session.new"), Icon: icon.Plus.UI(), Disabled: c.locked(), OnClick: c.onNewSession},
		&sessionList{
			List:     c.list,
			Presets:  c.host.Presets,
			Current:  c.view.Session,
			Locale:   c.locale,
			OnOpen:   c.onOpenSession,
			OnScroll: c.onListScroll,
		},
		c.pluginNav(t),
		&primitives.Button{
			Label:     t.Get("settings.title"),
			Icon:      icon.Sliders.UI(),
			Variant:   primitives.Quiet,
			ClassName: "sidebar-button",
			Disabled:  c.link == connecting,
			OnClick:   dom.Do(func() { c.settingsOpen = true }),
		},
	)
}

// toolButton makes button a quiet one that shows only its icon.
func toolButton(label string, picture icon.Icon, button *primitives.Button) app.UI {
	button.Label, button.Icon, button.IconOnly, button.Variant = label, picture.UI(), true, primitives.Quiet
	return button
}

func showSidebar() {
	dom.ByID(sidebarID).Call("togglePopover", true)
	dom.Focus(newSessionID)
}

func hideSidebar() { dom.ByID(sidebarID).Call("togglePopover", false) }

func (c *console) onNewSession(_ app.Context, e app.Event) {
	if e.Get("detail").Int() > 1 {
		return // a double click makes one session
	}
	var created wire.Session
	c.run(func() error { return c.socket.invoke("session/create", wire.Args{}, &created) }, func() {
		c.onOpenSession(created.ID)
		c.ctx.Defer(func(app.Context) { draftField().Call("focus") })
	})
}

func (c *console) onOpenSession(id string) {
	hideSidebar()
	if id != c.view.Session {
		c.open(id, "pushState")
	}
}

func (c *console) onListScroll(from, count int) {
	c.view.ListFrom, c.view.ListCount = from, count
	c.sendView()
}
