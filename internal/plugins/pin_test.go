//go:build !js

package plugins

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/host/store"
)

func (r *rig) path(name string) string { return filepath.Join(r.dir, "a", name) }

func newGrantedRig(t *testing.T) *rig {
	r := newRig(t, "a")
	write(t, r.path("lib/code.js"), "one")
	write(t, r.path(".store/linked.js"), "one")
	must(t, os.Symlink(".store", r.path("modules")))
	must(t, os.Symlink("..", r.path("lib/loop")))
	r.set(ask.DesktopControl, true)
	r.set(ask.Microphone, true)
	return r
}

func TestAnyChangeOfFilesEndsTheGrants(t *testing.T) {
	for name, change := range map[string]func(*rig){
		"an edit":     func(r *rig) { write(t, r.path("lib/code.js"), "two") },
		"a new file":  func(r *rig) { write(t, r.path("more.js"), "") },
		"a removal":   func(r *rig) { must(t, os.Remove(r.path("lib/code.js"))) },
		"over a link": func(r *rig) { write(t, r.path(".store/linked.js"), "two") },
	} {
		for _, restart := range []bool{false, true} {
			r := newGrantedRig(t)
			if change(r); restart {
				r.restart()
			} else {
				r.request("GET", "/index.html")
			}
			if p := r.List()[0]; p.Permissions[ask.DesktopControl] || p.Files != ask.Changed || !slices.Contains(r.audit, "host revoke/a/ui.microphone OK") {
				t.Errorf("%s, restart %v: %+v, audit %v", name, restart, p, r.audit)
			}
			r.expect(false, false)
		}
	}
}

func TestAChangedFileIsNotServedUnderTheGrant(t *testing.T) {
	r := newGrantedRig(t)
	write(t, r.path("lib/code.js"), "two")
	r.request("GET", "/lib/code.js")
	// The page that has it may still be open, so putting the file back restores nothing.
	write(t, r.path("lib/code.js"), "one")
	if _, err := r.config.Gateway.Operations(control.Plugin("a")); err == nil {
		t.Error("the changed code can call")
	}
	r.restart()
	r.expect(false, false)
}

func TestWhatIsNotServedChangesNothing(t *testing.T) {
	r := newGrantedRig(t)
	write(t, r.path(".git/HEAD"), "moved")
	write(t, r.path("lib/code.js"), "one")
	r.request("GET", "/lib/loop/lib/code.js")
	r.request("GET", "/missing.js")
	r.restart()
	r.expect(true, true)
}

func TestOneGrantRenewsNoOther(t *testing.T) {
	r := newGrantedRig(t)
	write(t, r.path("lib/code.js"), "two")
	r.set(ask.Microphone, true)
	r.expect(false, true)
}

func TestAnAuthorKeepsTheGrantsUntilTheySayOtherwise(t *testing.T) {
	r := newGrantedRig(t)
	r.set(ask.KeepOnChange, true)
	write(t, r.path("lib/code.js"), "two")
	r.restart()
	r.expect(true, true)
	r.set(ask.KeepOnChange, false)
	r.expect(true, true)
	write(t, r.path("lib/code.js"), "three")
	r.request("GET", "/index.html")
	r.expect(false, false)
}

func TestAGrantStoredWithNoDigestIsPinnedAtTheFirstStart(t *testing.T) {
	r := newRig(t, "a")
	r.stored = map[string]store.Plugin{"a": {Port: r.stored["a"].Port, Granted: []string{ask.DesktopControl}}}
	r.restart()
	r.expect(true, false)
	write(t, r.path("index.html"), "changed")
	r.restart()
	r.expect(false, false)
}
