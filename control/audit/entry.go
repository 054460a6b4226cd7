package audit

import (
	"crypto/rand"
	"time"

	"github.com/interlock/interlock/locales"
)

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
	// Call is the same on a Started entry and on the one that ends it.
	Call string `json:"call,omitempty"`
}

// NewCall returns a value for [Entry.Call].
func NewCall() string { return rand.Text()[:12] }

// Subject is what an entry is about, as the host knows it.
type Subject struct {
	// Session is a session's number.
	Session int `json:"session,omitempty"`
	// Project is an id that the host made. A folder's name is free text.
	Project string `json:"project,omitempty"`
	// Host is a validated host:port.
	Host string `json:"host,omitempty"`
	// Request is the number of an agent's request, and Answer is approve or reject.
	Request int    `json:"request,omitempty"`
	Answer  string `json:"answer,omitempty"`
	// Duration is what Full access is, or was, given for.
	Duration string `json:"duration,omitempty"`
	// Reason says why a call was refused, or why the host acted by itself.
	Reason string `json:"reason,omitempty"`
	// Preset is the one that a call sets, and From the one that it replaces.
	From   string `json:"from,omitempty"`
	Preset string `json:"preset,omitempty"`
	// Count is how many attempts the entry stands for, where that is not always one.
	Count int `json:"count,omitempty"`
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
	Caller    string `json:"caller,omitempty"`
	Risk      string `json:"risk,omitempty"`
	Outcome   string `json:"outcome,omitempty"`
	Session   int    `json:"session,omitempty"`
	HideReads bool   `json:"hideReads,omitempty"`
	// Joined asks for one entry for each call: its last, with the time of its first.
	// An entry is then Started only if no end has been recorded.
	Joined bool `json:"joined,omitempty"`
	// AsOf, from an earlier Page, leaves out all that has been logged since.
	AsOf   time.Time `json:"asOf,omitzero"`
	Offset int       `json:"offset"`
	Limit  int       `json:"limit"`
}

// Matches reports whether an entry passes the filters.
func (q Query) Matches(e Entry) bool {
	return (q.Caller == "" || q.Caller == e.Caller) &&
		(q.Risk == "" || q.Risk == e.Risk) && (!q.HideReads || e.Risk != "read") &&
		(q.Session == 0 || q.Session == e.Session) &&
		(q.Outcome == "" || q.Outcome == e.Outcome || q.Outcome == Refused && e.Outcome != OK && e.Outcome != Started)
}

// Page answers a Query.
type Page struct {
	Entries []Entry `json:"entries"`
	// Total counts the entries that match, on all pages.
	Total int `json:"total"`
	// Callers lists every caller in the log, for the filter.
	Callers []string `json:"callers"`
	// AsOf marks the end of the log, so that the other pages can be read as it was.
	AsOf time.Time `json:"asOf,omitzero"`
	// Operations and Projects give words for the ids in Entries, where there are any.
	Operations map[string]locales.Text `json:"operations,omitempty"`
	Projects   map[string]string       `json:"projects,omitempty"`
}
