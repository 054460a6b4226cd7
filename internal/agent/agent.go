//go:build !js

// Package agent is the line between the host and whatever answers a session's
// prompts: the built-in shell, or a coding agent that speaks ACP.
package agent

import (
	"context"

	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Provider is one kind of agent, for any number of sessions and workspaces.
type Provider interface {
	// Info never waits.
	Info() Info
	// Enforcement says what holds the agent to a preset below Full access.
	Enforcement() Enforcement
	// Caveat says why the presets cannot be enforced as usual, and what to do.
	Caveat() locales.Text
	// Check says why the agent cannot work there as things stand, if so.
	Check(*workspace.Workspace) error
	// Open is cheap: no process starts until the first prompt.
	Open(Session, *workspace.Workspace) Agent
}

// Info names an agent.
type Info struct {
	Name string
	// Shell marks the built-in agent, whose messages are command lines.
	Shell bool
}

// Enforcement is what holds an agent to its preset.
type Enforcement int

// Only the first is for a system that can confine.
const (
	// Sandboxed is the kernel's.
	Sandboxed Enforcement = iota
	// Asking is the user's: each command waits for an answer.
	Asking
	// OwnModes is the agent's own. The host sends it no prompt below Full access
	// until the user has confirmed that, once for each project.
	OwnModes
	// Unenforced is nobody's, so the agent takes prompts only in Full access.
	Unenforced
)

// Command is a slash command that an agent offers. Name has no slash.
type Command struct {
	Name, Description string
}

// Attachment goes with a prompt. It is an image, or else a file of the project.
type Attachment struct {
	// Path is the file's, absolute. The prompt's text names it too, after an @.
	Path string
	// Type is the image's media type.
	Type string
	Data []byte
}

// Agent answers one session's prompts.
type Agent interface {
	// Prompt runs one turn, and returns when it is over. The host calls it for
	// one prompt at a time, and ends ctx to stop the turn. It shows an error in
	// the transcript, translated by locales.TextOf.
	Prompt(ctx context.Context, text string, attached ...Attachment) error
	// Prepare has the agent say what it offers before any prompt, and take what the
	// user has chosen. It writes nothing to the project or the transcript. The host
	// may call it at any time, even during a Prompt.
	Prepare(ctx context.Context) error
	// Forget deletes the agent's own copy of the conversation, where it can. The host
	// calls it after Close, or on an Agent that has only been opened.
	Forget(ctx context.Context) error
	// PresetChanged says that Session.Preset has a new value. When it returns,
	// whatever was running with more access than that has been told to stop. The
	// host calls it with no lock held, and it does not wait on the agent.
	PresetChanged()
	// Close ends the agent's processes, and waits for them.
	Close()
}

// Session is the host's side of a session. It is safe for concurrent use.
type Session interface {
	// Preset is the truth about what the agent may do, as of now.
	Preset() preset.Name
	// Append adds an entry and returns its Seq. Update replaces the entry with
	// that Seq. Both are cheap enough to call for each streamed chunk: the host
	// batches what it stores and pushes, and renders Markdown when it does.
	Append(transcript.Entry) int
	Update(transcript.Entry)
	// Checkpoint must be called before a turn can write the project, and AskOutside
	// calls it too. If it reports false, the turn must not go on.
	Checkpoint(ctx context.Context) (proceed bool)
	// Ask shows a transcript.Request and waits for the user. It reports false
	// when the user rejects it, when ctx ends, or when the preset changes.
	Ask(ctx context.Context, request transcript.Entry) (approved bool)
	// AskToWrite is Ask for an edit under Read Only. Approving it raises the session
	// to Workspace Write, which has happened by the time that it reports true.
	AskToWrite(ctx context.Context, request transcript.Entry) (raised bool)
	// AskOutside is Ask for a command that would run unconfined. It audits a refusal,
	// and reports true only once the start is audited. Call ended when that is over.
	AskOutside(ctx context.Context, request transcript.Entry) (ended func(), approved bool)
	// Offer shows a request that holds nothing up, and outlasts the turn and any
	// change of preset. If the user approves, carryOut is called, and its error shown.
	Offer(request transcript.Entry, carryOut func() error)
	// Policy asks the user about each new host, and audits hosts and refusals.
	proxy.Policy
	// ID returns the session's id.
	ID() string
	// SetCommands replaces the agent's slash commands.
	SetCommands([]Command)
	// SetTakesImages says whether a prompt can have one attached.
	SetTakesImages(bool)
	// SetTitle offers a title, which never replaces the user's.
	SetTitle(string)
	SetUsage(transcript.Usage)
	// SetOptions replaces the agent's options, each with the value that it has now.
	SetOptions([]transcript.Option)
	// Chosen returns the values that the user has picked, to be set before each prompt.
	Chosen() map[transcript.OptionKind]string
	// Question shows a form of Text and Fields, and waits. The status is Approved with
	// answers that fit the fields, Rejected if the user declines, and otherwise Stopped.
	Question(ctx context.Context, form transcript.Entry) (transcript.Answers, transcript.Status)
	// Resume returns the token last given to SetResume, which outlives the host.
	Resume() string
	SetResume(token string) error
}
