//go:build !js

package acpclient

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// keptTools is how many tool calls are remembered before finished ones are let go.
const keptTools = 256

// feed writes an agent's updates to the transcript.
type feed struct {
	session agent.Session

	mu    sync.Mutex
	prose prose
	tools map[acp.ToolCallId]*tool
	// plan is this turn's plan, which each update replaces.
	plan *transcript.Entry
}

func newFeed(session agent.Session) *feed {
	return &feed{session: session, prose: prose{session: session}, tools: map[acp.ToolCallId]*tool{}}
}

func (f *feed) update(u acp.SessionUpdate) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case u.AgentMessageChunk != nil:
		f.prose.write(transcript.Reply, u.AgentMessageChunk.MessageId, textOf(u.AgentMessageChunk.Content))
	case u.AgentThoughtChunk != nil:
		f.prose.write(transcript.Thought, u.AgentThoughtChunk.MessageId, textOf(u.AgentThoughtChunk.Content))
	case u.ToolCall != nil:
		c := u.ToolCall
		f.showTool(acp.ToolCallUpdate{
			Meta: acp.PatchSet(c.Meta), ToolCallId: c.ToolCallId, Title: acp.PatchSet(c.Title), Kind: acp.PatchSet(c.Kind), Status: acp.PatchSet(c.Status),
			Content: acp.PatchSet(c.Content), Locations: acp.PatchSet(c.Locations),
			RawInput: acp.PatchSet(c.RawInput), RawOutput: acp.PatchSet(c.RawOutput),
		})
	case u.ToolCallUpdate != nil:
		c := u.ToolCallUpdate
		f.showTool(acp.ToolCallUpdate{
			Meta: c.Meta, ToolCallId: c.ToolCallId, Title: c.Title, Kind: c.Kind, Status: c.Status,
			Content: c.Content, Locations: c.Locations, RawInput: c.RawInput, RawOutput: c.RawOutput,
		})
	case u.Plan != nil:
		f.showPlan(u.Plan.Entries)
	}
}

func (f *feed) showTool(update acp.ToolCallUpdate) {
	t := f.tool(update)
	if t.seq < 0 {
		f.prose.end()
		t.seq = f.session.Append(t.entry())
	} else {
		f.session.Update(t.entry())
	}
}

// tool applies an update to the call that it names.
func (f *feed) tool(update acp.ToolCallUpdate) *tool {
	t := f.tools[update.ToolCallId]
	if t == nil {
		if len(f.tools) >= keptTools {
			for id, old := range f.tools {
				if old.finished() {
					delete(f.tools, id)
				}
			}
		}
		t = &tool{seq: -1, id: update.ToolCallId, meta: acp.Meta{}, described: make(chan struct{}), status: transcript.Pending}
		f.tools[update.ToolCallId] = t
	}
	t.apply(update)
	return t
}

// requested returns all that is known of a call that needs permission. A request
// need not repeat what the call's earlier updates said.
func (f *feed) requested(request acp.RequestPermissionRequest) tool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	known := f.tool(request.ToolCall)
	known.asked = true
	t := *known
	t.meta, t.requestMeta = maps.Clone(t.meta), request.Meta
	return t
}

// allowed shows a call as running, with what its request said. Not every agent does.
func (f *feed) allowed(id acp.ToolCallId) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if t := f.tools[id]; t != nil && t.seq >= 0 && t.status == transcript.Pending {
		t.status = transcript.Running
		f.session.Update(t.entry())
	}
}

// failedEdits returns this turn's edits that failed without having been asked about.
func (f *feed) failedEdits() (failed []tool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, t := range f.tools {
		if edits(t.kind) && t.status == transcript.Failed && !t.asked {
			failed = append(failed, *t)
		}
	}
	slices.SortFunc(failed, func(a, b tool) int { return a.seq - b.seq })
	return failed
}

func (f *feed) showPlan(steps []acp.PlanEntry) {
	var text strings.Builder
	for _, step := range steps {
		mark := map[acp.PlanEntryStatus]string{acp.PlanEntryStatusCompleted: "✓ ", acp.PlanEntryStatusInProgress: "▸ "}[step.Status]
		if mark == "" {
			mark = "○ "
		}
		text.WriteString(mark + clip.Line(step.Content, maxTitle) + "\n")
	}
	if f.plan == nil {
		f.prose.end()
		f.plan = &transcript.Entry{Kind: transcript.Notice, Note: messages.Text("plan")}
		f.plan.Seq = f.session.Append(*f.plan)
	}
	f.plan.Text = clip.String(text.String())
	f.session.Update(*f.plan)
}

func (f *feed) notice(status transcript.Status, note locales.Text, detail string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	f.session.Append(transcript.Entry{Kind: transcript.Notice, Status: status, Note: note, Text: detail})
}

// settle ends a turn's entries, so that no call is left looking busy.
func (f *feed) settle() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	for _, t := range f.tools {
		if t.seq >= 0 && !t.finished() {
			t.status = transcript.Stopped
			f.session.Update(t.entry())
		}
	}
	clear(f.tools)
	f.plan = nil
}

// textOf names what is not text, since the transcript shows nothing else.
func textOf(block acp.ContentBlock) string {
	switch {
	case block.Text != nil:
		return block.Text.Text
	case block.ResourceLink != nil:
		return block.ResourceLink.Uri
	case block.Image != nil:
		return "[" + block.Image.MimeType + "]"
	case block.Audio != nil:
		return "[" + block.Audio.MimeType + "]"
	case block.Resource != nil && block.Resource.Resource.TextResourceContents != nil:
		return block.Resource.Resource.TextResourceContents.Text
	}
	return ""
}
