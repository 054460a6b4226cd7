package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// limitFiles makes each of the host's writes past an offset fail, as on a full
// disk. Unlike permissions, that holds for root and for files already open.
func (h *host) limitFiles(offset uint64) {
	h.t.Helper()
	h.must(unix.Prlimit(h.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: offset, Max: unix.RLIM_INFINITY}, nil))
}

// runCommand starts a command that prints "running", and waits until it has.
func runCommand(t *testing.T, tab *hosttest.Tab, command string) {
	t.Helper()
	hosttest.Expect(t, tab.Invoke("agent/prompt", wire.Args{SessionID: tab.State.Session.ID, Text: "echo running; " + command}), "")
	seq := tab.Window.Total - 1
	tab.Until("the command", func() bool {
		return strings.HasPrefix(tab.Entries[seq].Text, "running") || strings.HasPrefix(tab.Entries[seq+1].Text, "running")
	})
}

func TestAFullDiskRefusesChangesButLetsAccessBeTakenAway(t *testing.T) {
	h := startSeededHost(t, hosttest.Size{Sessions: 2}, "--plugins", "testdata/plugins")
	tab := h.connect()
	id := tab.State.Session.ID
	grant := func(permission string, granted bool) wire.Reply {
		return tab.Do(wire.Request{Grant: &wire.Grant{Plugin: "rogue", Permission: permission, Granted: granted}})
	}
	hosttest.Expect(t, grant("desktop.control", true), "")
	hosttest.Expect(t, tab.SetPreset(id, preset.FullAccess), "")
	runCommand(t, tab, "sleep 600")

	h.limitFiles(0)
	for _, reply := range []wire.Reply{
		tab.Invoke("session/create", wire.Args{}),
		tab.Invoke("session/rename", wire.Args{SessionID: id, Title: "new"}),
		tab.Invoke("session/delete", wire.Args{SessionID: id}),
		tab.Invoke("settings/setDefaultPreset", wire.Args{Preset: preset.FullAccess}),
		tab.SetPreset(oldest, preset.FullAccess),
		grant("ui.microphone", true),
		tab.SetPreset(id, preset.ReadOnly),
		grant("desktop.control", false),
	} {
		if hosttest.Expect(t, reply, control.StorageFailed); !strings.Contains(reply.Error.Error(), "file too large") {
			t.Errorf("no cause in %q", reply.Error)
		}
	}
	tab.Until("the command to stop", func() bool { return tab.State.Session.Activity == "" })
	hosttest.Expect(t, tab.Do(wire.Request{Plugin: &wire.PluginCall{Plugin: "rogue", List: true}}), control.PermissionDenied)
	h.connect() // a browser can still sign in

	h.limitFiles(unix.RLIM_INFINITY)
	h.restart()
	tab = h.connect()
	if rows := tab.List.Sessions; len(rows) != 2 || rows[0].Title != "Session 2" || rows[0].Preset != preset.ReadOnly ||
		rows[1].Preset != preset.WorkspaceWrite || tab.State.Default != preset.WorkspaceWrite || tab.State.Plugins[1].Permissions["ui.microphone"] {
		t.Errorf("after a restart: %+v %+v", rows, tab.State)
	}
}

func TestASecondHostExitsAndSaysWhy(t *testing.T) {
	h := startHost(t)
	for _, h.addr = range []string{h.addr, "127.0.0.1:0"} {
		h.expectRefusal("another Interlock is using it")
	}
	h.connect()
}

func TestADamagedOrNewerStoreIsLeftUntouched(t *testing.T) {
	h := startHost(t)
	h.stop()
	path := filepath.Join(h.data, store.FileName)
	whole, err := os.ReadFile(path)
	h.must(err)

	db, err := bolt.Open(path, 0o600, nil)
	h.must(err)
	h.must(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("99")) }))
	h.must(db.Close())
	h.expectRefusal("written by a newer release")

	for _, data := range [][]byte{nil, whole[:len(whole)/4], bytes.ReplaceAll(whole, []byte("workspace-write"), []byte("workspace-wrong"))} {
		h.must(os.WriteFile(path, data, 0o600))
		h.expectRefusal("is damaged")
	}
}

func TestTheFirstFormatsFolderStillRuns(t *testing.T) {
	h := newHost(t)
	h.must(os.CopyFS(h.data, os.DirFS("../internal/host/store/testdata/format-1")))
	h.start()
	tab := h.connect()
	tab.Do(wire.Request{View: &wire.View{Session: "first", ListCount: 9}})
	if tab.List.Total != 2 || tab.State.Session.Preset != preset.FullAccess || tab.State.Default != preset.ReadOnly || len(tab.Entries) != 3 {
		t.Errorf("state = %+v, list = %+v", tab.State, tab.List)
	}
	page := hosttest.Result[audit.Page](t, tab.Do(wire.Request{Audit: &audit.Query{}}))
	if page.Total != 2 {
		t.Errorf("audit = %+v", page)
	}
}
