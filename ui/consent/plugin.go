package consent

import "github.com/interlock/interlock/control/ask"

// The permissions that a plugin can ask for.
const (
	DesktopControl = ask.DesktopControl
	Microphone     = ask.Microphone
)

// Plugin is a plugin that the host has loaded.
type Plugin struct {
	// ID is validated by the host. Name is the plugin's own text.
	ID   string
	Name string
	// Origin is the panel's own origin, and Panel its page's URL there.
	Origin string
	Panel  string
	// Probe, if set, is a page at Origin that is loaded first, out of sight. It posts
	// "interlock:reached" to its parent, which a browser's error page cannot.
	Probe string
	// Carrier, if set, is a page at the panel's former origin that is loaded beside the
	// probe, to hand it what was stored there. It posts "interlock:carry" with a port
	// for the probe, and then "interlock:carried" or "interlock:stuck". With #leave
	// after its URL, it gives up on what is left.
	Carrier string
	// Permissions holds each that it declares, and whether the user granted it.
	Permissions map[string]bool
	// Files is empty where the backend does not tie grants to a plugin's files.
	Files ask.Files
}
