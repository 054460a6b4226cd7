package e2e

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/testkit/smalldisk"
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
	hosttest.Expect(t, tab.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: tab.State.Session.ID, Text: "echo running; " + command})), "")
	seq := tab.Window.Total - 1
	tab.Until("the command", func() bool {
		return strings.HasPrefix(tab.Entries[seq].Text, "running") || strings.HasPrefix(tab.Entries[seq+1].Text, "running")
	})
}

func TestAFullDiskRefusesChangesButLetsAccessBeTakenAway(t *testing.T) {
	parallel(t)
	h := startSeededHost(t, hosttest.Size{Sessions: 2}, "--plugins", "testdata/plugins")
	tab := h.connect()
	id := tab.State.Session.ID
	grant := func(permission string, granted bool) wire.Reply {
		return tab.Do(wire.Request{Grant: &wire.Grant{Plugin: "rogue", Permission: permission, Granted: granted}})
	}
	hosttest.Expect(t, grant("desktop.control", true), "")
	hosttest.Expect(t, tab.SetPreset(id, preset.FullAccess), "")
	runCommand(t, tab, "sleep 600")

	name, port, _ := strings.Cut(strings.TrimPrefix(tab.State.Plugins[1].Origin, "http://"), ":")
	h.limitFiles(0)
	for _, reply := range []wire.Reply{
		tab.Do(wire.CreateSession.Call(wire.CreateArgs{})),
		tab.Do(wire.RenameSession.Call(wire.RenameArgs{SessionID: id, Title: "new"})),
		tab.Do(wire.DeleteSession.Call(wire.SessionArgs{SessionID: id})),
		tab.Do(wire.SetDefaultPreset.Call(wire.DefaultArgs{Preset: preset.FullAccess})),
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
	eventually(t, "what was taken away to be stored", func() bool {
		return h.stored(`"preset":"read-only"`) > 0 && h.stored(`"rogue":{"host":"`+name+`","port":`+port+`}`) > 1
	})
	h.kill()
	h.start()
	tab = h.connect()
	if rows := tab.Sessions(); len(rows) != 2 || rows[0].Title != "Session 2" || rows[0].Preset != preset.ReadOnly ||
		rows[1].Preset != preset.WorkspaceWrite || tab.State.Default != preset.WorkspaceWrite ||
		tab.State.Plugins[1].Permissions["ui.microphone"] || tab.State.Plugins[1].Permissions["desktop.control"] {
		t.Errorf("after a restart: %+v %+v", rows, tab.State)
	}
}

// stored counts a text in the files of the data folder.
func (h *host) stored(text string) (count int) {
	h.t.Helper()
	for _, data := range h.files(h.data) {
		count += strings.Count(data, text)
	}
	return count
}

func TestDeletingOnAFullDiskWipesTheTextAndMakesRoom(t *testing.T) {
	parallel(t)
	dir, inside := smalldisk.Run(t, 24<<20)
	if !inside {
		return
	}
	h := newHost(t, "--mcp")
	h.data, h.env = filepath.Join(dir, "data"), []string{"INTERLOCK_MCP_TOKEN=secret"}
	h.must(hosttest.Seed(h.data, hosttest.Size{Sessions: 2, Entries: 50_000, Workspace: h.workspace}))
	// The next line of the audit needs a new block.
	h.must(os.WriteFile(filepath.Join(h.data, "audit.jsonl"), bytes.Repeat([]byte("\n"), 4096), 0o600))
	h.start()
	smalldisk.Fill(t, dir)
	tab := h.connect()
	hosttest.Expect(t, tab.Do(wire.CreateSession.Call(wire.CreateArgs{})), control.StorageFailed)

	if _, text := h.callTool("secret", "session_delete", `{"sessionId":"`+hosttest.SessionID(2)+`","confirm":true}`); strings.Contains(text, "isError") {
		t.Fatal(text)
	}
	if left := h.stored("echo line") + h.stored("Session 2"); left > 0 || h.stored(audit.Started) != 1 {
		t.Errorf("%d traces are left, and %d STARTED lines", left, h.stored(audit.Started))
	}
	h.must(os.WriteFile(filepath.Join(dir, "room"), make([]byte, 3<<20), 0o600))
	hosttest.Expect(t, tab.Do(wire.CreateSession.Call(wire.CreateArgs{})), "")
}

func TestClosingTheTerminalIsACleanStop(t *testing.T) {
	parallel(t)
	h := startHost(t)
	runCommand(t, h.connect(), "sleep 600")
	h.must(h.cmd.Process.Signal(syscall.SIGHUP))
	if h.signal(syscall.SIGHUP); !h.cmd.ProcessState.Success() || h.stored(`"status":"stopped","text":"running`) == 0 {
		t.Errorf("it ended with %v, or did not store the output", h.cmd.ProcessState)
	}
}

func TestASecondHostExitsAndSaysWhy(t *testing.T) {
	parallel(t)
	h := startHost(t)
	for _, h.addr = range []string{h.addr, "127.0.0.1:0"} {
		h.expectRefusal("another Interlock is using it")
	}
	h.connect()
}

func TestADamagedOrNewerStoreIsLeftUntouched(t *testing.T) {
	parallel(t)
	h := startHost(t)
	h.stop()
	path := filepath.Join(h.data, store.FileName)
	whole, err := os.ReadFile(path)
	h.must(err)
	for _, data := range [][]byte{nil, whole[:len(whole)/4], bytes.ReplaceAll(whole, []byte("workspace-write"), []byte("workspace-wrong"))} {
		h.must(os.WriteFile(path, data, 0o600))
		h.expectRefusal("is damaged")
	}

	h.must(os.WriteFile(path, whole, 0o600))
	db, err := bolt.Open(filepath.Join(h.data, "interlock.db"), 0o600, nil)
	h.must(err)
	h.must(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("99")) }))
	h.must(db.Close())
	h.expectRefusal("written by a newer release")
}

func TestTheCommandThatARefusalNamesSavesWhatIsReadable(t *testing.T) {
	parallel(t)
	h := newHost(t)
	h.data += " it's"
	h.must(hosttest.Seed(h.data, hosttest.Size{Sessions: 3, Entries: 500, Workspace: h.workspace}))
	path := filepath.Join(h.data, store.FileName)
	data, err := os.ReadFile(path)
	h.must(err)
	clear(data[:100])
	h.must(os.WriteFile(path, bytes.Replace(data, []byte("echo line 249"), []byte("echo line 248"), 1), 0o600))

	refusal, _ := h.command().CombinedOutput()
	_, command, _ := strings.Cut(string(refusal), "run: ")
	salvage := exec.Command("sh", "-c", command)
	salvage.Env = environment(t, h.home)
	if said, err := salvage.CombinedOutput(); err != nil || !strings.Contains(string(said), "Sessions saved: 3. Transcript entries saved: 499.") {
		t.Fatalf("%s%s%v", refusal, said, err)
	}
	h.start()
	c := h.open()
	c.sessionLinks().ExpectCount(3)
	c.CSS(`[data-seq="498"]`).ExpectText("This entry is damaged*")
	c.CSS(`[data-seq="499"]`).ExpectText("line 249")
}

// Each round kills an import a little later than the last.
func TestAKilledImportLosesNothing(t *testing.T) {
	h := newHost(t)
	started := time.Now()
	h.must(os.CopyFS(h.data, os.DirFS(format1)))
	h.start()
	h.kill()
	for round, span := 0, min(time.Since(started), 40*time.Millisecond); round < *crashes; round++ {
		h.must(errors.Join(os.RemoveAll(h.data), os.CopyFS(h.data, os.DirFS(format1))))
		victim := h.command()
		h.must(victim.Start())
		time.AfterFunc(span*time.Duration(round)/time.Duration(*crashes), func() { _ = victim.Process.Kill() })
		_ = victim.Wait() // it was killed
		h.start()
		h.expectFirstFormat()
		h.kill()
	}
}

const format1 = "../internal/host/store/testdata/format-1"

func TestTheFirstFormatsFolderStillRuns(t *testing.T) {
	parallel(t)
	h := newHost(t, "--agent", "qwen")
	h.must(os.CopyFS(h.data, os.DirFS(format1)))
	h.start()
	h.args = nil
	h.restart()
	if tab := h.expectFirstFormat(); tab.State.Session.Agent.Name != "Qwen Code" || !strings.Contains(tab.Entries[3].Note["en"], "its agent is Qwen Code") {
		t.Errorf("session = %+v, with the note %q", tab.State.Session, tab.Entries[3].Note)
	}
	tab := h.connect() // on the session that was empty
	hosttest.Expect(t, tab.Do(wire.SetAgent.Call(wire.AgentArgs{SessionID: "third", Agent: tab.State.Agents[0].ID})), "")
}

func (h *host) expectFirstFormat() *hosttest.Tab {
	t, tab := h.t, h.connect()
	t.Helper()
	tab.Do(wire.Request{View: &wire.View{Session: "first", ListCount: 9}})
	if s := tab.State.Session; len(tab.Sessions()) != 2 || s.Preset != preset.FullAccess || s.Workspace != h.workspace || tab.State.Default != preset.ReadOnly ||
		len(tab.Entries) != 4 || tab.Entries[2].RequestID != 7 || !strings.Contains(tab.Entries[3].Note["en"], h.workspace) {
		t.Errorf("state = %+v, list = %+v", tab.State, tab.List)
	}
	page := hosttest.Result[audit.Page](t, tab.Do(wire.Request{Audit: &audit.Query{}}))
	if page.Total != 2 {
		t.Errorf("audit = %+v", page)
	}
	return tab
}
