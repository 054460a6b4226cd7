//go:build js

package sessions_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/ui/uitest"
)

var styles = []string{primitives.Styles.CSS, sessions.Styles.CSS}

func TestTheListActsOnTheRowThatWasPressed(t *testing.T) {
	projects := []sessions.Project{
		{Path: "/new", Name: "<b>new</b>", Removable: true},
		{Path: "/my shop", Name: "shop", Sessions: []sessions.Session{
			{ID: "c", Href: "/c", Number: 3, Title: "Cart", Working: true, Danger: "Full access"},
			{ID: "a", Href: "/a", Number: 1, Working: true, Waiting: true},
		}},
		{Path: "/blog", Name: "blog", Sessions: []sessions.Session{{ID: "b", Href: "/b", Number: 2, Title: "Post"}}},
	}
	var calls []string
	var locale locales.Locale
	note := func(what string) func(string) { return func(arg string) { calls = append(calls, what+" "+arg) } }
	page := uitest.MountFunc(t, func() app.UI {
		return &sessions.List{Projects: projects, Current: "c", Locale: locale, OnOpen: note("open"), OnStart: note("start"), OnRemove: note("remove")}
	}, styles...)

	page.Role("list", "shop").Role("link").ExpectCount(2)
	page.Role("link", "Cart Working Full access #3").ExpectAttr("aria-current", "page")
	page.Role("link", "Untitled Waiting for your answer #1").Click()
	page.Button("Take * off the list").ExpectCount(1)
	page.Button("Take <b>new</b> off the list").DoubleClick()
	page.ExpectAccessible()

	page.Role("link", "Post #2").Focus()
	page.Update(func() { projects = []sessions.Project{projects[2], projects[1]} })
	page.Role("link", "Post #2").ExpectFocused()
	page.Button("Start a session in blog").Click()
	page.Update(func() { locale.Lang = "zh" })
	page.Button("在 shop 中开始会话").Click()
	page.Role("navigation", "会话").Role("link", "未命名 等你答复 #1").ExpectVisible()
	if want := []string{"open a", "remove /new", "start /blog", "start /my shop"}; !slices.Equal(calls, want) {
		t.Errorf("calls = %q, want %q", calls, want)
	}
}

func TestAddProjectKeepsARefusedPath(t *testing.T) {
	var backend fake.Backend[string]
	presses := 0
	page := uitest.MountFunc(t, func() app.UI {
		return app.Div().Body(
			&sessions.AddProject{Add: backend.Call, FocusAfter: "next"},
			&primitives.Button{ID: "next", Label: "Next", OnClick: func(app.Context, app.Event) { presses++ }},
		)
	}, styles...)
	button, field := page.Button("Add project"), page.Role("textbox", "Folder")

	button.Click()
	field.ExpectFocused().Type("~/sop")
	page.Press("Enter", "Enter")
	backend.Answer(page, errors.New("no such folder"))
	page.Role("alert").ExpectText("no such folder")
	field.ExpectValue("~/sop").ExpectFocused().ExpectAttr("aria-invalid", "true")
	page.ExpectAccessible()

	page.Press("Escape")
	button.ExpectFocused().Click()
	page.Role("alert").ExpectAbsent()
	field.ExpectValue("")
	page.Press("Enter")
	field.Type("~/shop")
	page.Press("Enter")
	backend.Answer(page, nil)
	field.ExpectAbsent()
	page.Button("Next").ExpectFocused()
	if backend.Expect(t, "~/sop", "~/shop"); presses > 0 {
		t.Error("the next button was pressed")
	}
}

func TestAgentSelectNamesOnlyTheAgentInForce(t *testing.T) {
	var backend fake.Backend[string]
	agents := []sessions.Agent{{ID: "sh", Name: "Shell"}, {ID: "q", Name: "Qwen Code", Detail: "qwen -m big"}}
	session := "first"
	page := uitest.MountFunc(t, func() app.UI {
		return &sessions.AgentSelect{SessionID: session, Agents: agents, Value: agents[0], Select: backend.Call}
	}, styles...)
	pick := func(name string) {
		page.Button("Agent: Shell").Click()
		page.Role("menuitemradio", name).Click()
	}

	pick("Shell")
	pick("Qwen Code qwen -m big")
	page.Button("Agent: Shell").ExpectDisabled()
	backend.Answer(page, errors.New("it has begun"))
	page.Role("alert").ExpectText("The agent was not changed. it has begun")
	page.ExpectAccessible()
	page.Update(func() { session = "second" })
	page.Role("alert").ExpectAbsent()
	backend.Expect(t, "q")
}
