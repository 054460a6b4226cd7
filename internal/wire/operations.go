package wire

import (
	"time"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Operation is the id of an operation that takes A and gives R. The catalog defines
// each of these under the same value, so the two sides cannot disagree on its types.
type Operation[A, R any] string

// The operations that the console calls.
const (
	AddProject       Operation[ProjectArgs, AddedProject] = "project/add"
	RemoveProject    Operation[ProjectArgs, None]         = "project/remove"
	StartSession     Operation[ProjectArgs, Summary]      = "project/startSession"
	SetDefaultPreset Operation[DefaultArgs, None]         = "settings/setDefaultPreset"
	CreateSession    Operation[CreateArgs, Summary]       = "session/create"
	RenameSession    Operation[RenameArgs, Summary]       = "session/rename"
	ConfigureSession Operation[ConfigureArgs, Summary]    = "session/configure"
	SetAgent         Operation[AgentArgs, None]           = "session/setAgent"
	DeleteSession    Operation[SessionArgs, None]         = "session/delete"
	GetTranscript    Operation[TranscriptArgs, Entries]   = "session/getTranscript"
	Prompt           Operation[PromptArgs, None]          = "agent/prompt"
	Stop             Operation[SessionArgs, None]         = "agent/stop"
	Resolve          Operation[ResolveArgs, None]         = "tool/resolvePermission"
	RejectWithNote   Operation[NoteArgs, None]            = "tool/rejectWithNote"
	ConfirmAgent     Operation[AgentArgs, None]           = "project/confirmAgent"
	AllowInProject   Operation[RequestArgs, None]         = "network/allowInProject"
	ListHosts        Operation[None, []ProjectHosts]      = "network/listHosts"
	RemoveHost       Operation[HostArgs, None]            = "network/removeHost"
	ReplaceMCPSecret Operation[None, string]              = "mcp/replaceSecret"
)

// Call returns the request that calls the operation.
func (op Operation[A, R]) Call(args A) Request {
	return Request{Invoke: &Invoke{Operation: string(op), Args: Encode(args)}}
}

// None is the arguments, or the result, of an operation that has none.
type None struct{}

// TranscriptArgs picks a run of a session's entries.
type TranscriptArgs struct {
	SessionID string `json:"sessionId" doc:"The session's id."`
	From      int    `json:"from,omitempty" doc:"The first entry wanted, counted from 0."`
	Count     int    `json:"count,omitempty" max:"50" doc:"How many entries at most. The default is 20."`
}

// Entries is that run.
type Entries struct {
	Entries []transcript.Entry `json:"entries"`
}

// ProjectArgs names a project's folder.
type ProjectArgs struct {
	Path string `json:"path" max:"4096"`
}

// AddedProject has the path that the host knows a typed one by.
type AddedProject struct {
	Path string `json:"path"`
}

// DefaultArgs is for SetDefaultPreset.
type DefaultArgs struct {
	Preset   preset.Name `json:"preset" enum:"read-only,workspace-write,danger-full-access" doc:"The preset of sessions created from now on."`
	Revision int         `json:"revision,omitempty" doc:"The defaultRevision that this change is based on. A stale one is refused with CONFLICT."`
}

// SessionArgs names a session.
type SessionArgs struct {
	SessionID string `json:"sessionId" doc:"The session's id."`
}

// CreateArgs is for CreateSession.
type CreateArgs struct {
	Title string `json:"title,omitempty" max:"8192" doc:"The session's title."`
}

// RenameArgs is for RenameSession.
type RenameArgs struct {
	SessionID string `json:"sessionId" doc:"The session's id."`
	Title     string `json:"title" max:"8192" doc:"The new title."`
}

// ConfigureArgs is for ConfigureSession.
type ConfigureArgs struct {
	SessionID string      `json:"sessionId" doc:"The session's id."`
	Preset    preset.Name `json:"preset" enum:"read-only,workspace-write,danger-full-access" doc:"The new preset."`
	Duration  string      `json:"duration,omitempty" max:"64" doc:"How long Full access lasts from now: a time such as 90s, 15m or 1h30m, up to 24h, or turn. Without one it lasts until changed."`
}

// AgentArgs is for SetAgent and ConfirmAgent. Agent is an [Agent]'s ID.
type AgentArgs struct {
	SessionID string `json:"sessionId"`
	Agent     string `json:"agent"`
}

// Decision is an answer to an agent's request.
type Decision string

// The decisions.
const (
	Approve Decision = "approve"
	Reject  Decision = "reject"
)

// ResolveArgs is for Resolve.
type ResolveArgs struct {
	RequestID int      `json:"requestId" doc:"One of the requestIds that agent/getStatus gives."`
	Decision  Decision `json:"decision" enum:"approve,reject" doc:"The answer. Approving a host lasts for the session. Only the user can approve a change of preset."`
	SessionID string   `json:"sessionId,omitempty" doc:"If given, the request must belong to this session."`
}

// RequestArgs names a request that waits in a session.
type RequestArgs struct {
	RequestID int    `json:"requestId"`
	SessionID string `json:"sessionId"`
}

// NoteArgs is for RejectWithNote.
type NoteArgs struct {
	RequestID int    `json:"requestId"`
	SessionID string `json:"sessionId"`
	Note      string `json:"note" max:"1000000"`
}

// ProjectHosts is the hosts that are allowed in a project, or in one of its sessions.
type ProjectHosts struct {
	Path  string        `json:"path"`
	Hosts []AllowedHost `json:"hosts"`
}

// AllowedHost is a destination that needs no answer.
type AllowedHost struct {
	// Address is host:port.
	Address string `json:"address"`
	// Local says that it may be on this computer or its network.
	Local bool `json:"local,omitempty"`
	// Session is the number of the one that it is allowed in, or 0 for all.
	Session int `json:"session,omitempty"`
}

// HostArgs names an [AllowedHost] of the project at Path.
type HostArgs struct {
	Path    string `json:"path"`
	Address string `json:"address"`
	Session int    `json:"session,omitempty"`
}

// Summary is a session as session/list gives it.
type Summary struct {
	ID     string      `json:"id"`
	Title  string      `json:"title"`
	Preset preset.Name `json:"preset"`
	// AutoTitle says that Title is the agent's, or the first message.
	AutoTitle bool `json:"autoTitle,omitempty"`
	// These are set while its Full access is timed. One turn's has no EndsAt.
	Duration  preset.Duration `json:"duration,omitempty"`
	EndsAt    time.Time       `json:"endsAt,omitzero"`
	ReturnsTo preset.Name     `json:"returnsTo,omitempty"`
}
