package wire

// PromptArgs is for Prompt.
type PromptArgs struct {
	SessionID string `json:"sessionId" doc:"The session's id."`
	Text      string `json:"text" max:"1000000" doc:"The message. It must not start with /, ! or $."`
}
