package ask

import "github.com/interlock/interlock/locales"

// The permissions that a plugin can ask for.
const (
	DesktopControl = "desktop.control"
	Microphone     = "ui.microphone"
)

// KeepOnChange is granted as a permission is, but no plugin can ask for it. With
// it, a plugin keeps its grants when its files change.
const KeepOnChange = "files.change"

// Files is how a plugin's grants stand to its files.
type Files string

const (
	// Pinned grants end when the files change.
	Pinned Files = "pinned"
	// Changed says that they have, and nothing has been granted since.
	Changed Files = "changed"
	// Unpinned is for a plugin that has [KeepOnChange].
	Unpinned Files = "unpinned"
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
	// Warning is for another call that takes a ticked acknowledgement.
	Warning locales.Text `json:"warning,omitempty"`
	// ReadIn is the id of a session that shows what the prompt may not: the text of
	// the request that the call answers.
	ReadIn string `json:"readIn,omitempty"`
	// Revision counts the times that the facts have changed since it was first shown.
	Revision int `json:"revision,omitempty"`
}

// Gated reports whether allowing the call takes an acknowledgement.
func (p Prompt) Gated() bool { return p.FullAccess || p.Warning != nil }

// Fact is one line of a preview: an id, an enum, something that the host knows,
// or the length of a piece of free text.
type Fact struct {
	Name  locales.Text `json:"name"`
	Value locales.Text `json:"value"`
	// Drifts marks a value, such as an age, that time alone changes. That is no
	// reason to ask again.
	Drifts bool `json:"-"`
}
