//go:build !js

// Package webdriver is what the drivers for Firefox and WebKit share. One speaks
// WebDriver BiDi and the other classic WebDriver, which describe input alike.
package webdriver

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// Params is a JSON object in a command.
type Params = map[string]any

// namedKeys are WebDriver's code points for the keys that are not characters.
var namedKeys = map[string]string{
	"Backspace": "\uE003", "Tab": "\uE004", "Enter": "\uE006", "Shift": "\uE008", "Control": "\uE009", "Alt": "\uE00A",
	"Escape": "\uE00C", "PageUp": "\uE00E", "PageDown": "\uE00F", "End": "\uE010", "Home": "\uE011", "ArrowLeft": "\uE012",
	"ArrowUp": "\uE013", "ArrowRight": "\uE014", "ArrowDown": "\uE015", "Delete": "\uE017", "Meta": "\uE03D",
}

// Unsupported is the error that skips a test.
func Unsupported(what string) error {
	return fmt.Errorf("%s over WebDriver: %w", what, errors.ErrUnsupported)
}

// Input gives perform each run of one device's events, as an input source with its
// actions.
func Input[H any](dom driver.DOM[H], events []driver.Event, perform func(Params) error) error {
	if len(events) > 0 && events[0].Clicks > 1 {
		return Unsupported("continuing a click") // each command starts the count again
	}
	var run []Params
	for i, event := range events {
		switch event.Kind {
		case driver.IMEKey, driver.Compose:
			return Unsupported("composing text")
		case driver.Insert:
			if err := insert(dom, event.Text); err != nil {
				return err
			}
			continue
		}
		source := device(event)
		run = append(run, actions(event)...)
		if i+1 < len(events) && device(events[i+1]) == source {
			continue
		}
		if err := perform(Params{"type": source, "id": source, "actions": run}); err != nil {
			return err
		}
		run = nil
	}
	return nil
}

func insert[H any](dom driver.DOM[H], text string) error {
	quoted, err := json.Marshal(text)
	if err == nil {
		_, err = driver.Run(dom, driver.Query{Script: fmt.Sprintf(`() => document.execCommand("insertText", false, %s)`, quoted)})
	}
	return err
}

func device(e driver.Event) string {
	switch e.Kind {
	case driver.MouseMove, driver.MouseDown, driver.MouseUp, driver.Draw:
		return "pointer"
	case driver.KeyDown, driver.KeyUp:
		return "key"
	}
	return string(e.Kind)
}

func actions(e driver.Event) []Params {
	x, y := math.Round(e.X), math.Round(e.Y)
	key := cmp.Or(namedKeys[e.Key], e.Key)
	switch e.Kind {
	case driver.MouseMove:
		// The browser counts clicks itself, and only a real move starts the count again.
		return []Params{{"type": "pointerMove", "x": math.Abs(x - 1), "y": y}, {"type": "pointerMove", "x": x, "y": y}}
	case driver.MouseDown:
		return []Params{{"type": "pointerDown", "button": 0}}
	case driver.MouseUp:
		return []Params{{"type": "pointerUp", "button": 0}}
	case driver.Draw:
		return []Params{{"type": "pause", "duration": 50}}
	case driver.Wheel:
		return []Params{{"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": math.Round(e.DeltaY)}}
	case driver.KeyDown:
		return []Params{{"type": "keyDown", "value": key}}
	default:
		return []Params{{"type": "keyUp", "value": key}}
	}
}
