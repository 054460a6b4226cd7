package uitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// Page is a browser tab. Its methods stop the test when they fail, so call them
// from the test's goroutine.
type Page struct {
	scope
	// Timeout is how long a wait lasts before it fails.
	Timeout time.Duration

	t         testing.TB
	tab       driver.Tab
	emulation driver.Emulation
	// stage is set for a spec, whose tab outlives it.
	stage *stage
	// held undoes each key and button that is down.
	held    []driver.Event
	start   driver.Log
	allowed []string
	final   *driver.Log
}

func newPage(t testing.TB, tab driver.Tab) *Page {
	t.Helper()
	p := &Page{Timeout: 30 * time.Second, t: t, tab: tab, emulation: driver.Desktop}
	p.scope = scope{page: p}
	if text := os.Getenv("UITEST_TIMEOUT"); text != "" {
		var err error
		p.Timeout, err = time.ParseDuration(text)
		p.must("read UITEST_TIMEOUT", err)
	}
	return p
}

func (p *Page) must(action string, err error) {
	p.t.Helper()
	if errors.Is(err, errors.ErrUnsupported) {
		p.t.Skip(err)
	} else if err != nil {
		p.t.Fatalf("%s: %v", action, err)
	}
}

// poll tries until there is no error, and fails with the last one.
func (p *Page) poll(what string, try func() error) {
	p.t.Helper()
	deadline := time.Now().Add(p.Timeout)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := try()
		if err == nil {
			return
		}
		if errors.Is(err, errors.ErrUnsupported) {
			p.t.Skip(err)
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("waited %v for %s: %v", p.Timeout, what, err)
		}
		time.Sleep(pause)
	}
}

// Wait waits until done reports true. What names the event, for the failure.
func (p *Page) Wait(what string, done func() bool) {
	p.t.Helper()
	p.poll(what, func() error {
		if !done() {
			return errors.New("it did not happen")
		}
		return nil
	})
}

// Settle returns once the page has drawn the effects of everything so far. Each
// action ends with it, so a test may go straight on to check that nothing happened.
func (p *Page) Settle() {
	awaitFrame(p.tab)
	if p.stage != nil {
		p.stage.flush()
	}
}

// Goto loads a URL.
func (p *Page) Goto(url string) {
	p.t.Helper()
	p.must("go to "+url, p.tab.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.must("reload", p.tab.Navigate(""))
}

// Back goes back one entry in the tab's history.
func (p *Page) Back() {
	p.t.Helper()
	// The mark goes with the entry, or with the whole document.
	const mark = `window[Symbol.for("uitest.back")]`
	p.Eval(`() => { ` + mark + ` = true; addEventListener("popstate", () => delete ` + mark + `, {once: true}); setTimeout(() => history.back()) }`)
	p.WaitFor(`!` + mark)
	p.Settle()
}

// URL returns the page's address.
func (p *Page) URL() string {
	p.t.Helper()
	return p.Eval("location.href").String()
}

// Media is a set of preferences that a page sees through media queries.
type Media struct{ Dark, ForcedColors, ReducedMotion bool }

// SetMedia replaces the preferences. A page starts with none.
func (p *Page) SetMedia(media Media) {
	p.t.Helper()
	p.emulation.Dark, p.emulation.ForcedColors, p.emulation.ReducedMotion = media.Dark, media.ForcedColors, media.ReducedMotion
	p.emulate()
}

// SetViewport resizes the page, in CSS pixels. It starts at 1280 by 800.
func (p *Page) SetViewport(width, height int) {
	p.t.Helper()
	p.emulation.Width, p.emulation.Height = width, height
	p.emulate()
}

// SetOffline cuts the tab off from the network, or lets it back.
func (p *Page) SetOffline(offline bool) {
	p.t.Helper()
	p.emulation.Offline = offline
	p.emulate()
}

func (p *Page) emulate() {
	p.t.Helper()
	p.must("emulate", p.tab.Emulate(p.emulation))
	p.Settle()
}

// Tree returns the accessibility tree as indented text.
func (p *Page) Tree() string {
	p.t.Helper()
	tree, err := p.tab.Tree()
	p.must("read the accessibility tree", err)
	return tree
}

// Screenshot saves the viewport as a PNG, once animations have ended. A relative
// path starts at the package's folder.
func (p *Page) Screenshot(path string) {
	p.t.Helper()
	p.Eval(helper("animationsEnded"))
	_, err := p.screenshot(file{Path: path})
	p.must("save a screenshot", err)
}

func (p *Page) screenshot(to file) (path string, err error) {
	if to.Data, err = p.tab.Screenshot(); err != nil {
		return "", err
	}
	return save(to)
}

// file is something to save on the host: at Path, or else among the artifacts
// under a name that starts with Name.
type file struct {
	Path, Name string
	Data       []byte
}

// Protocol sends a command in the browser's own protocol (DevTools, or BiDi),
// for what the kit has no method for. Params is encoded as JSON, and may be nil.
func (p *Page) Protocol(method string, params map[string]any) Value {
	p.t.Helper()
	encoded := json.RawMessage("{}")
	if params != nil {
		encoded = p.encode(params)
	}
	result, err := p.tab.Protocol(driver.Command{Method: method, Params: encoded})
	p.must(method, err)
	return Value{p, result}
}

// Requests returns the URL of every request that the page and its frames have
// made, WebSockets included.
func (p *Page) Requests() []string {
	p.t.Helper()
	return p.log().Requests[len(p.start.Requests):]
}

// Sent returns every WebSocket message that the page has sent.
func (p *Page) Sent() []string {
	p.t.Helper()
	return p.log().Sent[len(p.start.Sent):]
}

// Problems returns the console's errors and warnings, allowed ones too.
func (p *Page) Problems() []string {
	p.t.Helper()
	return p.log().Problems[len(p.start.Problems):]
}

// AllowProblems keeps console errors and warnings that match a pattern from
// failing the test.
func (p *Page) AllowProblems(patterns ...string) { p.allowed = append(p.allowed, patterns...) }

func (p *Page) log() driver.Log {
	p.t.Helper()
	if p.final != nil {
		return *p.final
	}
	log, err := p.tab.Log()
	p.must("read the tab's log", err)
	return log
}

// Close closes the tab, or unmounts a spec's component, before the test ends.
// Requests, Sent and Problems still answer afterwards.
func (p *Page) Close() {
	p.t.Helper()
	if p.final != nil {
		return
	}
	var evidence string
	if p.t.Failed() || len(p.unexpected()) > 0 {
		evidence = p.evidence()
	}
	if p.stage != nil {
		p.unmount()
	}
	for _, problem := range p.unexpected() {
		p.t.Errorf("browser console: %s", problem)
	}
	if evidence != "" {
		p.t.Log(evidence)
	}
	p.final = new(p.log())
	if p.stage == nil {
		p.must("close the tab", p.tab.Close())
	}
}

func (p *Page) unexpected() []string {
	p.t.Helper()
	return slices.DeleteFunc(p.Problems(), func(problem string) bool {
		return slices.ContainsFunc(p.allowed, func(pattern string) bool { return driver.Match(pattern, problem) })
	})
}

func (p *Page) evidence() string {
	tree, treeErr := p.tab.Tree()
	path, shotErr := p.screenshot(file{Name: p.t.Name()})
	text := fmt.Sprintf("accessibility tree:\n%sscreenshot: %s", tree, path)
	if err := errors.Join(treeErr, shotErr); err != nil {
		text += "\n" + err.Error()
	}
	return text
}
