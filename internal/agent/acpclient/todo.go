//go:build !js

package acpclient

import (
	"encoding/json"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

// maxSteps bounds a to-do list.
const maxSteps = 200

// todo is an item of a list, as ACP and agents' own tools both write it.
type todo struct{ Content, Status string }

func todosOf(entries []acp.PlanEntry) (todos []todo) {
	for _, entry := range entries {
		todos = append(todos, todo{entry.Content, string(entry.Status)})
	}
	return todos
}

// todosIn reads the input of a call that stands for an update of the list.
func todosIn(input json.RawMessage) []todo {
	var call struct{ Todos []todo }
	_ = json.Unmarshal(input, &call) // anything else is an empty list
	return call.Todos
}

// showTodos keeps this turn's list at the end of the transcript, where the user is reading.
func (f *feed) showTodos(todos []todo) {
	list := transcript.Entry{Kind: transcript.Todo}
	for _, item := range todos {
		step := transcript.Step{Text: clip.Line(item.Content, maxTitle), Status: transcript.Pending}
		switch item.Status {
		case "in_progress":
			step.Status = transcript.Running
		case "completed":
			step.Status = transcript.Done
		}
		if len(list.Steps) == maxSteps {
			list.Note = messages.Text("todo.shortened")
			break
		}
		if step.Text != "" && item.Status != "cancelled" {
			list.Steps = append(list.Steps, step)
		}
	}
	old := f.todos
	if slices.Equal(list.Steps, old.Steps) {
		return
	}
	switch {
	case old.Steps != nil && list.Steps != nil && !f.session.grown:
		list.Seq = old.Seq
		f.session.Update(list)
	case old.Steps != nil:
		f.session.Update(transcript.Entry{Seq: old.Seq, Kind: transcript.Todo, Variant: transcript.Superseded})
		fallthrough
	default:
		if list.Steps != nil {
			f.prose.end()
			list.Seq = f.session.Append(list)
		}
	}
	f.todos, f.session.grown = list, false
}
