//go:build !js

package acpclient

import (
	"context"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// maxRequest bounds what the user is asked to read. A request is never shortened,
// since the part left out would be approved unseen.
const maxRequest = 256_000

// proposal is a call that has not run, and what it would do to the disk.
type proposal struct {
	tool
	who     identity
	changes []change
	drawing *drawing
}

func (l *link) disk() disk { return disk{l.agent.workspace, l.confined} }

// identify is foreign for every tool of an agent that nothing contains.
func (l *link) identify(t tool) identity {
	if !l.confined {
		return foreign
	}
	return l.agent.identify(t)
}

func (l *link) propose(t tool) *proposal {
	changes := l.agent.changesOf(t)
	return &proposal{tool: t, who: l.identify(t), changes: changes, drawing: l.disk().draw(changes)}
}

func (l *link) card(p *proposal) transcript.Entry {
	card := transcript.Entry{
		Kind: transcript.Request, Title: clip.Line(l.titleOf(p.tool), maxTitle), Text: p.exactly(p.changes), Diffs: p.drawing.diffs,
		Note: locales.Join(l.agent.text("request"), l.reach(p.who)),
	}
	if strings.HasPrefix(card.Text, card.Title) {
		card.Title = "" // it only repeats the command
	}
	return card
}

// reach says what would confine a call.
func (l *link) reach(who identity) locales.Text {
	switch {
	case l.confined && who == builtIn:
		return l.agent.text("reach.sandbox")
	case l.confined:
		return l.agent.text("reach.foreign")
	case l.access() == preset.FullAccess:
		return l.agent.text("reach.full")
	}
	return l.agent.text("reach.ownModes")
}

// showable reports whether a card is short enough to read, and says so if not.
func (l *link) showable(card transcript.Entry) bool {
	size := len(card.Text)
	for _, diff := range card.Diffs {
		size += len(diff.Path) + len(diff.From) + len(diff.Target) + len(diff.Hunks) + len(diff.Note[locales.English])
	}
	if size > maxRequest {
		l.fail("notice.tooLarge", "Limit", clip.Size(maxRequest))
	}
	return size <= maxRequest
}

// ask shows a proposal until the user rejects it, or approves it as it still is.
func (l *link) ask(ctx context.Context, p *proposal) bool {
	return l.session.Ask(ctx, l.card(p)) && l.stillApproved(ctx, p)
}

// stillApproved asks again for as long as the disk changes under a waiting card.
func (l *link) stillApproved(ctx context.Context, p *proposal) bool {
	if l.agent.worksAhead {
		p.changes = p.drawing.settled
	}
	for {
		shown := p.drawing
		if p.drawing = l.disk().draw(p.changes); slices.Equal(p.drawing.stamps, shown.stamps) {
			return true
		}
		card := l.card(p)
		card.Note = locales.Join(messages.Text("request.again"), card.Note)
		if !l.showable(card) || !l.session.Ask(ctx, card) {
			return false
		}
	}
}
