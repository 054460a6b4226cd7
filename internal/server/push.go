//go:build !js

package server

import (
	"context"
	"reflect"
	"time"

	"github.com/coder/websocket"

	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// After a push, streamed changes wait for streamPause and for pausePerByte of
// that push, so a long entry that keeps growing cannot swamp the page.
const (
	streamPause  = 25 * time.Millisecond
	pausePerByte = time.Second / (2 << 20)
	longestPause = 500 * time.Millisecond
)

// lookAgain is how soon a tab's view is read again while that fails, or something
// is missing from the disk. No signal says when either has passed.
const lookAgain = time.Second

// held is what a tab has been sent.
type held struct {
	state   *wire.State
	list    *wire.List
	ends    time.Time
	cursor  host.Cursor
	entries dresser
	// unfinished says that there is more to send, though nothing changes.
	unfinished bool
}

// write pushes until the connection ends, stalls, or is signed out.
func (t *tab) write(ctx context.Context, watcher *changes.Watcher) {
	info := t.server.Host.Info()
	info.Version, info.BrokenPlugins = t.server.Version, t.server.Plugins.Broken()
	info.OwnMCPSecret = t.server.OwnMCPSecret
	push := wire.Push{Host: &info}
	var has held
	var pauseEnds, beatDue time.Time
	var failing bool
	again := time.AfterFunc(lookAgain, func() { take(t.moved) })
	again.Stop()
	defer again.Stop()

	for t.server.Keys.SignedIn(t.browser) {
		// Replies are taken before the state is read, so none outruns its change.
		for range len(t.replies) {
			push.Replies = append(push.Replies, <-t.replies)
		}
		err := t.addChanges(&push, &has)
		if err != nil && !failing {
			t.server.Log.Error("cannot read a transcript", "error", err)
		}
		if !reflect.ValueOf(push).IsZero() || !time.Now().Before(beatDue) {
			size, err := t.send(ctx, push)
			if err != nil {
				return
			}
			beatDue = time.Now().Add(wire.Heartbeat)
			pauseEnds = time.Now().Add(min(streamPause+time.Duration(size)*pausePerByte, longestPause))
		} else if time.Now().After(pauseEnds) {
			// Another session's stream must not keep this tab looking either.
			pauseEnds = time.Now().Add(streamPause)
		}
		next := time.Until(beatDue)
		if failing = err != nil; failing || has.state.Missing != nil {
			next = min(next, lookAgain)
		}
		if has.unfinished {
			next = min(next, time.Until(pauseEnds))
		}
		again.Reset(next)
		push = wire.Push{Replies: t.await(ctx, watcher, pauseEnds)}
		if ctx.Err() != nil {
			return
		}
	}
}

// await returns when there may be something to push, with any reply that it took.
func (t *tab) await(ctx context.Context, watcher *changes.Watcher, pauseEnds time.Time) []wire.Reply {
	streamed := watcher.Streamed
	var due <-chan time.Time
	for {
		select {
		case <-streamed:
			streamed, due = nil, time.After(time.Until(pauseEnds))
			continue
		case reply := <-t.replies:
			return []wire.Reply{reply}
		case <-due:
		case <-watcher.Urgent:
		case <-t.moved:
		case <-ctx.Done():
		}
		return nil
	}
}

// addChanges adds the parts of the tab's view that differ from what it holds.
func (t *tab) addChanges(push *wire.Push, has *held) error {
	snapshot, err := t.server.Host.Look(*t.view.Load(), &has.cursor)
	snapshot.State.Plugins = t.server.Plugins.List()
	snapshot.State.Consent, snapshot.State.Lapsed = t.server.Consent.Showing()
	if held := has.state; held != nil && held.For == "" && held.Session != nil && held.Session.ID == snapshot.State.For {
		held.For = held.Session.ID // a tab that asked for the newest has now named it
	}
	if !reflect.DeepEqual(has.state, &snapshot.State) || !has.ends.Equal(snapshot.Ends) {
		push.State, has.state, has.ends = &snapshot.State, &snapshot.State, snapshot.Ends
		push.TimeLeft = max(time.Until(snapshot.Ends), 0)
		if asked := snapshot.State.Consent; asked != nil {
			push.ConsentLeft = max(time.Until(asked.Expires), 0)
		}
	}
	if !reflect.DeepEqual(has.list, &snapshot.List) {
		push.List, has.list = &snapshot.List, &snapshot.List
	}
	if snapshot.State.Session == nil {
		has.entries = dresser{}
	}
	push.Transcript = has.entries.dress(snapshot.Transcript)
	slack := has.entries.slack()
	has.unfinished = has.entries.owes() || slack > has.cursor.Slack && has.entries.window.To < has.entries.window.Total
	has.cursor.Slack = slack
	return err
}

func (t *tab) send(ctx context.Context, push wire.Push) (size int, err error) {
	ctx, cancel := context.WithTimeout(ctx, limits.StallTimeout)
	defer cancel()
	data := wire.Encode(push)
	return len(data), t.socket.Write(ctx, websocket.MessageText, data)
}
