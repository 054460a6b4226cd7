//go:build !js

package uitest

import (
	"testing"

	"github.com/interlock/interlock/ui/uitest/internal/chromium"
	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/firefox"
)

// Browser is a browser with a new, empty profile. Its tabs share
// storage with each other, and none with another Browser's.
type Browser struct {
	t       testing.TB
	browser driver.Browser
}

// Option configures a [Browser].
type Option func(*settings)

type settings struct {
	driver.Options
	launch func(driver.Options) (driver.Browser, error)
}

// Languages sets the browser's list of languages, the preferred one first. It is
// American English by default.
func Languages(tags ...string) Option { return func(s *settings) { s.Languages = tags } }

// FakeMicrophone adds a device that beeps, and accepts the browser's prompt for
// it. Permissions Policy still applies.
func FakeMicrophone() Option { return func(s *settings) { s.Microphone = true } }

// Reroute has Chromium connect to another port of 127.0.0.1 for each key of ports.
// Pages keep their origin, so a proxy there goes unnoticed.
func Reroute(ports map[int]int) Option { return func(s *settings) { s.Routes = ports } }

// Unoptimized has Chromium run WebAssembly as it first compiles it. A page that
// lives for a few seconds never earns back the work of optimizing it.
func Unoptimized() Option { return func(s *settings) { s.Unoptimized = true } }

// Firefox starts Firefox in place of Chromium. WebDriver BiDi has no input method,
// media or network emulation, node counts or [Page.ContinueClick]: a test that
// asks for one is skipped.
func Firefox() Option { return func(s *settings) { s.launch = firefox.Launch } }

func launch(options ...Option) (driver.Browser, error) {
	s := settings{driver.Options{Languages: []string{"en-US", "en"}, Headed: headed()}, chromium.Launch}
	for _, option := range options {
		option(&s)
	}
	return s.launch(s.Options)
}

// NewBrowser starts Chromium for a test on the host, until the test ends. It
// reaches loopback addresses only.
func NewBrowser(t testing.TB, options ...Option) *Browser {
	t.Helper()
	browser, err := launch(options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := browser.Close(); err != nil {
			t.Logf("closing the browser: %v", err)
		}
	})
	return &Browser{t, browser}
}

// NewPage opens an empty tab.
func (b *Browser) NewPage() *Page {
	b.t.Helper()
	tab, err := b.browser.NewTab()
	if err != nil {
		b.t.Fatalf("open a tab: %v", err)
	}
	page := newPage(b.t, tab)
	b.t.Cleanup(page.Close)
	return page
}

// Open opens a URL in a new tab.
func (b *Browser) Open(url string) *Page {
	b.t.Helper()
	page := b.NewPage()
	page.Goto(url)
	return page
}
