//go:build !js

package acpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

// tool is a tool call, as its updates have described it so far.
type tool struct {
	// seq is its entry, or -1 until it has one.
	seq int
	id  acp.ToolCallId
	// meta is that of its updates, and requestMeta that of its request for permission.
	meta, requestMeta acp.Meta
	title             string
	kind              acp.ToolKind
	status            transcript.Status
	input, output     json.RawMessage
	// arguments is the input in its updates. A request may give another in its place.
	arguments json.RawMessage
	text      string
	// printed gathers a command's output, which Codex sends in pieces.
	printed *clip.Buffer
	paths   []string
	diffs   []*acp.ToolCallContentDiff
	row     row
	// asked marks a call that permission was requested for.
	asked bool
	// withheld marks a call whose row waits for a card's answer.
	withheld bool
	// replaced marks a call that a question or a plan stands for.
	replaced bool
	// described closes when it first has arguments.
	described chan struct{}
}

var statuses = map[acp.ToolCallStatus]transcript.Status{
	acp.ToolCallStatusPending: transcript.Pending, acp.ToolCallStatusInProgress: transcript.Running,
	acp.ToolCallStatusCompleted: transcript.Done, acp.ToolCallStatusFailed: transcript.Failed,
}

func patch[T any](field *T, p acp.Patch[T]) {
	if value, ok := p.Value(); ok {
		*field = value
	}
}

func isSet[T any](p acp.Patch[T]) bool {
	_, ok := p.Value()
	return ok
}

// inputIn ignores an empty input. OpenCode's request may have one, beside an update
// with the real one.
func inputIn(u acp.ToolCallUpdate) (json.RawMessage, bool) {
	input, ok := u.RawInput.Value()
	return input, ok && len(input) > 0 && string(input) != "{}"
}

// redescribes reports whether an update says more than how the call is going.
func redescribes(u acp.ToolCallUpdate) bool {
	content, _ := u.Content.Value()
	return isSet(u.Title) || isSet(u.Kind) || isSet(u.RawInput) || isSet(u.Locations) ||
		slices.ContainsFunc(content, func(item acp.ToolCallContent) bool { return item.Diff != nil })
}

func (t *tool) apply(u acp.ToolCallUpdate) {
	patch(&t.title, u.Title)
	patch(&t.kind, u.Kind)
	if input, ok := inputIn(u); ok {
		t.input = input
	}
	patch(&t.output, u.RawOutput)
	status, _ := u.Status.Value()
	t.status = cmp.Or(statuses[status], t.status)
	meta, _ := u.Meta.Value()
	maps.Copy(t.meta, meta)
	var delta struct{ Data string }
	if meta.Get("terminal_output_delta", &delta) == nil {
		t.printed = cmp.Or(t.printed, new(clip.Buffer))
		_, _ = t.printed.Write([]byte(delta.Data))
	}
	if locations, _ := u.Locations.Value(); len(locations) > 0 {
		t.paths = nil
		for _, location := range locations {
			t.paths = append(t.paths, location.Path)
		}
	}
	content, ok := u.Content.Value()
	if !ok {
		return
	}
	var texts []string
	var diffs []*acp.ToolCallContentDiff
	for _, item := range content {
		if item.Diff != nil {
			diffs = append(diffs, item.Diff)
		} else if item.Content != nil {
			texts = append(texts, textOf(item.Content.Content))
		}
	}
	t.text = strings.Join(texts, "\n")
	// An edit that ends with a line of text is still best shown as its diff.
	if diffs != nil || !t.finished() {
		t.diffs = diffs
	}
}

// usesFiles reports whether the call's locations are files that it reads or edits.
func (t *tool) usesFiles() bool {
	return edits(t.kind) || t.kind == acp.ToolKindRead || t.kind == acp.ToolKindSearch
}

func (t *tool) finished() bool { return t.status == transcript.Done || t.status == transcript.Failed }

// exactly returns all that the agent has said about what the call would do, apart
// from its changes, with no character changed or dropped.
func (t *tool) exactly(changes []change) string {
	var parts []string
	add := func(part string) {
		repeats := func(earlier string) bool { return strings.Contains(earlier, part) }
		if part != "" && !slices.ContainsFunc(parts, repeats) {
			parts = append(parts, part)
		}
	}
	add(fields(t.input, anyDescribed(changes)))
	// Gemini sends no input: its title is the command.
	if len(parts) == 0 && !anyDescribed(changes) && !slices.Contains(t.paths, t.title) || t.title != clip.Line(t.title, maxTitle) {
		add(t.title)
	}
	add(t.text)
	if !t.usesFiles() {
		add(strings.Join(t.paths, "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// inDiff lists the inputs of an edit that its diff shows better.
var inDiff = []string{"file_path", "filepath", "filePath", "content", "old_string", "new_string", "oldString", "newString", "diff", "files", "patchText"}

// fields writes JSON for people: an object's command as it would be typed, then a
// line for each other member.
func fields(raw json.RawMessage, hasDiff bool) string {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return valueOf(raw)
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if name != "command" && (!hasDiff || !slices.Contains(inDiff, name)) {
			lines = append(lines, name+": "+valueOf(members[name]))
		}
	}
	return strings.Trim(valueOf(members["command"])+"\n\n"+strings.Join(lines, "\n"), "\n")
}

func valueOf(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, raw) // nothing, for a member that is absent
	return compact.String()
}
