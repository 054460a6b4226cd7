package transcript

// Found is the result of a search.
type Found struct {
	Hits []Hit `json:"hits"`
	// More says that others matched too.
	More bool `json:"more,omitempty"`
}

// InTitle is the Seq of a Hit in a session's title.
const InTitle = -1

// Hit is an entry that has every word that was searched for.
type Hit struct {
	SessionID string `json:"sessionId"`
	Number    int    `json:"number"`
	Title     string `json:"title,omitempty"`
	Seq       int    `json:"seq"`
	// Match is the first word as it stands in the entry, between Before and After.
	Before string `json:"before,omitempty"`
	Match  string `json:"match"`
	After  string `json:"after,omitempty"`
}
