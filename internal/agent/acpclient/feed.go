//go:build !js

package acpclient

import (
	"maps"
	"slices"
	"sync"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// keptTools is how many tool calls are remembered before finished ones are let go.
const keptTools = 256

// feed writes an agent's updates to the transcript.
type feed struct {
	mu      sync.Mutex
	session *tail
	// Until it has begun, notices are held for the first turn.
	begun bool
	held  []transcript.Entry
	prose prose
	tools map[acp.ToolCallId]*tool
	// sweepAt is the number of calls at which finished ones are next let go.
	sweepAt int
	// cards holds, for each card that waits, which calls it is about.
	cards []*about
	// todos is this turn's list, if it has Steps.
	todos transcript.Entry
	draft draft
}

// tail is a session that notes when its transcript has grown.
type tail struct {
	agent.Session
	grown bool
}

func (t *tail) Append(entry transcript.Entry) int {
	t.grown = true
	return t.Session.Append(entry)
}

// about picks out the calls that a card is about.
type about func(*tool) bool

func newFeed(session agent.Session) *feed {
	end := &tail{Session: session}
	return &feed{session: end, prose: prose{session: end}, tools: map[acp.ToolCallId]*tool{}}
}

func (f *feed) begin() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, notice := range f.held {
		f.session.Append(notice)
	}
	f.begun, f.held = true, nil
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
		f.showTodos(todosOf(u.Plan.Entries))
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
	if f.noteDraft(t); t.row.todos && t.status == transcript.Done {
		f.showTodos(todosIn(t.arguments))
	}
	f.showTool(t)
}

// showTool keeps a call's row back while its card waits, so that the result comes
// below the answer.
func (f *feed) showTool(t *tool) {
	t.withheld = slices.ContainsFunc(f.cards, func(concerns *about) bool { return (*concerns)(t) })
	// A to-do list or a card can stand for a call, but not for the list's failure.
	hidden := t.withheld || t.replaced || t.row.todos && t.status != transcript.Failed
	switch {
	case hidden && t.seq >= 0:
		f.session.Update(transcript.Entry{Seq: t.seq, Kind: transcript.Tool, Variant: transcript.Superseded, Title: t.row.title})
		t.seq = -1
	case hidden:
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
	f.cards, f.session.grown = append(f.cards, &concerns), true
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
		if len(f.tools) >= max(keptTools, f.sweepAt) {
			for id, old := range f.tools {
				if old.finished() {
					delete(f.tools, id)
				}
			}
			f.sweepAt = 2 * len(f.tools) // so that sweeping costs each call the same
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

// standIn takes a call's row away for good, for a card that is about to stand for it
// below some Markdown.
func (f *feed) standIn(id acp.ToolCallId, markdown string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.prose.end()
	if t := f.tools[id]; t != nil {
		t.replaced = true
		f.showTool(t)
	}
	f.prose.write(transcript.Reply, nil, markdown)
	f.prose.end()
	f.session.grown = true
}

func (f *feed) notice(status transcript.Status, note locales.Text, detail string) {
	f.add(transcript.Entry{Kind: transcript.Notice, Status: status, Note: note, Text: detail})
}

func (f *feed) add(notice transcript.Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.begun {
		f.held = append(f.held, notice)
		return
	}
	f.prose.end()
	f.session.Append(notice)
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
	f.todos, f.sweepAt = transcript.Entry{}, 0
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
