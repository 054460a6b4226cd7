package wire

import "github.com/interlock/interlock/transcript"

// The operations on a conversation, which are the user's alone.
const (
	Prepare   Operation[SessionArgs, None]            = "agent/prepare"
	SetOption Operation[OptionArgs, None]             = "agent/setOption"
	FillIn    Operation[FillInArgs, None]             = "agent/answer"
	Search    Operation[SearchArgs, transcript.Found] = "session/search"
	Export    Operation[ExportArgs, Exported]         = "session/export"
)

// OptionArgs is for SetOption.
type OptionArgs struct {
	SessionID string                `json:"sessionId"`
	Kind      transcript.OptionKind `json:"kind" enum:"model,effort"`
	Value     string                `json:"value,omitempty" max:"4096"`
}

// FillInArgs answers a question. Answers is the JSON of a [transcript.Answers].
type FillInArgs struct {
	SessionID string `json:"sessionId"`
	RequestID int    `json:"requestId"`
	Answers   string `json:"answers" max:"1000000"`
}

// SearchArgs is for Search. The hits in SessionID come first.
type SearchArgs struct {
	Words     string `json:"words,omitempty" max:"200"`
	SessionID string `json:"sessionId,omitempty"`
}

// ExportArgs asks for the part of a session's Markdown that starts at an entry.
type ExportArgs struct {
	SessionID string `json:"sessionId"`
	From      int    `json:"from,omitempty"`
	Lang      string `json:"lang,omitempty" max:"64"`
}

// Exported is that part. Next is the From of the one after it, or 0.
type Exported struct {
	Markdown string `json:"markdown"`
	Next     int    `json:"next,omitempty"`
}

// Need is a session that waits for an answer, or whose turn ended unseen.
type Need struct {
	Session string `json:"session"`
	Number  int    `json:"number"`
	Waiting bool   `json:"waiting,omitempty"`
	// Event tells it from the session's earlier needs.
	Event int `json:"event"`
	// Watched says that the user was looking when it arose.
	Watched bool `json:"watched,omitempty"`
}
