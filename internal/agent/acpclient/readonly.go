//go:build !js

package acpclient

import (
	"context"
	"slices"

	"github.com/interlock/interlock/preset"
)

// needsProject reports whether Workspace Write is what an edit lacks. If it is not,
// the edit fails or stays in the sandbox whatever the user says.
func (l *link) needsProject(t tool) bool {
	var paths []string
	for _, c := range l.agent.changesOf(t) {
		paths = append(paths, l.disk().absolute(c.path))
	}
	in := l.agent.workspace
	return len(paths) == 0 || slices.ContainsFunc(paths, in.Holds) && !slices.ContainsFunc(paths, in.Protects)
}

// askToWrite offers Workspace Write, and makes the project writable once the
// session has it, by this card or by any other way.
func (l *link) askToWrite(ctx context.Context, p *proposal) bool {
	approved := l.session.Preset() == preset.ReadOnly && l.session.AskToWrite(ctx, l.card(p))
	if l.session.Preset() == preset.ReadOnly || ctx.Err() != nil || !l.session.Checkpoint(ctx) {
		return false
	}
	err := l.wake(preset.WorkspaceWrite)
	if err != nil {
		l.kill(err)
	}
	return err == nil && (!approved || l.stillApproved(ctx, p))
}

// offerToWrite ends a turn in which Read Only blocked an edit that was never asked
// about. With its own sandbox off, Codex asks about none.
func (l *link) offerToWrite(ctx context.Context) {
	failed := l.feed.failedEdits()
	i := slices.IndexFunc(failed, l.needsProject)
	if i < 0 || !l.confined || l.session.Preset() != preset.ReadOnly || ctx.Err() != nil {
		return
	}
	if card := l.card(l.propose(failed[i])); l.showable(card) && l.session.AskToWrite(ctx, card) {
		l.feed.notice("", l.agent.text("notice.retry"), "")
	}
}
