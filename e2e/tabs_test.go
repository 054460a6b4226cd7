//go:build !js

package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

func TestAStalledTabHoldsUpNoOtherAndCatchesUp(t *testing.T) {
	parallel(t)
	h := startSeededHost(t, hosttest.Size{Sessions: 40})
	stalled, tab := h.connect(), h.connect()
	tab.Do(wire.Request{View: &wire.View{}})

	// Once the titles are long, each change is a third of a megabyte for the
	// stalled tab, which soon fills its socket.
	const changes = 150
	var title string
	for i := range changes {
		title = strconv.Itoa(i) + strings.Repeat("x", 8000)
		hosttest.Expect(t, tab.Do(wire.RenameSession.Call(wire.RenameArgs{SessionID: hosttest.SessionID(1 + i%40), Title: title})), "")
	}
	stalled.Until("the last change", func() bool {
		return slices.ContainsFunc(stalled.Sessions(), func(s wire.Session) bool { return s.Title == title })
	})
	if stalled.Pushes >= changes {
		t.Errorf("%d pushes were queued for the stalled tab", stalled.Pushes)
	}
}

const getSession wire.Operation[wire.SessionArgs, wire.Summary] = "session/get"

func TestRacingTabsEndUpAgreeing(t *testing.T) {
	parallel(t)
	h := startSeededHost(t, hosttest.Size{Sessions: 1})
	tabs := []*hosttest.Tab{h.connect(), h.connect()}
	presets := preset.Builtin()
	for range 20 {
		// Each asks for a different preset, and neither for the present default.
		wanted := slices.DeleteFunc(slices.Clone(presets), func(p preset.Preset) bool { return p.Name == tabs[0].State.Default })
		var ids []int
		for i, tab := range tabs {
			tab.Post(wire.Request{Command: &wire.Command{SessionID: oldest, Line: wanted[i].Name.Command()}})
			args := wire.DefaultArgs{Preset: wanted[i].Name, Revision: tab.State.DefaultRevision}
			ids = append(ids, tab.Send(wire.SetDefaultPreset.Call(args)))
		}
		codes := []control.Code{hosttest.Code(tabs[0].Reply(ids[0])), hosttest.Code(tabs[1].Reply(ids[1]))}
		if !slices.Contains(codes, "") || !slices.Contains(codes, control.Conflict) {
			t.Fatalf("codes = %q, want one success and one conflict", codes)
		}
		winner := wanted[slices.Index(codes, "")].Name
		stored := hosttest.Result[wire.Summary](t, tabs[0].Do(getSession.Call(wire.SessionArgs{SessionID: oldest}))).Preset
		for _, tab := range tabs {
			tab.Until("agreement", func() bool { return tab.State.Default == winner && tab.State.Session.Preset == stored })
		}
	}
}
