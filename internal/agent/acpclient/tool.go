//go:build !js

package acpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

const (
	maxTitle = 300
	// maxDiffs bounds the diffs of one tool call's entry, in bytes.
	maxDiffs = 32 << 10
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
	text              string
	// printed gathers a command's output, which Codex sends in pieces.
	printed *clip.Buffer
	paths   []string
	diffs   []transcript.Diff
	// asked marks a call that permission was requested for.
	asked bool
	// described closes when it first has an input.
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

func (t *tool) apply(u acp.ToolCallUpdate) {
	patch(&t.title, u.Title)
	patch(&t.kind, u.Kind)
	// OpenCode's request for an MCP tool has an empty input, beside an update with the real one.
	if input, ok := u.RawInput.Value(); ok && len(input) > 0 && string(input) != "{}" {
		if t.input == nil {
			close(t.described)
		}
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
	if locations, ok := u.Locations.Value(); ok {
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
	var diffs []transcript.Diff
	for _, item := range content {
		if item.Diff != nil {
			diffs = append(diffs, diffOf(item.Diff))
		} else if item.Content != nil {
			texts = append(texts, textOf(item.Content.Content))
		}
	}
	t.text = strings.Join(texts, "\n")
	// An edit that ends with a line of text is still best shown as its diff.
	if diffs != nil || t.status != transcript.Done {
		t.diffs = diffs
	}
}

func (t *tool) finished() bool { return t.status == transcript.Done || t.status == transcript.Failed }

func diffOf(diff *acp.ToolCallContentDiff) transcript.Diff {
	var old string
	if diff.OldText != nil {
		old = *diff.OldText
	}
	// It fails only on edits that overlap, which Lines does not make.
	unified, _ := udiff.ToUnified("a", "b", old, udiff.Lines(old, diff.NewText), udiff.DefaultContextLines)
	return transcript.Diff{Path: diff.Path, Hunks: strings.TrimPrefix(unified, "--- a\n+++ b\n")}
}

// entry is a bounded summary: what came out, or until then what went in.
func (t *tool) entry() transcript.Entry {
	entry := transcript.Entry{Seq: max(t.seq, 0), Kind: transcript.Tool, Status: t.status, Title: clip.Line(t.title, maxTitle)}
	text := t.text
	if text == "" && t.diffs == nil {
		if text = fields(t.output, false); text == "" {
			text = fields(t.input, false)
		}
	}
	entry.Text = clip.String(unfence(text))
	if t.printed != nil {
		entry.Text = t.printed.String()
	}
	room := maxDiffs
	for _, diff := range t.diffs {
		diff.Path = clip.Line(diff.Path, maxTitle)
		if room -= len(diff.Path) + len(diff.Hunks); room < 0 {
			entry.Note = messages.Text("tool.shortened")
			kept := diff.Hunks[:max(0, len(diff.Hunks)+room)]
			diff.Hunks = strings.Clone(kept[:strings.LastIndexByte(kept, '\n')+1])
		}
		if entry.Diffs = append(entry.Diffs, diff); room < 0 {
			break
		}
	}
	return entry
}

// unfence takes output out of the code block in which some agents wrap it.
func unfence(text string) string {
	first, rest, _ := strings.Cut(text, "\n")
	if match := fenceLine.FindStringSubmatch(first); match != nil {
		if inside, closed := strings.CutSuffix(strings.TrimRight(rest, "\n"), "\n"+match[1]); closed {
			return inside
		}
	}
	return text
}

// exactly returns all that the agent has said about what the call would do, apart
// from its diffs, with no character changed or dropped.
func (t *tool) exactly() string {
	var parts []string
	add := func(part string) {
		repeats := func(earlier string) bool { return strings.Contains(earlier, part) }
		if part != "" && !slices.ContainsFunc(parts, repeats) {
			parts = append(parts, part)
		}
	}
	add(fields(t.input, t.diffs != nil))
	// Gemini sends no input: its title is the command.
	if len(parts) == 0 && t.diffs == nil || t.title != clip.Line(t.title, maxTitle) {
		add(t.title)
	}
	add(t.text)
	if t.diffs == nil {
		add(strings.Join(t.paths, "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// inDiff lists the inputs of an edit that its diff shows better.
var inDiff = []string{"file_path", "filepath", "content", "old_string", "new_string", "diff"}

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
