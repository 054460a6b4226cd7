package console

import (
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// changeSource is one session's conversation.ChangeSource.
type changeSource struct {
	socket  *socket
	session string
}

func (s changeSource) Files(id string, from int) (transcript.FileList, error) {
	return read(s.socket, wire.ListChanges, wire.ChangeArgs{SessionID: s.session, Changes: id, File: from})
}

func (s changeSource) Diff(id string, file int) (transcript.Diff, error) {
	return read(s.socket, wire.GetDiff, wire.ChangeArgs{SessionID: s.session, Changes: id, File: file})
}

func (s changeSource) Plan(undo transcript.Undo) (transcript.Plan, error) {
	return read(s.socket, wire.PlanUndo, wire.NewUndoArgs(s.session, undo, ""))
}

func (s changeSource) Undo(undo transcript.Undo, key string) error {
	return s.socket.do(wire.Undo.Call(wire.NewUndoArgs(s.session, undo, key)), nil)
}
