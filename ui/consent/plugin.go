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
	// Permissions holds each that it declares, and whether the user granted it.
	Permissions map[string]bool
	// Files is empty where the backend does not tie grants to a plugin's files.
	Files ask.Files
}
