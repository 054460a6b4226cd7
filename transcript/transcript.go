package transcript

import "github.com/interlock/interlock/locales"

// Kind says what an Entry is, and so which of its fields are set.
type Kind string

const (
	// Prompt is a message to the agent: Text, and Sender.
	Prompt Kind = "prompt"
	// Reply is the agent's answer: Text as Markdown, and HTML or Pieces.
	Reply Kind = "reply"
	// Thought is the agent's reasoning, with the same fields as a Reply.
	Thought Kind = "thought"
	// Output is what a command printed: Text, Status, and a Note on how it ended.
	Output Kind = "output"
	// Tool is a tool call: Title, Status, its input or output as Text, and Diffs.
	Tool Kind = "tool"
	// Request asks the user to approve something: RequestID, Title, Status, the
	// host's Note on why it asks, and exactly what would run as Text and Diffs.
	Request Kind = "request"
	// Notice is the host speaking: Note, and Text for any detail that is not
	// the host's own words. Its Status is Failed when something went wrong.
	Notice Kind = "notice"
	// Changed ends a turn, or an undo, that changed files: Changes, and a Note.
	Changed Kind = "changed"
	// Todo is the agent's plan for its work: Steps.
	Todo Kind = "todo"
)

// Status is how far an Output, Tool or Request has come.
type Status string

// A Request is Pending until it is Approved, Rejected or Stopped.
const (
	Pending  Status = "pending"
	Running  Status = "running"
	Done     Status = "done"
	Failed   Status = "failed"
	Stopped  Status = "stopped"
	Approved Status = "approved"
	Rejected Status = "rejected"
)

// Variant marks an entry that is not the plain form of its Kind.
type Variant string

const (
	// ForHost asks to reach the host:port in Text. Its approval lasts for the
	// session, and can be given for the whole project.
	ForHost Variant = "host"
	// Standing holds nothing up, so the transcript goes on below it. Once approved it
	// is Running, and then Approved or Failed.
	Standing Variant = "standing"
	// Question asks what is in Text, and is answered by filling in its Fields. It
	// permits nothing. It is Approved once answered, and Rejected if declined.
	Question Variant = "question"
	// Superseded is not shown, since a later entry stands for it.
	Superseded Variant = "superseded"
)

// Waiting says where a Request that is Pending stands in its transcript.
type Waiting struct {
	Seq       int `json:"seq"`
	RequestID int `json:"requestId"`
}

// Piece is one element of an entry's markup, and is held to the same rule as Entry.HTML.
type Piece struct {
	HTML string
	// Within puts it inside the last piece that is not: as lines of a pre's code, an
	// item of a list, or a row of a table's body.
	Within bool
}

// Entry is one item of a transcript.
type Entry struct {
	// Seq is the entry's place in its session, counted from 0.
	Seq    int    `json:"seq"`
	Kind   Kind   `json:"kind"`
	Status Status `json:"status,omitempty"`
	// Sender is "user", "mcp" or "plugin:<id>".
	Sender string `json:"sender,omitempty"`
	// RequestID is the number by which a Request is shown and answered.
	RequestID int     `json:"requestId,omitempty"`
	Variant   Variant `json:"variant,omitempty"`
	// Title and Text may be written by anyone, and are shown as text.
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	// Original has the lines of an Output or Tool in which something was overwritten or
	// replaced on its way to Text, as they were printed.
	Original string `json:"original,omitempty"`
	// HTML is shown as markup, in place of Text. It must come from a renderer
	// that lets no raw HTML, image or script link through.
	HTML string `json:"html,omitempty"`
	// Pieces are HTML in parts, for a reply that grows: only those that change are redrawn.
	// They are never read from JSON, so no stored or received entry can bring its own.
	Pieces []Piece `json:"-"`
	// Outside marks a Request to run a command outside the sandbox.
	Outside bool         `json:"outside,omitempty"`
	Note    locales.Text `json:"note,omitempty"`
	Diffs   []Diff       `json:"diffs,omitempty"`
	Changes *Changes     `json:"changes,omitempty"`
	Images  []Image      `json:"images,omitempty"`
	Steps   []Step       `json:"steps,omitempty"`
	Fields  []Field      `json:"fields,omitempty"`
	// Remedies are a Notice's next steps, and Command is the message that carries out Compact.
	Remedies []Remedy `json:"remedies,omitempty"`
	Command  string   `json:"command,omitempty"`
}

// Folds reports whether an entry can be part of a run of tool calls that is shown as one line.
func (e *Entry) Folds() bool {
	return e.Variant == Superseded || e.Kind == Thought || e.Kind == Tool && e.Status != Pending && e.Status != Running
}
