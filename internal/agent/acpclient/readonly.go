//go:build !js

package acpclient

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/interlock/interlock/preset"
)

// needsProject reports whether Workspace Write is what an edit lacks. If it is not,
// the edit fails or stays in the sandbox whatever the user says.
func (l *link) needsProject(t tool) bool {
	paths := slices.Clone(t.paths)
	for _, diff := range t.diffs {
		paths = append(paths, diff.Path)
	}
	in := l.agent.workspace
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(in.Dir(), path)
		}
	}
	return len(paths) == 0 || slices.ContainsFunc(paths, in.Holds) && !slices.ContainsFunc(paths, in.Protects)
}

// askToWrite offers Workspace Write, and makes the project writable once the
// session has it, by this card or by any other way.
func (l *link) askToWrite(ctx context.Context, t tool) bool {
	if card := t.card(); l.session.Preset() == preset.ReadOnly && l.showable(card) {
		l.session.AskToWrite(ctx, card)
	}
	if l.session.Preset() == preset.ReadOnly || ctx.Err() != nil {
		return false
	}
	err := l.wake(preset.WorkspaceWrite)
	if err != nil {
		l.kill(err)
	}
	return err == nil
}

// offerToWrite ends a turn in which Read Only blocked an edit that was never asked
// about. With its own sandbox off, Codex asks about none.
func (l *link) offerToWrite(ctx context.Context) {
	failed := l.feed.failedEdits()
	i := slices.IndexFunc(failed, l.needsProject)
	if i < 0 || !l.confined || l.session.Preset() != preset.ReadOnly || ctx.Err() != nil {
		return
	}
	if card := failed[i].card(); l.showable(card) && l.session.AskToWrite(ctx, card) {
		l.feed.notice("", l.agent.text("notice.retry"), "")
	}
}
