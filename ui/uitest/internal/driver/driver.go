// Package driver is what uitest asks of a browser. Each browser implements it
// on the host, and a wasm spec reaches its own tab through a proxy of it, so
// every type here is plain data.
package driver

import "encoding/json"

// Options configure a browser.
type Options struct {
	// Languages is the reader's list of languages, the preferred one first.
	Languages []string
	// Microphone adds a fake audio device and accepts prompts for it.
	Microphone bool
	// Routes gives, for a port of 127.0.0.1, the one that Chromium connects to instead.
	Routes map[int]int
	// Unoptimized leaves Chromium's optimizing compiler for WebAssembly off.
	Unoptimized bool
	// Headed shows the browser's windows.
	Headed bool
}

// Browser is one browser process with a profile of its own.
type Browser interface {
	NewTab() (Tab, error)
	Close() error
}

// Tab is one page.
type Tab interface {
	// Navigate loads a URL, or reloads for "". It returns once the document is parsed.
	Navigate(url string) error
	Query(Query) (json.RawMessage, error)
	// Tree returns the accessibility tree as indented text.
	Tree() (string, error)
	Input([]Event) error
	Emulate(Emulation) error
	// Screenshot returns the viewport as a PNG.
	Screenshot() ([]byte, error)
	// Usage collects garbage, then counts what is left.
	Usage() (Usage, error)
	// Log returns everything that the tab has recorded since it opened.
	Log() (Log, error)
	// Protocol sends a command in the browser's own protocol.
	Protocol(Command) (json.RawMessage, error)
	Close() error
}

// Binder is a Tab whose page can call the host, for much less than a request costs.
type Binder interface {
	// Bind gives the page a global function of one string. The page then runs
	// the script that answer returns for each call.
	Bind(name string, answer func(request string) (script string)) error
}

// Command is a raw protocol command.
type Command struct {
	Method string
	Params json.RawMessage
}

// EventKind says which fields of an Event count.
type EventKind string

// The kinds of input.
const (
	MouseMove EventKind = "move"    // X, Y
	MouseDown EventKind = "down"    // X, Y, Clicks
	MouseUp   EventKind = "up"      // X, Y, Clicks
	Wheel     EventKind = "wheel"   // X, Y, DeltaY
	Draw      EventKind = "draw"    // the pause between two clicks, in which the page draws
	KeyDown   EventKind = "keydown" // Key; it repeats if the key is already down
	KeyUp     EventKind = "keyup"   // Key
	IMEKey    EventKind = "imekey"  // Key, as an input method swallows it
	Compose   EventKind = "compose" // Text; "" abandons the composition
	Insert    EventKind = "insert"  // Text; it ends a composition
)

// Event is one piece of trusted input.
type Event struct {
	Kind         EventKind
	X, Y, DeltaY float64 `json:",omitempty"`
	Clicks       int     `json:",omitempty"`
	// Key is a KeyboardEvent.key value.
	Key, Text string `json:",omitempty"`
}

// Emulation is the whole of what a tab pretends about its surroundings.
type Emulation struct {
	Width, Height                     int
	Dark, ForcedColors, ReducedMotion bool
	Offline                           bool
}

// Desktop is how a tab starts.
var Desktop = Emulation{Width: 1280, Height: 800}

// Usage counts what a page keeps alive.
type Usage struct{ Nodes, Listeners int }

// Log is what a tab has recorded, oldest first.
type Log struct {
	// Problems are console errors and warnings, and uncaught exceptions.
	Problems []string
	// Requests are URLs, those of WebSockets included.
	Requests []string
	// Sent are the WebSocket messages that the page sent.
	Sent []string
}
