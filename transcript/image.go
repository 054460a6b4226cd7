package transcript

// Image is a picture that was sent with a Prompt.
type Image struct {
	// ID names it to whoever can show it.
	ID   string `json:"id"`
	Type string `json:"type"`
}
