package wire

import "github.com/interlock/interlock/transcript"

// The operations on a turn's changes.
const (
	ListChanges Operation[ChangeArgs, transcript.FileList] = "changes/list"
	GetDiff     Operation[ChangeArgs, transcript.Diff]     = "changes/getDiff"
	PlanUndo    Operation[UndoArgs, transcript.Plan]       = "changes/planUndo"
	Undo        Operation[UndoArgs, None]                  = "changes/undo"
)

// ChangeArgs names a place in the list of a session's [transcript.Changes].
type ChangeArgs struct {
	SessionID string `json:"sessionId"`
	Changes   string `json:"changes"`
	File      int    `json:"file"`
}

// UndoArgs is a [transcript.Undo], and for Undo the key of its plan.
type UndoArgs struct {
	SessionID string `json:"sessionId"`
	Changes   string `json:"changes"`
	// File counts from 1 here, and 0 is all of them.
	File     int    `json:"file,omitempty"`
	Doubtful bool   `json:"doubtful,omitempty"`
	Key      string `json:"key,omitempty"`
}

// NewUndoArgs is the inverse of [UndoArgs.Undo].
func NewUndoArgs(session string, undo transcript.Undo, key string) UndoArgs {
	return UndoArgs{SessionID: session, Changes: undo.Changes, File: undo.File - transcript.AllFiles, Doubtful: undo.Doubtful, Key: key}
}

// Undo says what the arguments would undo.
func (a UndoArgs) Undo() transcript.Undo {
	return transcript.Undo{Changes: a.Changes, File: a.File + transcript.AllFiles, Doubtful: a.Doubtful}
}
