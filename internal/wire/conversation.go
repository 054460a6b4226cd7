package wire

import "github.com/interlock/interlock/transcript"

// The operations on a conversation, which are the user's alone.
const (
	Prepare   Operation[SessionArgs, None] = "agent/prepare"
	SetOption Operation[OptionArgs, None]  = "agent/setOption"
	FillIn    Operation[FillInArgs, None]  = "agent/answer"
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
