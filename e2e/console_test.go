//go:build !js

package e2e

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

// words are the console's accessible names in one language. They are spelled
// out here, since scripts and screen readers rely on them.
type words struct {
	lang                                          string
	message, permission, filter                   string
	cancel, enable, close                         string
	sessions, newSession, settings, defaultPreset string
	general, plugins, audit                       string
	deny, allowOnce, approve, reject              string
}

var (
	english = words{
		lang: "en-US", message: "Message", permission: "Permission: ", filter: "Filter options",
		cancel: "Cancel", enable: "Enable Full access", close: "Close",
		sessions: "Sessions", newSession: "New session", settings: "Settings", defaultPreset: "Default permission: ",
		general: "General", plugins: "Plugins", audit: "Audit",
		deny: "Deny", allowOnce: "Allow once", approve: "Approve", reject: "Reject",
	}
	chinese = words{
		lang: "zh-CN", message: "消息", permission: "权限：", filter: "筛选选项",
		cancel: "取消", enable: "启用 Full access", close: "关闭",
		sessions: "会话", newSession: "新建会话", settings: "设置", defaultPreset: "默认权限：",
		general: "通用", plugins: "插件", audit: "审计",
		deny: "拒绝", allowOnce: "允许一次", approve: "批准", reject: "拒绝",
	}
)

// newBrowser starts the browser that -browser names.
func newBrowser(t testing.TB, options ...uitest.Option) *uitest.Browser {
	t.Helper()
	switch *browserName {
	case "chromium":
		options = append(options, uitest.Unoptimized())
	case "firefox":
		options = append(options, uitest.Firefox())
	case "webkit":
		options = append(options, uitest.WebKit())
	default:
		t.Fatalf("-browser is %q; want chromium, firefox or webkit", *browserName)
	}
	return uitest.NewBrowser(t, options...)
}

// console is a tab that shows a host's console. When the test ends, the tab must
// have logged no error and made no request off the host's origin.
type console struct {
	*uitest.Page
	words
	host    *host
	browser *uitest.Browser
}

// open signs in from a new browser, in English, and waits until the chip can act.
func (h *host) open(options ...uitest.Option) *console {
	h.t.Helper()
	return h.openIn(english, options...)
}

func (h *host) openIn(language words, options ...uitest.Option) *console {
	h.t.Helper()
	c := h.tab(newBrowser(h.t, append([]uitest.Option{uitest.Languages(language.lang)}, options...)...), language)
	c.Goto(h.link)
	return c.ready()
}

// tab opens an empty tab, which is not signed in unless its browser is.
func (h *host) tab(browser *uitest.Browser, language words) *console {
	h.t.Helper()
	c := &console{Page: browser.NewPage(), words: language, host: h, browser: browser}
	h.t.Cleanup(c.checkRequests)
	return c
}

// newTab opens the same address in another tab of the same browser.
func (c *console) newTab() *console {
	c.host.t.Helper()
	other := c.host.tab(c.browser, c.words)
	other.Goto(c.URL())
	return other.ready()
}

func (c *console) ready() *console {
	c.host.t.Helper()
	c.chip().ExpectEnabled()
	return c
}

func (c *console) checkRequests() {
	if c.host.interrupted {
		// The socket drops, and so does whatever the browser was fetching in the background.
		c.AllowProblems("*ws://"+c.host.addr+"/ws*", "*net::ERR_*", "*when fetching the script*", "*ServiceWorker*", "*Manifest*")
	}
	// A plugin's panel has a host name of its own, and may have had a port of 127.0.0.1.
	hasPanels := slices.Contains(c.host.args, "--plugins")
	for _, request := range c.Requests() {
		u, err := url.Parse(request)
		switch {
		case err == nil && u.Host == c.host.addr, strings.HasPrefix(request, "data:"), strings.HasPrefix(request, "blob:"):
		case err == nil && hasPanels && (strings.HasSuffix(u.Hostname(), ".localhost") || u.Hostname() == "127.0.0.1"):
		default:
			c.host.t.Errorf("a request left the origin: %s", request)
		}
	}
}

// sent counts the WebSocket messages from this tab that contain text.
func (c *console) sent(text string) int {
	c.host.t.Helper()
	return len(slices.DeleteFunc(c.Sent(), func(message string) bool { return !strings.Contains(message, text) }))
}

func (c *console) composer() uitest.Locator   { return c.Role("textbox", c.message) }
func (c *console) transcript() uitest.Locator { return c.Role("log") }
func (c *console) chip() uitest.Locator       { return c.Button(c.permission + "*") }

// send types a line into the composer and presses Enter.
func (c *console) send(line string) {
	c.host.t.Helper()
	c.composer().Fill(line)
	c.Press("Enter")
}

// expectPreset waits until the chip shows a label and can act.
func (c *console) expectPreset(label string) {
	c.host.t.Helper()
	c.Button(c.permission + label).ExpectEnabled()
}

// menuItem is a preset in whichever menu is open.
func (c *console) menuItem(label string) uitest.Locator { return c.Role("menuitemradio", label+"*") }

// pick picks from the chip's menu. Full access then waits in the gate.
func (c *console) pick(label string) {
	c.host.t.Helper()
	c.chip().Click()
	c.menuItem(label).Click()
}

func (c *console) popupFilter() uitest.Locator { return c.Role("combobox", c.filter) }
func (c *console) option(label string) uitest.Locator {
	return c.Role("listbox").Role("option", label+"*")
}

func (c *console) sessionLinks() uitest.Locator {
	return c.Role("navigation", c.sessions).Role("link")
}

// createSession makes a session and waits until it is the open one.
func (c *console) createSession() {
	c.host.t.Helper()
	from := c.URL()
	c.Button(c.newSession).Click()
	c.WaitFor("from => location.href !== from", from)
	c.ready()
}

func (c *console) settingsDialog() uitest.Locator { return c.Role("dialog", c.settings) }
func (c *console) defaultButton() uitest.Locator  { return c.Button(c.defaultPreset + "*") }

// openSettings opens Settings at a tab: c.general, c.plugins or c.audit.
func (c *console) openSettings(tab string) {
	c.host.t.Helper()
	c.Button(c.settings).Click()
	c.settingsDialog().Role("tab", tab).Click()
}

// expectDefault waits until the open Settings shows a label as the default.
func (c *console) expectDefault(label string) {
	c.host.t.Helper()
	c.Button(c.defaultPreset + label).ExpectEnabled()
}

// grant turns on a plugin's permission in Settings, and closes Settings again.
func (c *console) grant(plugin, permission string) {
	c.host.t.Helper()
	c.openSettings(c.plugins)
	grant := c.Role("switch", plugin+": "+permission).ExpectUnchecked()
	grant.Click()
	grant.ExpectChecked()
	c.Press("Escape")
	c.settingsDialog().ExpectAbsent()
}

// openPanel shows a plugin's panel, and returns its document.
func (c *console) openPanel(plugin string) uitest.Locator {
	c.host.t.Helper()
	c.showPanel(plugin)
	return c.loadedPanel(plugin)
}

func (c *console) showPanel(plugin string) {
	c.host.t.Helper()
	c.Role("navigation", c.plugins).Button(plugin).Click()
}

func (c *console) loadedPanel(plugin string) uitest.Locator {
	c.host.t.Helper()
	panel := c.Frame(plugin)
	panel.WaitFor(`location.protocol === "http:" && document.readyState === "complete"`)
	return panel
}

// consentPrompt is the dialog that asks about an operation.
func (c *console) consentPrompt(operation string) uitest.Locator {
	return c.Role("alertdialog", "*"+operation+"*")
}

// gate is the Full access dialog.
type gate struct {
	uitest.Locator
	box, cancel, enable, close uitest.Locator
}

func (c *console) gate() gate {
	dialog := c.Role("alertdialog", "*Full access*")
	return gate{dialog, dialog.Role("checkbox"), dialog.Button(c.cancel), dialog.Button(c.enable), dialog.Button(c.close)}
}

// mask is a point that is outside any dialog's card.
var mask = uitest.Point{X: 3, Y: 3}

// pass ticks the box and confirms.
func (g gate) pass() {
	g.box.Click()
	g.enable.Click()
	g.ExpectAbsent()
}
