package wire

import (
	"time"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Heartbeat is the longest that the host goes without a Push, if only an empty one.
const Heartbeat = 3 * time.Second

// Push is a message from the host. A part that has not changed since the last
// push is left out. What a request changed arrives no later than its Reply.
type Push struct {
	Host       *Host       `json:"host,omitempty"`
	State      *State      `json:"state,omitempty"`
	List       *List       `json:"list,omitempty"`
	Transcript *Transcript `json:"transcript,omitempty"`
	Replies    []Reply     `json:"replies,omitempty"`
	// TimeLeft comes with each State whose session's Full access has a deadline. The
	// tab counts down from it, so its clock need not agree with the host's.
	TimeLeft time.Duration `json:"timeLeft,omitempty"`
	// ConsentLeft does the same for a State's Consent.
	ConsentLeft time.Duration `json:"consentLeft,omitempty"`
}

// Host is what stays the same for a run of the host.
type Host struct {
	Version string      `json:"version"`
	Presets preset.List `json:"presets"`
	// Workspace is where a new session starts, unless the user picks a project.
	Workspace string `json:"workspace"`
	// BrokenPlugins says what is wrong with each plugin that did not load, or not as written.
	BrokenPlugins []locales.Text `json:"brokenPlugins,omitempty"`
	// OwnMCPSecret says that MCP is on, with a secret that ReplaceMCPSecret can replace.
	OwnMCPSecret bool `json:"ownMcpSecret,omitempty"`
}

// Agent is one kind of agent.
type Agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Shell marks the built-in agent, whose messages are command lines.
	Shell bool `json:"shell,omitempty"`
}

// AgentChoice is an agent that an empty session can take.
type AgentChoice struct {
	Agent
	// Line is its command line, where that says more than its name.
	Line string `json:"line,omitempty"`
}

// State is what changes, apart from the session list and the transcript.
type State struct {
	// For echoes View.Session. Session is nil when no session answers to it.
	For     string   `json:"for"`
	Session *Session `json:"session,omitempty"`
	// Commands are the open session's agent's own slash commands. The console
	// sends one as an agent/prompt.
	Commands []AgentCommand `json:"commands,omitempty"`
	// Prepared says that it has said what it offers.
	Prepared bool `json:"prepared,omitempty"`
	// TakesImages says that it has said so.
	TakesImages bool                `json:"takesImages,omitempty"`
	Options     []transcript.Option `json:"options,omitempty"`
	Usage       transcript.Usage    `json:"usage,omitzero"`
	// Waiting are its requests that have yet to be answered, oldest first.
	Waiting []transcript.Waiting `json:"waiting,omitempty"`
	// Missing says why the open session can run nothing: its folder or agent is gone.
	Missing locales.Text `json:"missing,omitempty"`
	// Caveat says why its preset cannot be enforced as usual, and what to do.
	Caveat locales.Text `json:"caveat,omitempty"`
	// Enforcement is what holds its agent to its preset.
	Enforcement Enforcement `json:"enforcement,omitempty"`
	// Unconfirmed says that it takes no prompt until ConfirmAgent has been called.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Agents are those that it can take, while it is empty.
	Agents []AgentChoice `json:"agents,omitempty"`

	// Needs are of all sessions, the most pressing first.
	Needs []Need `json:"needs,omitempty"`

	Default preset.Name `json:"default"`
	// DefaultRevision starts at 1 and rises with each change of Default.
	DefaultRevision int `json:"defaultRevision"`
	// HostsRevision changes whenever the result of ListHosts may have.
	HostsRevision int `json:"hostsRevision,omitempty"`

	Plugins []Plugin `json:"plugins,omitempty"`
	// Consent is the one prompt that waits for an answer, in every tab.
	Consent *Consent `json:"consent,omitempty"`
	// Lapsed is the last one that ended with no answer.
	Lapsed *Lapsed `json:"lapsed,omitempty"`
}

// Enforcement is what holds an agent to a session's preset.
type Enforcement string

// The kernel, the user's answer to each command, the agent itself, or nothing.
const (
	Sandboxed  Enforcement = "sandboxed"
	Asking     Enforcement = "asking"
	OwnModes   Enforcement = "ownModes"
	Unconfined Enforcement = "unconfined"
	// Outside is while a command that the user approved runs unconfined.
	Outside Enforcement = "outside"
)

// Session is one session, as the console shows it.
type Session struct {
	ID string `json:"id"`
	// Number is how consent prompts name the session. It is never reused.
	Number int `json:"number"`
	// Title is empty until the first message, unless someone gives one.
	Title  string      `json:"title,omitempty"`
	Preset preset.Name `json:"preset"`
	// Duration is what its Full access was given for.
	Duration preset.Duration `json:"duration,omitempty"`
	// Revision rises with each change of Preset or Duration, so that a tab notices
	// a change and its undoing even when one push covers both.
	Revision int      `json:"revision"`
	Activity Activity `json:"activity,omitempty"`
	// Asks says that a request waits, if only one that holds nothing up. Unseen says
	// that its last turn ended with nobody looking.
	Asks      bool   `json:"asks,omitempty"`
	Unseen    bool   `json:"unseen,omitempty"`
	Workspace string `json:"workspace"`
	Agent     Agent  `json:"agent"`
}

// Activity is what a session's agent is doing. It is empty while idle.
type Activity string

// A session is Waiting while a request needs the user's answer.
const (
	Working Activity = "working"
	Waiting Activity = "waiting"
)

// AgentCommand is a slash command that an agent offers. Name has no slash.
type AgentCommand struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

// Plugin is a plugin that loaded.
type Plugin struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Origin is the panel's own origin, and Panel its page's full URL.
	Origin string `json:"origin"`
	Panel  string `json:"panel"`
	// Probe and Carrier are the host's own pages that are loaded before the panel.
	Probe   string `json:"probe"`
	Carrier string `json:"carrier,omitempty"`
	// Permissions holds each permission that it declares, and whether it is granted.
	Permissions map[string]bool `json:"permissions"`
	Files       ask.Files       `json:"files,omitempty"`
}

// Consent is a prompt with the id by which it is answered. Ids are not reused,
// even by a later run of the host.
type Consent struct {
	ID     int        `json:"id"`
	Prompt ask.Prompt `json:"prompt"`
	// Expires stays on the host. A tab gets Push.ConsentLeft.
	Expires time.Time `json:"-"`
}

// Lapsed says what became of the Consent with that ID. IDs only rise.
type Lapsed struct {
	ID     int          `json:"id"`
	Notice locales.Text `json:"notice"`
}

// List is the run of rows that the View asked for. Each project has a row, and
// then one for each of its sessions.
type List struct {
	// From counts the rows before the run, and Rows all of them. A run that starts
	// within a project has that project's row in place of the one before it.
	From     int       `json:"from"`
	Rows     int       `json:"rows"`
	Projects []Project `json:"projects"`
	// Open is the row of the open session, in or out of the run, or 0.
	Open int `json:"open,omitempty"`
}

// Project is a folder, with those of its sessions that are in a List.
type Project struct {
	Path string `json:"path"`
	// Name is as much of the end of Path as tells it from the others.
	Name string `json:"name"`
	// Removable says that it has no sessions, and is not Host.Workspace.
	Removable bool `json:"removable,omitempty"`
	// Sessions are newest first, starting at the From-th of Total.
	From     int       `json:"from"`
	Total    int       `json:"total"`
	Sessions []Session `json:"sessions"`
}

// Transcript moves a tab's window to entries From up to, but not including, To.
// Entries holds only those that the tab lacks or has an older version of. A tab
// keeps nothing outside the window, or from another session or connection.
type Transcript struct {
	Session string             `json:"session"`
	From    int                `json:"from"`
	To      int                `json:"to"`
	Total   int                `json:"total"`
	Entries []transcript.Entry `json:"entries,omitempty"`
	// Prose is in the order of Entries.
	Prose []Prose `json:"prose,omitempty"`
}
