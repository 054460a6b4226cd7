package uitest

import (
	"errors"
	"slices"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

func (p *Page) input(events ...driver.Event) {
	p.t.Helper()
	for _, event := range events {
		p.track(event)
	}
	p.must("send input", p.tab.Input(events))
	p.Settle()
}

func (p *Page) track(e driver.Event) {
	release := driver.Event{Kind: driver.KeyUp, Key: e.Key}
	switch e.Kind {
	case driver.KeyDown, driver.KeyUp:
	case driver.MouseDown, driver.MouseUp:
		release = Point{}.event(driver.MouseUp, 1)
	default:
		return
	}
	p.held = slices.DeleteFunc(p.held, func(held driver.Event) bool { return held == release })
	if e.Kind != release.Kind {
		p.held = append(p.held, release)
	}
}

func (at Point) event(kind driver.EventKind, clicks int) driver.Event {
	return driver.Event{Kind: kind, X: at.X, Y: at.Y, Clicks: clicks}
}

// click is the nth click of a run at one point.
func (at Point) click(n int) []driver.Event {
	events := []driver.Event{at.event(driver.MouseMove, 0), at.event(driver.MouseDown, n), at.event(driver.MouseUp, n)}
	if n > 1 {
		return events[1:]
	}
	return events
}

// MouseMove moves the pointer. Between MouseDown and MouseUp, it drags.
func (p *Page) MouseMove(to Point) {
	p.t.Helper()
	p.input(to.event(driver.MouseMove, 0))
}

// MouseDown moves the pointer and presses its main button.
func (p *Page) MouseDown(at Point) {
	p.t.Helper()
	p.input(at.event(driver.MouseMove, 0), at.event(driver.MouseDown, 1))
}

// MouseUp moves the pointer and releases its main button.
func (p *Page) MouseUp(at Point) {
	p.t.Helper()
	p.input(at.event(driver.MouseMove, 0), at.event(driver.MouseUp, 1))
}

// ClickAt clicks whatever is at a point, such as a dialog's mask or a disabled button.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	p.input(at.click(1)...)
}

// ContinueClick is the nth click of a double or triple click, landing at a
// point of the test's choosing: on whatever the first click brought up, say.
func (p *Page) ContinueClick(at Point, n int) {
	p.t.Helper()
	p.input(at.click(n)...)
}

// WheelAt turns the wheel over a point. A positive distance scrolls down.
func (p *Page) WheelAt(at Point, pixels float64) {
	p.t.Helper()
	p.input(at.event(driver.MouseMove, 0), driver.Event{Kind: driver.Wheel, X: at.X, Y: at.Y, DeltaY: pixels})
}

// aim waits until a person could point at the element, and says where.
func (l Locator) aim(mustBeEnabled bool) Point {
	l.page.t.Helper()
	target := l.await("aim", "to be within reach", func(el element) error {
		switch {
		case !el.Visible:
			return errors.New("it is not visible")
		case el.Disabled && mustBeEnabled:
			return errors.New("it is disabled")
		case el.Obstacle != "":
			return errors.New("it is " + el.Obstacle)
		}
		return nil
	})
	return l.inPage(target.Box).Center()
}

func (l Locator) clicks(count int, between ...driver.Event) {
	l.page.t.Helper()
	at := l.aim(true)
	events := at.click(1)
	for n := 2; n <= count; n++ {
		events = slices.Concat(events, between, at.click(n))
	}
	l.page.input(events...)
}

// Click waits until the element is visible, enabled, still and uncovered, then
// clicks its centre.
func (l Locator) Click() {
	l.page.t.Helper()
	l.clicks(1)
}

// DoubleClick clicks twice at one point. The page draws in between, as it does
// for a person, so the second click lands on whatever is there by then.
func (l Locator) DoubleClick() {
	l.page.t.Helper()
	l.clicks(2, driver.Event{Kind: driver.Draw})
}

// TripleClick is DoubleClick with a third click.
func (l Locator) TripleClick() {
	l.page.t.Helper()
	l.clicks(3, driver.Event{Kind: driver.Draw})
}

// Burst clicks count times without waiting for the page to draw in between.
func (l Locator) Burst(count int) {
	l.page.t.Helper()
	l.clicks(count)
}

// Hover moves the pointer to the element's centre.
func (l Locator) Hover() {
	l.page.t.Helper()
	l.page.MouseMove(l.aim(false))
}

// Wheel turns the wheel over the element. A positive distance scrolls down.
func (l Locator) Wheel(pixels float64) {
	l.page.t.Helper()
	l.page.WheelAt(l.aim(false), pixels)
}
