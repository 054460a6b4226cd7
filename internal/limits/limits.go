// Package limits holds the host's bounds on size and number. Each is set well
// above real use, and docs/guarantees.md lists them.
//
// The bounds on one call are the gateway's own: see package control.
package limits

import (
	"time"

	"github.com/interlock/interlock/control"
)

// Sessions and their agents.
const (
	Sessions = 20_000
	// Projects is how many folders the user can add in the console.
	Projects = 500
	// QueuedPrompts is how many may wait in one session, behind the running one.
	QueuedPrompts = 32
	// BusySessions is how many sessions' agents may work at once.
	BusySessions = 64
	// ConfinedProcesses bounds the processes and threads in one sandbox.
	ConfinedProcesses = 8192
	// HeldFiles is how many files may be held before whatever makes them is stopped.
	HeldFiles = 50
	// FileBytes and FolderEntries bound workspace/read and workspace/list.
	FileBytes     = 1 << 20
	FolderEntries = 5_000
)

// What agents ask for.
const (
	// WaitingHosts and WaitingOffers are how many such requests may wait in one session.
	WaitingHosts  = 16
	WaitingOffers = 64
	// AllowedHosts is how many a session can have, and how many more its project.
	AllowedHosts = 256
	// AuditedHosts is how many are audited with each outcome in one turn, or between two.
	AuditedHosts = 100
)

// The console's connections.
const (
	// Tabs is how many may be signed in at once, and Strangers how many more may
	// be yet to say hello. Counting them apart keeps strangers from crowding out.
	Tabs      = 128
	Strangers = 64
	// Browsers is how many stay signed in. One more signs the oldest out.
	Browsers = 256

	// Outcomes is how many of the user's changes a tab can still ask after.
	Outcomes = 4096
	// UnsavedCalls is how many of one tab's calls may wait for the disk at once.
	UnsavedCalls = 16

	HelloBytes = 4 << 10
	// MessageBytes fits the largest plugin request, at JSON's worst escaping.
	MessageBytes = 6*control.MaxRequestBytes + 4<<10
	// ListRows is the longest run of the session list that a tab can ask for.
	ListRows = 500

	HelloTimeout = 10 * time.Second
	// StallTimeout is how long a tab may leave a push unread before it is dropped.
	StallTimeout = 30 * time.Second
)

// Plugins and MCP.
const (
	Plugins       = 64
	ManifestBytes = 64 << 10
	// RunningCalls is how many of one caller's calls run at once, so a flood
	// delays the user by only that many. It leaves one free beside full prompts.
	RunningCalls = control.MaxWaitingPrompts + 1
	// PendingCalls and PendingBytes bound one panel's unanswered calls.
	PendingCalls = 1024
	PendingBytes = 8 * control.MaxRequestBytes
)

// The audit log.
const (
	// AuditFileBytes is the size at which audit.jsonl is rotated.
	AuditFileBytes = 16 << 20
	// AuditKeptAlike is how many dangerous entries outlive rotation, for each
	// combination of caller, operation and outcome.
	AuditKeptAlike = 5_000
	AuditPageRows  = 500
	// WrongSecretPeriod is the least time between two lines about wrong MCP secrets.
	WrongSecretPeriod = time.Minute
)
