//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/hosttest"
)

func (c *console) renameSession(title string) {
	c.host.t.Helper()
	c.Button("Rename session").Click()
	c.Role("textbox", "Title").ExpectFocused().Fill(title)
	c.Press("Enter")
}

func (c *console) deleteSession() {
	c.host.t.Helper()
	c.Button("Delete session").Click()
	c.Role("alertdialog").Button("Delete").Click()
	c.Role("alertdialog").ExpectAbsent()
}

func TestSessionsAreCreatedRenamedAndDeleted(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c, other := h.open(), h.open()
	c.composer().Type("for the first")
	c.createSession()
	c.composer().ExpectFocused().ExpectValue("")
	other.sessionLinks().ExpectCount(2)

	c.renameSession("  ")
	c.Role("dialog").Role("alert").ExpectVisible()
	c.Press("Escape")
	title := `"><img src=x onerror=alert(1)>` + strings.Repeat("w", 5000)
	c.renameSession(title)
	other.sessionLinks().Nth(0).ExpectText(title + " #2")
	c.Role("heading", title+"*").ExpectVisible()
	c.WaitFor("!document.querySelector('img') && document.documentElement.scrollWidth === innerWidth")

	c.Button("Delete session").Click()
	c.Button("Cancel").ExpectFocused().Press("Enter")
	c.expectSent("session/delete", 0)
	c.deleteSession()
	other.sessionLinks().ExpectCount(1)
	c.ready().composer().ExpectValue("for the first")

	c.deleteSession()
	c.Text("No sessions").ExpectVisible()
	c.createSession()
	c.sessionLinks().ExpectText("Untitled #3")
}

func TestWhatIsTypedAtOnceGoesWhereItWasMeant(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	c.composer().Type("for the first")
	c.Eval(`() => {
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) {
			if (text.includes("startSession")) window.release = () => send.call(this, text);
			else send.call(this, text);
		};
	}`)
	c.Button(c.newSession).Click()
	c.Type("a b")
	c.Eval("release()")
	c.Role("heading", "Untitled #2").ExpectVisible()
	c.ready().composer().ExpectValue("a b")
	c.sessionLinks().ExpectCount(2).Nth(1).Click()
	c.composer().ExpectValue("for the first")
}

func startSeededHost(t *testing.T, size hosttest.Size, flags ...string) *host {
	t.Helper()
	h := newHost(t, flags...)
	size.Workspace = h.workspace
	if err := hosttest.Seed(h.data, size); err != nil {
		t.Fatal(err)
	}
	h.start()
	return h
}

func TestALongSessionListDrawsOnlyWhatIsInView(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 5000}).open()
	list := c.Role("navigation", c.sessions)
	link := func(title string) string { return title + " #*" }
	if n := c.sessionLinks().Count(); n > 50 {
		t.Errorf("%d links are drawn", n)
	}
	list.Role("link", link("Session 5000")).Focus()
	for range 60 {
		c.Press("ArrowDown")
	}
	list.Role("link", link("Session 4940")).ExpectFocused()

	c.Press("End")
	list.Role("link", link("Session 1")).ExpectFocused().Press("Tab")
	c.Button("Add project").ExpectFocused().Press("Shift+Tab")

	list.CSS(".il-rows").Eval("el => { el.scrollTop = 3000 }")
	list.CSS(".il-rows").ExpectFocused()
	c.SetViewport(390, 800)
	c.Button("Show sidebar").Click()
	list.WaitFor("el => { const box = el.getBoundingClientRect(); return [box.top + 70, box.bottom - 5].every(y => document.elementFromPoint(150, y).closest('li')) }")

	list.CSS(".il-rows").Eval("el => { el.scrollTop = el.scrollHeight }")
	list.Role("listitem").Nth(-1).ExpectAttr("aria-posinset", "5000").ExpectAttr("aria-setsize", "5000")
	list.Role("link", link("Session 1")).Click()
	c.Role("heading", link("Session 1")).ExpectVisible()
}

func TestALongTranscriptPagesIn(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 1, Entries: 50_000}).open()
	c.CSS(`[data-seq="49999"]`).ExpectVisible()
	first := c.CSS("[data-seq]").Nth(0)
	for range 6 {
		was := first.Attr("data-seq")
		c.transcript().Eval("el => { el.scrollTop = 0 }")
		first.WaitFor("(el, was) => Number(el.dataset.seq) < Number(was)", was)
	}
	c.CSS(`[data-seq="49999"]`).ExpectAbsent()
	c.Button("Jump to latest").Click()
	c.CSS(`[data-seq="49999"]`).ExpectVisible()
	c.transcript().WaitFor("el => el.scrollHeight - el.scrollTop - el.clientHeight < 2")
}
