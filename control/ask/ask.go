package ask

import "github.com/interlock/interlock/locales"

// The permissions that a plugin can ask for.
const (
	DesktopControl = "desktop.control"
	Microphone     = "ui.microphone"
)

// MaxRequestBytes is the most that one call can ask, as JSON.
const MaxRequestBytes = 2 << 20

// Prompt is everything that a consent prompt shows. None of it is text that a
// plugin or a model wrote.
type Prompt struct {
	// Plugin is the caller's validated id.
	Plugin string `json:"plugin"`
	// Operation and Description come from the catalog.
	Operation   string       `json:"operation"`
	Description locales.Text `json:"description"`
	// Facts preview the validated arguments.
	Facts []Fact `json:"facts,omitempty"`
	// FullAccess marks a route into Full access. Allowing one also takes the
	// warning and a ticked acknowledgement.
	FullAccess bool `json:"fullAccess,omitempty"`
}

// Fact is one line of a preview: an id, an enum, something that the host knows,
// or the length of a piece of free text.
type Fact struct {
	Name  locales.Text `json:"name"`
	Value locales.Text `json:"value"`
}
