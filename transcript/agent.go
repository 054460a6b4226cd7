package transcript

// Usage is what a session has used, as its agent reports it.
type Usage struct {
	// Used and Size count the tokens in the context window. Size is 0 if it is not known.
	Used int `json:"used"`
	Size int `json:"size,omitempty"`
	// Cost is for the session so far. Currency is an ISO 4217 code, or empty with no cost.
	Cost     float64 `json:"cost,omitempty"`
	Currency string  `json:"currency,omitempty"`
}

// OptionKind says what an Option sets. A mode is never one: that follows the preset.
type OptionKind string

// The kinds of option.
const (
	Model  OptionKind = "model"
	Effort OptionKind = "effort"
)

// Option is a setting that an agent lets the user pick.
type Option struct {
	Kind    OptionKind `json:"kind"`
	Value   string     `json:"value"`
	Choices []Choice   `json:"choices"`
	// Next is a value that the user has picked, and the agent has yet to take.
	Next string `json:"next,omitempty"`
}

// Step is one item of a [Todo]. Its Status is Pending, Running or Done.
type Step struct {
	Text   string `json:"text"`
	Status Status `json:"status"`
}

// Remedy is a next step that a Notice offers.
type Remedy string

const (
	// Compact has the agent shorten its context. The notice's Command does that.
	Compact Remedy = "compact"
	// StartOver opens a new session in the same project.
	StartOver Remedy = "startOver"
)
