package checkpoint

import (
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

// world runs random turns, and remembers the whole project on each side of them.
type world struct {
	*rig
	past []episode
}

type episode struct {
	transcript.Entry
	before, after snapshot
}

var paths = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "b", "a.b", ".env", ".gitignore"}), 1, 3),
	func(names []string) string { return path.Join(names...) })

// edit changes the project at random. What cannot be done is passed over.
func (w *world) edit(t *rapid.T) {
	for range rapid.IntRange(1, 5).Draw(t, "edits") {
		at, to := paths.Draw(t, "at"), paths.Draw(t, "to")
		if existing := slices.Sorted(maps.Keys(w.project())); len(existing) > 0 && rapid.IntRange(0, 3).Draw(t, "existing") > 0 {
			at = rapid.SampledFrom(existing).Draw(t, "at")
		}
		if !w.makeFolders(at) || !w.makeFolders(to) {
			continue
		}
		isLink := w.project()[at].Mode.Type() == os.ModeSymlink
		at, to = w.dir+"/"+at, w.dir+"/"+to
		switch kind := rapid.SampledFrom([]string{"write", "write", "write", "delete", "rename", "symlink", "link", "chmod", "mkdir"}).Draw(t, "kind"); {
		case kind == "write" && !isLink:
			_ = os.WriteFile(at, []byte(rapid.SampledFrom([]string{"", "a\n", "b\n", "*\n", "\x00\xff"}).Draw(t, "contents")), 0o644)
		case kind == "delete":
			_ = os.RemoveAll(at)
		case kind == "rename":
			_ = os.Rename(at, to)
		case kind == "symlink":
			_ = os.RemoveAll(at)
			_ = os.Symlink(rapid.SampledFrom([]string{"a", "b/a", w.outside, w.dir + "/.git", ".git"}).Draw(t, "target"), at)
		case kind == "link":
			_ = os.Link(at, to)
			// Nothing tells of a write through a link that comes and goes between two looks.
			w.ok(w.locked(ctx, func() error { return w.syncLocked(ctx, &pass{}) }))
		case kind == "chmod" && !isLink:
			_ = os.Chmod(at, rapid.SampledFrom([]os.FileMode{0o700, 0o755, 0o770 | os.ModeSticky}).Draw(t, "mode"))
		case kind == "mkdir":
			_ = os.Mkdir(at, 0o750)
		}
	}
}

// makeFolders reports whether a path has only plain folders above it.
func (w *world) makeFolders(p string) bool {
	if p = path.Dir(p); p == "." {
		return true
	}
	if !w.makeFolders(p) {
		return false
	}
	_ = os.Mkdir(w.dir+"/"+p, 0o755)
	info, err := os.Lstat(w.dir + "/" + p)
	return err == nil && info.IsDir()
}

func (w *world) project() snapshot {
	seen := w.snapshot(w.dir)
	maps.DeleteFunc(seen, func(p string, _ item) bool { return p == ".git" || strings.HasPrefix(p, ".git/") })
	return seen
}

func differing(a, b snapshot) []string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(p string) bool { return a[p] == b[p] })
}

func (w *world) listed(e transcript.Entry) (names []string) {
	if e.Changes != nil {
		list, err := w.Files(ctx, e.Sender, e.Changes.ID, 0)
		w.ok(err)
		for _, file := range list.Files {
			names = append(names, strings.TrimSuffix(file.Path, "/"))
		}
	}
	return names
}

// remember checks that an entry lists what has changed, and nothing else.
func (w *world) remember(e transcript.Entry, before snapshot) {
	after := w.project()
	changed := differing(before, after)
	want := slices.DeleteFunc(slices.Clone(changed), func(p string) bool {
		return (before[p] == item{} || after[p] == item{}) && slices.ContainsFunc(changed, func(inner string) bool { return strings.HasPrefix(inner, p+"/") })
	})
	if got := w.listed(e); !slices.Equal(got, want) {
		w.t.Fatalf("listed %q, want %q", got, want)
	}
	if e.Changes != nil {
		w.past = append(w.past, episode{e, before, after})
	}
}

func (w *world) runTurn(t *rapid.T) {
	before, turn := w.project(), w.begin(rapid.SampledFrom([]string{"one", "two"}).Draw(t, "session"))
	if w.edit(t); rapid.IntRange(0, 5).Draw(t, "killed") > 0 {
		w.remember(w.end(turn), before)
		return
	}
	w.stop()
	w.remember(w.showing(w.restart), before)
}

func (w *world) undoSomething(t *rapid.T) {
	if len(w.past) == 0 {
		t.Skip()
	}
	e, now := w.past[len(w.past)-1-rapid.IntRange(0, len(w.past)-1).Draw(t, "back")], w.project()
	undo, chosen := all(e.Entry), differing(e.before, e.after)
	if names := w.listed(e.Entry); rapid.IntRange(0, 2).Draw(t, "one file") == 0 {
		undo.File = rapid.IntRange(0, len(names)-1).Draw(t, "file")
		chosen = []string{names[undo.File]}
		row, err := w.Diff(ctx, e.Sender, e.Changes.ID, undo.File)
		w.ok(err)
		for _, twin := range names {
			from, to := twin, chosen[0]
			if strings.Contains(row.Note.In("en"), "Moved to "+strconv.Quote(twin)) {
				from, to = to, from
			} else if !strings.Contains(row.Note.In("en"), "Moved from "+strconv.Quote(twin)) {
				continue
			}
			if chosen = append(chosen, twin); e.after[from] != (item{}) || e.before[from].Contents != e.after[to].Contents {
				t.Fatalf("%s was not moved to %s", from, to)
			}
		}
	}
	plan, shown := w.undoSome(e.Entry, undo)
	result := w.project()
	w.remember(shown, now)

	for _, p := range differing(now, result) {
		inner := func(other string) bool { return strings.HasPrefix(other, p+"/") }
		outer := func(other string) bool { return strings.HasPrefix(p, other+"/") }
		madeWay := now[p] == item{} && result[p].Mode.IsDir() && slices.ContainsFunc(differing(now, result), inner)
		related := slices.Contains(chosen, p) || slices.ContainsFunc(chosen, inner) || slices.ContainsFunc(chosen, outer)
		if !madeWay && (!related || now[p] != e.after[p] || result[p] != e.before[p]) {
			t.Fatalf("%s went from %v to %v; the turn took it from %v to %v", p, now[p], result[p], e.before[p], e.after[p])
		}
	}
	for _, p := range chosen {
		occupied := result[p].Mode.IsDir() && !e.before[p].Mode.IsDir() &&
			slices.ContainsFunc(slices.Collect(maps.Keys(result)), func(inner string) bool { return strings.HasPrefix(inner, p+"/") })
		blocked := slices.ContainsFunc(slices.Collect(parents(p)), func(dir string) bool { return result[dir] != item{} && !result[dir].Mode.IsDir() })
		if now[p] == e.after[p] && result[p] != e.before[p] && !occupied && !blocked {
			t.Fatalf("%s is %v, want %v", p, result[p], e.before[p])
		}
		named := slices.ContainsFunc(plan.Skipped.Files, func(f transcript.File) bool { return strings.TrimSuffix(f.Path, "/") == p })
		if result[p] != e.before[p] && !named && slices.Contains(w.listed(e.Entry), p) {
			t.Fatalf("%s was left alone, and not named in %+v", p, plan.Skipped)
		}
	}
	for _, p := range differing(now, result) {
		announced := slices.ContainsFunc(plan.Steps.Files, func(f transcript.File) bool { return strings.HasPrefix(f.Path+"/", p+"/") })
		if !announced {
			t.Fatalf("%s changed, and is not in %+v", p, plan.Steps)
		}
	}
	if shown.Changes != nil && rapid.Bool().Draw(t, "redo") {
		_, shown = w.undo(shown)
		if w.remember(shown, result); len(differing(now, w.project())) > 0 {
			t.Fatalf("undoing the undo left %q changed", differing(now, w.project()))
		}
	}
}

func TestUndoPutsEveryByteWhereItBelongs(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := &world{rig: newRig(t, "mkdir -p .git/objects .git/refs ../outside/a; echo x | tee .git/HEAD .git/b ../outside/b")}
		git, outside := w.snapshot(w.dir+"/.git"), w.snapshot(w.outside)
		w.edit(t)
		t.Repeat(map[string]func(*rapid.T){"turn": w.runTurn, "user": w.edit, "undo": w.undoSomething})
		w.is(w.dir+"/.git", git)
		w.is(w.outside, outside)
		if leaked := w.count(`SELECT count(*) FROM (SELECT id FROM blobs EXCEPT SELECT blob FROM files
			EXCEPT SELECT was_blob FROM changes EXCEPT SELECT became_blob FROM changes)`); leaked > 0 {
			t.Fatalf("%d blobs are kept for nothing", leaked)
		}
	})
}
