//go:build !js

package acpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// planMode is what each agent that has one calls the mode in which it only plans.
const planMode = "plan"

// withPlan adds /plan to the commands of an agent whose plan mode only a client can
// set. Codex has its own, which is not a mode.
func (p *provider) withPlan(commands []agent.Command) []agent.Command {
	if !p.modes.plans {
		return commands
	}
	commands = slices.DeleteFunc(slices.Clone(commands), func(c agent.Command) bool { return c.Name == planMode })
	return append(commands, agent.Command{Name: planMode, Description: "Plan before making changes, or stop planning"})
}

// planIn returns what follows /plan in a prompt, if that is the host's to carry out.
func (p profile) planIn(text string) (task string, ok bool) {
	task, ok = strings.CutPrefix(text, "/"+planMode)
	if !ok || !p.modes.plans || task != "" && strings.TrimLeftFunc(task, unicode.IsSpace) == task {
		return "", false
	}
	return strings.TrimSpace(task), true
}

// togglePlanning needs no process, since the mode is set before each prompt.
func (c *client) togglePlanning() {
	notice := transcript.Entry{Kind: transcript.Notice, Note: c.text("notice.planning")}
	if c.planning.Swap(!c.planning.Load()) {
		notice.Note = c.text("notice.planned")
	}
	c.session.Append(notice)
	if kept := c.conversation(); kept.id != "" {
		c.remember(kept)
	}
}

// planReported follows an agent into its plan mode and out. Approving a plan leaves
// it in its asking mode, so under Full access it is given that preset's again.
func (l *link) planReported(mode string, under preset.Name) {
	left := l.agent.planning.Swap(mode == planMode) && mode != planMode
	if left && under == preset.FullAccess {
		l.tasks.Go(func() {
			l.setting.Lock()
			defer l.setting.Unlock()
			_, _ = l.setMode(l.modeFor(under)) // if that fails, it only asks more
		})
	}
}

// plan is what a call asks leave to carry out.
type plan struct {
	// text is Markdown, and rest is whatever else is in the call's input.
	text, rest string
}

// planOf reads the request of an agent that would stop planning.
func (l *link) planOf(t tool) (p plan, ok bool) {
	if l.agent.planFile != nil {
		path, ok := l.agent.planFile(t)
		return plan{text: l.feed.draftAt(path)}, ok
	}
	var input map[string]json.RawMessage
	if t.kind != acp.ToolKindSwitchMode || json.Unmarshal(t.input, &input) != nil || json.Unmarshal(input["plan"], &p.text) != nil {
		return p, false
	}
	maps.DeleteFunc(input, func(name string, _ json.RawMessage) bool { return name == "plan" || name == "planFilePath" })
	rest, _ := json.Marshal(input) // it was JSON
	p.rest = fields(rest, false)
	return p, true
}

// approvesPlan shows a plan as a reply, with a card below it in place of the call's row.
func (l *link) approvesPlan(ctx context.Context, t tool, p plan) bool {
	if !l.showable(transcript.Entry{Text: p.text + p.rest}) {
		return false
	}
	heading, _, _ := strings.Cut(strings.TrimSpace(p.text), "\n")
	card := transcript.Entry{
		Kind: transcript.Request, Note: l.agent.text("request.plan"), Title: clip.Line(strings.TrimLeft(heading, "# "), maxTitle), Text: p.rest,
	}
	if heading == "" {
		card.Note, card.Text = l.agent.text("request.planUnseen"), cmp.Or(p.rest, t.title)
	}
	if l.agent.saysPlan {
		p.text = ""
	}
	l.feed.standIn(t.id, p.text)
	return l.session.Ask(ctx, card)
}

// draft is the Markdown file that the agent last said it wrote.
type draft struct{ path, text string }

func (f *feed) noteDraft(t *tool) {
	for _, diff := range t.diffs {
		if t.status == transcript.Done && strings.HasSuffix(diff.Path, ".md") {
			f.draft = draft{diff.Path, diff.NewText}
		}
	}
}

func (f *feed) draftAt(path string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.draft.path != path {
		return ""
	}
	return f.draft.text
}
