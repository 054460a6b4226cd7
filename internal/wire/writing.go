package wire

import "github.com/interlock/interlock/transcript"

// PromptArgs is for Prompt.
type PromptArgs struct {
	SessionID string `json:"sessionId" doc:"The session's id."`
	Text      string `json:"text" max:"1000000" doc:"The message. It must not start with /, ! or $."`
}

// The operations behind the message box, which are the user's alone.
const (
	PromptWithImages Operation[ImagePromptArgs, None]          = "agent/promptWithImages"
	StopAndTakeBack  Operation[SessionArgs, []Unsent]          = "agent/stopAndTakeBack"
	TakeBack         Operation[QueuedArgs, []Unsent]           = "agent/takeBack"
	GetHistory       Operation[SessionArgs, []string]          = "session/getHistory"
	FindDeleted      Operation[SessionsArgs, []string]         = "session/findDeleted"
	FindFiles        Operation[FindArgs, []string]             = "workspace/findFiles"
	AddImage         Operation[AddImageArgs, transcript.Image] = "image/add"
	DiscardImage     Operation[ImageArgs, None]                = "image/discard"
	// GetImage gives a data: URL.
	GetImage Operation[ImageArgs, string] = "image/get"
)

// ImagePromptArgs is for PromptWithImages. Images holds their ids, with spaces between.
type ImagePromptArgs struct {
	SessionID string `json:"sessionId"`
	Text      string `json:"text,omitempty" max:"1000000"`
	Images    string `json:"images" max:"4096"`
}

// Unsent is a message of the user's that was taken off the queue.
type Unsent struct {
	Text   string             `json:"text"`
	Images []transcript.Image `json:"images,omitempty"`
}

// QueuedArgs names a queued prompt.
type QueuedArgs struct {
	SessionID string `json:"sessionId"`
	Seq       int    `json:"seq"`
}

// SessionsArgs holds sessions' ids, with spaces between.
type SessionsArgs struct {
	SessionIDs string `json:"sessionIds"`
}

// FindArgs is for FindFiles, which gives paths in the session's project, best first.
// A folder's ends in a slash.
type FindArgs struct {
	SessionID string `json:"sessionId"`
	Query     string `json:"query,omitempty" max:"256"`
}

// AddImageArgs is for AddImage. Data is in base64.
type AddImageArgs struct {
	SessionID string `json:"sessionId"`
	Data      string `json:"data"`
}

// ImageArgs names one of a session's images.
type ImageArgs struct {
	SessionID string `json:"sessionId"`
	Image     string `json:"image" max:"64"`
}
