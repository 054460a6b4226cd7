//go:build !js

package server

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

func TestOnlyAStreamWaitsForThePause(t *testing.T) {
	for name, c := range map[string]struct {
		also func(*tab, *changes.Hub)
		wait time.Duration
	}{
		"a stream":         {func(*tab, *changes.Hub) {}, streamPause},
		"an urgent change": {func(_ *tab, hub *changes.Hub) { hub.Notify() }, 0},
		"a reply":          {func(t *tab, _ *changes.Hub) { t.replies <- wire.Reply{ID: 1} }, 0},
		"a new view":       {func(t *tab, _ *changes.Hub) { take(t.moved) }, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			hub, tab, start := &changes.Hub{}, newTab(nil, nil, "", wire.View{}), time.Now()
			watcher, stop := hub.Watch()
			defer stop()
			hub.Stream()
			go func() {
				synctest.Wait()
				c.also(tab, hub)
			}()
			if tab.await(t.Context(), watcher, start.Add(streamPause)); time.Since(start) != c.wait {
				t.Errorf("%s waited %v, want %v", name, time.Since(start), c.wait)
			}
		})
	}
}

func TestEachPanelHasABoundedLane(t *testing.T) {
	for body, room := range map[string]int{
		"{}": limits.PendingCalls,
		strings.Repeat(" ", control.MaxRequestBytes): limits.PendingBytes / control.MaxRequestBytes,
	} {
		var r relay
		call := wire.PluginCall{Plugin: "a", Body: body}
		for id := range room + 1 {
			if full := r.add(id, call, nil) == nil; full != (id == room) {
				t.Fatalf("with %d calls of %d bytes, full = %v", id, len(body), full)
			}
		}
		if r.add(-1, wire.PluginCall{Plugin: "b", Body: body}, nil) == nil {
			t.Error("one panel's flood filled another's lane")
		}
		if r.remove(0, call); r.add(0, call, nil) == nil {
			t.Error("an answered call left no room")
		}
	}
}
