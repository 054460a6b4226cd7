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
	// cards holds, for each card that waits, which calls it is about.
	cards []*about
	// plan is this turn's plan, which each update replaces.
	plan *transcript.Entry
}

// about picks out the calls that a card is about.
type about func(*tool) bool

func newFeed(session agent.Session) *feed {
	return &feed{session: session, prose: prose{session: session}, tools: map[acp.ToolCallId]*tool{}}
}

// update shows an update. It calls review when a call is described anew.
func (f *feed) update(u acp.SessionUpdate, review func(*tool)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case u.AgentMessageChunk != nil:
		f.prose.write(transcript.Reply, u.AgentMessageChunk.MessageId, textOf(u.AgentMessageChunk.Content))
	case u.AgentThoughtChunk != nil:
		f.prose.write(transcript.Thought, u.AgentThoughtChunk.MessageId, textOf(u.AgentThoughtChunk.Content))
	case u.ToolCall != nil:
		c := u.ToolCall
		f.updateTool(review, acp.ToolCallUpdate{
			Meta: acp.PatchSet(c.Meta), ToolCallId: c.ToolCallId, Title: acp.PatchSet(c.Title), Kind: acp.PatchSet(c.Kind), Status: acp.PatchSet(c.Status),
			Content: acp.PatchSet(c.Content), Locations: acp.PatchSet(c.Locations),
			RawInput: acp.PatchSet(c.RawInput), RawOutput: acp.PatchSet(c.RawOutput),
		})
	case u.ToolCallUpdate != nil:
		c := u.ToolCallUpdate
		f.updateTool(review, acp.ToolCallUpdate{
			Meta: c.Meta, ToolCallId: c.ToolCallId, Title: c.Title, Kind: c.Kind, Status: c.Status,
			Content: c.Content, Locations: c.Locations, RawInput: c.RawInput, RawOutput: c.RawOutput,
		})
	case u.Plan != nil:
		f.showPlan(u.Plan.Entries)
	}
}

func (f *feed) updateTool(review func(*tool), update acp.ToolCallUpdate) {
	t := f.tool(update)
	if input, ok := inputIn(update); ok {
		if t.arguments == nil {
			close(t.described)
		}
		t.arguments = input
	}
	if redescribes(update) {
		review(t)
	}
	f.showTool(t)
}

// showTool keeps a call's row back while its card waits, so that the result comes
// below the answer.
func (f *feed) showTool(t *tool) {
	t.withheld = slices.ContainsFunc(f.cards, func(concerns *about) bool { return (*concerns)(t) })
	switch {
	case t.withheld && t.seq >= 0:
		f.session.Update(transcript.Entry{Seq: t.seq, Kind: transcript.Tool, Variant: transcript.Superseded, Title: t.row.title})
		t.seq = -1
	case t.withheld:
	case t.seq < 0:
		f.prose.end()
		t.seq = f.session.Append(t.entry())
	default:
		f.session.Update(t.entry())
	}
}

// makeWay lets a card take the place of some calls' rows, until it is answered. A
// rejected call has a row again only if the agent says how it ended.
func (f *feed) makeWay(concerns about) (answered func(approved bool)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	f.cards = append(f.cards, &concerns)
	for _, t := range f.tools {
		if t.seq >= 0 && concerns(t) {
			f.showTool(t)
		}
	}
	return func(approved bool) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.cards = slices.DeleteFunc(f.cards, func(other *about) bool { return other == &concerns })
		for _, t := range f.tools {
			if t.withheld && (t.finished() || approved && concerns(t)) {
				f.showTool(t)
			}
		}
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
func (f *feed) requested(request acp.RequestPermissionRequest, review func(*tool)) tool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	known := f.tool(request.ToolCall)
	known.asked, known.requestMeta = true, request.Meta
	review(known)
	t := *known
	t.meta = maps.Clone(t.meta)
	return t
}

// decided shows an allowed call as running, which not every agent does, and with
// the diffs that were drawn for it. A rejected call changes nothing, so it has none.
func (f *feed) decided(p *proposal, allowed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.tools[p.id]
	if t == nil {
		return
	}
	if t.row.diffs, t.row.shortened = nil, false; allowed {
		t.row.show(p.changes, p.drawing.diffs)
	}
	// Of a call that it could not draw, the agent may yet give an account.
	t.row.drawn = !allowed || t.row.edit
	if allowed && t.status == transcript.Pending {
		t.status = transcript.Running
	}
	if t.seq >= 0 {
		f.showTool(t)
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
	f.plan.Text = clip.Of(text.String()).Text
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
