package console

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

const (
	newSessionID  = "new-session"
	showSidebarID = "show-sidebar"
	sidebarID     = "sidebar"
)

// sidebar is a column on a wide screen. On a phone it is a popover, which gives
// it the top layer, Escape and a press outside.
func (c *console) sidebar() app.UI {
	t := messages.In(c.locale)
	return app.Elem("header").Class("sidebar").ID(sidebarID).Attr("popover", "auto").Body(
		app.Div().Class("brand").Body(
			app.Elem("span").Class("brand-mark").Body(icon.Links.UI()),
			app.Elem("span").Class("brand-name").Attr("translate", "no").Text("Interlock"),
			toolButton(t.Get("sidebar.search", "Keys", dom.Either(onApple(), "⌘K", "Ctrl+K")), icon.Search, &primitives.Button{
				Disabled: c.locked(), OnClick: dom.Do(func() { c.searching = true }),
			}),
			toolButton(t.Get("sidebar.hide"), icon.Cross, &primitives.Button{ClassName: "phone-only", OnClick: dom.Do(hideSidebar)}),
		),
		c.newSession(t, &primitives.Button{ID: newSessionID, Label: t.Get("session.new"), Icon: icon.Plus.UI(), Disabled: c.locked()}),
		c.sessionList(),
		c.attention(),
		&sessions.AddProject{Locked: c.locked(), Locale: c.locale, Add: c.addProject, FocusAfter: newSessionID},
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
