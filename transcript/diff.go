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
	// Colors divides Hunks into runs, each written as its length in bytes and its
	// [Syntax], such as "13.3k". What it does not cover is plain.
	Colors string `json:"colors,omitempty"`
	// Added and Removed count lines.
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
	// Note is the host's own word on what Hunks cannot show, or what it cannot know.
	Note locales.Text `json:"note,omitempty"`
}

// Syntax is the part that a run of text plays in code.
type Syntax byte

// The parts that have a colour, and Plain.
const (
	Plain    Syntax = '.'
	Keyword  Syntax = 'k'
	Quoted   Syntax = 's'
	Constant Syntax = 'n'
	Comment  Syntax = 'c'
	Function Syntax = 'f'
	TypeName Syntax = 't'
)

// ClassName returns the CSS class that colours it, or "" if none does.
func (s Syntax) ClassName() string {
	switch s {
	case Keyword, Quoted, Constant, Comment, Function, TypeName:
		return "hl-" + string(rune(s))
	default:
		return ""
	}
}
