//go:build !js

package webkit

import (
	"math"
	"slices"
	"strconv"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

// devices is what a session's mouse and keyboard have done.
type devices struct {
	lastPress point
	held      map[string]bool
	repeats   int
}

type point struct{ x, y float64 }

func (t *tab) Input(events []driver.Event) error {
	return t.with(func() error {
		devices := &t.browser.devices
		keyboard := devices.keyboardFor(events)
		return webdriver.Input(t, devices.apart(events), func(source params) error {
			if source["type"] == "key" {
				source["id"] = keyboard
			}
			return t.post("/actions", params{"actions": []params{source}}, nil)
		})
	})
}

// keyboardFor names the input source for some events. WebKit drops a press of a key
// that its source holds, and takes one from another source as a repeat.
func (d *devices) keyboardFor(events []driver.Event) string {
	if len(events) == 1 && events[0].Kind == driver.KeyDown && d.held[events[0].Key] {
		d.repeats++
		return "repeat-" + strconv.Itoa(d.repeats)
	}
	for _, e := range events {
		if e.Kind == driver.KeyDown || e.Kind == driver.KeyUp {
			d.held[e.Key] = e.Kind == driver.KeyDown
		}
	}
	return "key"
}

// apart shifts a new click by a pixel if the last one was there too. WebKit would
// count it as that one's second, wherever the pointer has been in between.
func (d *devices) apart(events []driver.Event) []driver.Event {
	i := slices.IndexFunc(events, func(e driver.Event) bool { return e.Kind == driver.MouseDown })
	if i < 0 {
		return events
	}
	press := point{math.Round(events[i].X), math.Round(events[i].Y)}
	if press == d.lastPress {
		press.x++
		events = slices.Clone(events)
		for i := range events {
			events[i].X++
		}
	}
	d.lastPress = press
	return events
}
