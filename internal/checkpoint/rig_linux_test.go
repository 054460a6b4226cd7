package checkpoint

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// tb is what testing.T and rapid.T share.
type tb interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
	Cleanup(func())
}

// rig is a project, a data folder, and a folder beside them.
type rig struct {
	t                  tb
	dir, data, outside string
	set                *workspace.Set
	*Store
	shown []transcript.Entry
	// showErr stands for a transcript that cannot be saved.
	showErr error
}

var ctx = context.Background()

func newRig(t tb, script string) *rig {
	top, err := os.MkdirTemp("", "checkpoint")
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	r := &rig{t: t, dir: top + "/project", data: top + "/data", outside: top + "/outside"}
	r.ok(err)
	for _, dir := range []string{r.dir, r.data, r.outside} {
		r.ok(os.Mkdir(dir, 0o755))
	}
	t.Cleanup(func() {
		r.stop()
		_ = exec.Command("chmod", "-R", "u+rwx", top).Run()
		r.ok(os.RemoveAll(top))
	})
	r.sh(script)
	r.start()
	return r
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) start() {
	r.set = &workspace.Set{Data: r.data}
	r.Store = New(r.set.At(r.dir), func(session string, entry transcript.Entry) error {
		if entry.Sender = session; r.showErr == nil {
			r.shown = append(r.shown, entry)
		}
		return r.showErr
	})
}

// stop ends no turn, as a kill would not.
func (r *rig) stop() {
	r.set.At(r.dir).Touched(r.markRunning) // the host would have heard by now
	r.set.Close()
	r.ok(r.Close())
}

func (r *rig) restart() {
	r.t.Helper()
	r.start()
	_, err := r.Recover()
	r.ok(err)
}

func (r *rig) sh(script string) string {
	r.t.Helper()
	if script == "" {
		return ""
	}
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = r.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.outside, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func (r *rig) begin(session string) *turn {
	r.t.Helper()
	_, _, err := r.Begin(ctx, session, nil)
	r.ok(err)
	return r.newest()
}

func (r *rig) newest() *turn { return r.turns[len(r.turns)-1] }

// showing returns the one entry that do shows, or none.
func (r *rig) showing(do func()) (entry transcript.Entry) {
	r.t.Helper()
	had := len(r.shown)
	if do(); len(r.shown) > had+1 {
		r.t.Fatalf("shown: %+v", r.shown[had:])
	} else if len(r.shown) > had {
		entry = r.shown[had]
	}
	return entry
}

func (r *rig) end(t *turn) transcript.Entry {
	r.t.Helper()
	return r.showing(func() { r.ok(t.end(nil)) })
}

func (r *rig) turn(script string) transcript.Entry {
	r.t.Helper()
	t := r.begin("one")
	r.sh(script)
	return r.end(t)
}

func all(e transcript.Entry) transcript.Undo {
	return transcript.Undo{Changes: e.Changes.ID, File: transcript.AllFiles}
}

func (r *rig) undo(e transcript.Entry) (transcript.Plan, transcript.Entry) {
	r.t.Helper()
	return r.undoSome(e, all(e))
}

func (r *rig) undoSome(e transcript.Entry, undo transcript.Undo) (transcript.Plan, transcript.Entry) {
	r.t.Helper()
	plan, err := r.Plan(ctx, e.Sender, undo)
	r.ok(err)
	return plan, r.showing(func() {
		_, err := r.Undo(ctx, e.Sender, undo, plan.Key)
		r.ok(err)
	})
}

// item is what a test sees at a path. The zero value is nothing.
type item struct {
	Mode     fs.FileMode
	Contents string
}

type snapshot map[string]item

func (r *rig) snapshot(top string) snapshot {
	r.t.Helper()
	seen := snapshot{}
	r.ok(filepath.Walk(top, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == top {
			return err
		}
		var contents []byte
		if info.Mode().IsRegular() {
			contents, err = os.ReadFile(path)
		}
		target, _ := os.Readlink(path)
		seen[path[len(top)+1:]] = item{info.Mode(), "=" + string(contents) + target}
		return err
	}))
	return seen
}

func (r *rig) is(top string, want snapshot) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.snapshot(top)); diff != "" {
		r.t.Fatalf("%s (-want +got):\n%s", top, diff)
	}
}

// lists checks a list, in lines of action, path and note.
func (r *rig) lists(list transcript.FileList, want ...string) {
	r.t.Helper()
	var got []string
	for _, file := range list.Files {
		got = append(got, strings.TrimSpace(string(file.Action)+" "+file.Path+" "+file.Note.In(locales.English)))
	}
	if diff := cmp.Diff(want, got); diff != "" || list.Total != len(want) {
		r.t.Fatalf("%d in all (-want +got):\n%s", list.Total, diff)
	}
}

func (r *rig) count(query string) (n int64) {
	r.t.Helper()
	r.ok(r.openLocked())
	r.ok(database.Transact(r.db, func(tx *database.Tx) { tx.Query(query).One(&n) }))
	return n
}
