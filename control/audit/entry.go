package audit

import "time"

// Entry is one line of the audit log. It holds no secret and no free text.
type Entry struct {
	Time time.Time `json:"time"`
	// Caller is "user", "mcp", "plugin:<id>", "agent" or "host".
	Caller    string `json:"caller"`
	Operation string `json:"operation"`
	// Risk is "read", "write" or "dangerous", or empty for a call that named no
	// known operation.
	Risk string `json:"risk"`
	// Outcome is Started, OK or an error code.
	Outcome string `json:"outcome"`
	Subject
}

// Subject is what an entry is about, as the host knows it.
type Subject struct {
	// Session is a session's number.
	Session int `json:"session,omitempty"`
	// Host is a validated host:port.
	Host string `json:"host,omitempty"`
	// Answer is that to an agent's request: approve or reject.
	Answer string `json:"answer,omitempty"`
	// Duration is that of Full access which ends, and Reason why the host ended it.
	Duration string `json:"duration,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Preset is the one that a call sets, by its machine name.
	Preset string `json:"preset,omitempty"`
}

// The outcomes that are not error codes.
const (
	Started = "STARTED"
	OK      = "OK"
)

// Refused stands, in a Query, for every outcome that is an error code.
const Refused = "refused"

// Query picks a page of entries, newest first. An empty filter matches all.
type Query struct {
	Caller  string `json:"caller,omitempty"`
	Risk    string `json:"risk,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	Offset  int    `json:"offset"`
	Limit   int    `json:"limit"`
}

// Page answers a Query.
type Page struct {
	Entries []Entry `json:"entries"`
	// Total counts the entries that match, on all pages.
	Total int `json:"total"`
	// Callers lists every caller in the log, for the filter.
	Callers []string `json:"callers"`
}
