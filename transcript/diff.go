package transcript

import "github.com/interlock/interlock/locales"

// Action is what happens to a file. The zero value does not say.
type Action string

// The actions.
const (
	Create Action = "create"
	Modify Action = "modify"
	Delete Action = "delete"
	// Move takes the file at From to Path.
	Move Action = "move"
	Read Action = "read"
)

// Diff is what happens to one file.
type Diff struct {
	Path   string `json:"path"`
	Action Action `json:"action,omitempty"`
	From   string `json:"from,omitempty"`
	// Target is where Path really leads, if that is through a link.
	Target string `json:"target,omitempty"`
	// Hunks is a unified diff without its two header lines.
	Hunks string `json:"hunks"`
	// Added and Removed count lines.
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
	// Note is the host's own word on what Hunks cannot show, or what it cannot know.
	Note locales.Text `json:"note,omitempty"`
}
