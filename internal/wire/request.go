// Package wire is what the console and the host say to each other: one JSON
// value per WebSocket text message. Both sides link it, so it stays plain data.
package wire

import (
	"bytes"
	"encoding/json"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// Path is where the host accepts the console's WebSocket.
const Path = "/ws"

// KeyParam names the sign-in secret in a URL's fragment: /#key=<secret>.
const KeyParam = "key"

// Encode is for the wire's own plain types, which cannot fail to marshal. It does
// not escape for HTML, which would make code and markup several times larger.
func Encode(value any) json.RawMessage {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return buffer.Bytes()
}

// Request is a message from the console. One field besides ID and Once is set.
// The host answers each request whose ID is not 0, and handles a connection's
// requests in order. A slow Plugin call or Audit query holds up nothing, and nor
// does a change that is in force and waits only for the disk.
type Request struct {
	ID int `json:"id,omitempty"`

	// Once is a random name for a change. The host makes the change at most once, and
	// gives every request of that name the same reply.
	Once string `json:"once,omitempty"`

	// Outcome asks only for that reply, of a change that was sent since the Mark. If
	// the change has yet to arrive, it never runs.
	Outcome *Mark `json:"outcome,omitempty"`

	Hello   *Hello       `json:"hello,omitempty"`
	SignIn  *SignIn      `json:"signIn,omitempty"`
	View    *View        `json:"view,omitempty"`
	Invoke  *Invoke      `json:"invoke,omitempty"`
	Command *Command     `json:"command,omitempty"`
	Plugin  *PluginCall  `json:"plugin,omitempty"`
	Answer  *Answer      `json:"answer,omitempty"`
	Grant   *Grant       `json:"grant,omitempty"`
	Audit   *audit.Query `json:"audit,omitempty"` // the result is an audit.Page
	// Cancel is the ID of a Plugin call whose panel has gone.
	Cancel int `json:"cancel,omitempty"`
	// SignOutOthers ends every other browser's sign-in, and the printed link.
	SignOutOthers bool `json:"signOutOthers,omitempty"`
}

// Mark is a point in the host's memory of changes.
type Mark struct {
	Run   string `json:"run"`
	Count int    `json:"count"`
}

// View is what a tab is looking at. The host sends that much and no more, so a
// tab's work does not grow with the number of sessions or entries.
type View struct {
	// Session is the open session's id. Empty asks for the newest.
	Session string `json:"session"`
	// Watching says that the user is looking at it: the page is in front.
	Watching bool `json:"watching,omitempty"`
	// ListFrom and ListCount pick a run of the list's rows.
	ListFrom  int `json:"listFrom"`
	ListCount int `json:"listCount"`
	// EntriesFrom is the first transcript entry wanted, or Tail.
	EntriesFrom int `json:"entriesFrom"`
}

const (
	// Tail follows the end of the transcript. The window starts with the last
	// TailEntries, or where it already is in that session if that reaches the
	// end. It grows with the transcript, and starts over at WindowEntries.
	Tail = -1
	// TailEntries is about a screenful.
	TailEntries = 16
	// WindowEntries is the most entries that a tab holds.
	WindowEntries = 150
	// FoldedWindowEntries takes its place as far as they are tool calls that fold.
	FoldedWindowEntries = 1000
)

// Invoke calls an operation as the user. Make one with [Operation.Call].
type Invoke struct {
	Operation string          `json:"operation"`
	Args      json.RawMessage `json:"args"`
}

// Command runs a command line of the console's own. There is one:
// "/permission <machine name>", spelled exactly and with any duration after it,
// which is session/configure.
type Command struct {
	SessionID string `json:"sessionId"`
	Line      string `json:"line"`
}

// PluginCall relays a panel's call. The console sets Plugin from the port that
// the call came in on, and does not look inside Body.
type PluginCall struct {
	Plugin string `json:"plugin"`
	// List asks for desktop.operations(); otherwise Body is the JSON text of
	// desktop.invoke's argument.
	List bool   `json:"list,omitempty"`
	Body string `json:"body,omitempty"`
	// Oversize stands in for a Body past ask.MaxRequestBytes, so that the host can
	// refuse and audit it without receiving it.
	Oversize bool `json:"oversize,omitempty"`
}

// Answer settles the consent prompt with that id.
type Answer struct {
	Prompt       int  `json:"prompt"`
	Allow        bool `json:"allow"`
	Acknowledged bool `json:"acknowledged"`
	// Revision is that of the prompt as the user saw it.
	Revision int `json:"revision,omitempty"`
}

// Grant gives or revokes one of a plugin's permissions.
type Grant struct {
	Plugin     string `json:"plugin"`
	Permission string `json:"permission"`
	Granted    bool   `json:"granted"`
}

// Reply answers the Request with the same ID.
type Reply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *Error          `json:"error,omitempty"`
}

// Error is a refusal or a failure. Code is one of control's, or one below.
type Error struct {
	Code    string       `json:"code"`
	Message locales.Text `json:"message"`
	// InEffect says that the change was made all the same.
	InEffect bool `json:"inEffect,omitempty"`
}

// The codes that the console acts on.
const (
	Outdated  = "OUTDATED"
	SignedOut = "SIGNED_OUT"
	Conflict  = "CONFLICT"
	NotFound  = "NOT_FOUND"
	// Unavailable means that the request did not reach the host, and Unknown that it
	// may have run.
	Unavailable = "UNAVAILABLE"
	Unknown     = "OUTCOME_UNKNOWN"
)

func (e *Error) Error() string { return e.Message.In(locales.English) }

// Is lets components know not to say that nothing was done.
func (e *Error) Is(target error) bool {
	return target == locales.ErrMaybeDone && (e.InEffect || e.Code == Unknown)
}

// Text lets locales.TextOf translate the error.
func (e *Error) Text() locales.Text { return e.Message }
