package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/testkit/smalldisk"
	"github.com/interlock/interlock/locales"
)

// many is a script that fills a folder past the limit on ignored ones.
func many(dir string) string {
	return fmt.Sprintf("mkdir -p %s; (cd %[1]s; seq %d | xargs touch)", dir, limits.IgnoredFiles)
}

func TestALargeIgnoredFolderIsListedAndNotKept(t *testing.T) {
	r := newRig(t, `printf '\357\273\277build/\r\nsmall\r\n' >.gitignore; mkdir small; echo 1 >small/a; `+many("build/x")+"; "+many("web/node_modules"))
	if kept := r.turn("true"); kept.Changes != nil || r.count("SELECT count(blob) FROM files") != 2 {
		t.Errorf("kept %d files", r.count("SELECT count(blob) FROM files"))
	}
	e := r.turn("echo 2 | tee small/a build/x/1 build/new; rm -r web/node_modules")
	r.lists(e.Changes.FileList, "modify build/ Not kept: a large ignored folder.", "modify small/a", "delete web/node_modules/ Not kept: a large ignored folder.")
	plan, _ := r.undo(e)
	r.lists(plan.Steps, "modify small/a")
}

func TestIgnoringAFolderDoesNotExposeWhatWasKept(t *testing.T) {
	r := newRig(t, many("src")+"; echo 1 >src/main")
	r.turn("echo src >.gitignore")
	r.undo(r.turn("echo 2 >src/main"))
	if got := r.sh("cat src/main"); got != "1\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFolderThatIsNoLongerIgnoredIsKept(t *testing.T) {
	r := newRig(t, "echo data >.gitignore; "+many("data"))
	r.turn("true")
	r.sh("rm .gitignore")
	r.lists(r.turn("rm data/1").Changes.FileList, "delete data/1")
}

func TestLosingARepositoryIsSaid(t *testing.T) {
	r := newRig(t, "git init -q; git init -q inner")
	r.lists(r.turn("rm -rf .git/objects inner").Changes.FileList, "delete .git/ Not kept: it is git’s own.", "delete inner/.git/ Not kept: it is git’s own.")
}

func TestALaterCheckpointLooksOnlyAtWhatChanged(t *testing.T) {
	r := newRig(t, many("src"))
	r.turn("true")
	r.sh("echo 1 >src/1")
	var progress Progress
	end, _, err := r.Begin(ctx, "one", &progress)
	r.ok(err)
	r.sh("echo 2 >src/2")
	r.ok(end(&progress))
	if seen := progress.Seen.Load(); seen != 4 {
		t.Errorf("looked at %d paths, want the folder and one file, twice", seen)
	}
}

func TestALongListComesInPages(t *testing.T) {
	r := newRig(t, "")
	e := r.turn("seq -w 150 | xargs touch")
	page, err := r.Files(ctx, "one", e.Changes.ID, 110)
	if r.ok(err); len(e.Changes.Files) != firstFiles || e.Changes.Total != 150 || len(page.Files) != 40 || page.Files[0].Path != "111" {
		t.Errorf("got %+v, then %+v", e.Changes, page)
	}
}

func TestAStoppedCheckpointLosesNothingLater(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	r.turn("true")
	r.sh("echo 2 >a")
	stopped, stop := context.WithCancel(ctx)
	stop()
	if err := r.syncLocked(stopped, &pass{}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	r.undo(r.turn("rm a"))
	if got := r.sh("cat a"); got != "2\n" {
		t.Errorf("got %q", got)
	}
}

// kill leaves the markers as if that had been a moment ago, since a file's times are coarse.
func (r *rig) kill(turn *turn) {
	r.stop()
	info, err := os.Stat(turn.marker())
	r.ok(err)
	for probe := r.outside + "/clock"; ; {
		r.ok(os.WriteFile(probe, []byte{0}, 0o600))
		if now, err := os.Stat(probe); err != nil || now.ModTime().After(info.ModTime()) {
			return
		}
	}
}

func TestAKilledTurnIsToldFromWhatCameAfter(t *testing.T) {
	r := newRig(t, "mkdir src docs docs/old; echo 1 | tee src/a edited docs/old/b")
	turn := r.begin("one")
	r.sh("rm src/a; echo 2 >edited")
	r.kill(turn)
	r.sh("echo mine >edited; mv docs/old docs/new")
	e := r.showing(r.restart)
	plan, _ := r.undo(e)
	const late = " This may have changed after the turn was cut short."
	r.lists(plan.Steps, "create src/a")
	r.lists(plan.Skipped, "docs/new/b"+late, "docs/old/b"+late, "edited"+late)
	if e.Note == nil {
		t.Error("it does not say that the turn was cut short")
	}
	r.stop()
	if again := r.showing(r.restart); again.Changes != nil {
		t.Errorf("shown again: %+v", again)
	}
}

func TestChangesThatNeverReachedTheTranscriptAreShownAfterARestart(t *testing.T) {
	r := newRig(t, "")
	r.showErr = errors.New("full")
	r.turn("echo 1 >a")
	r.stop()
	r.sh("echo mine >b")
	r.showErr = nil
	r.lists(r.showing(r.restart).Changes.FileList, "create a")
}

func TestAKilledUndoIsShownAndCanBeFinished(t *testing.T) {
	r := newRig(t, "echo 1 | tee a b")
	was := r.snapshot(r.dir)
	e := r.turn("rm a b")
	undo := &turn{store: r.Store, id: "X", session: "one", undo: true}
	r.ok(r.startLocked(undo))
	r.sh("echo 1 | tee a " + undo.scratch())
	r.kill(undo)
	half := r.showing(r.restart)
	r.lists(half.Changes.FileList, "create a")
	plan, _ := r.undo(e)
	r.lists(plan.Skipped, "a It is already as it was.")
	if r.is(r.dir, was); !half.Changes.Undo {
		t.Error("it is not marked as an undo")
	}
}

func TestCheckpointsStayWithinTheirBound(t *testing.T) {
	r := newRig(t, "head -c 3000000 /dev/urandom >big; echo 1 >small")
	r.bound = 4 << 20
	_, unkept, err := r.Begin(ctx, "one", nil)
	r.ok(err)
	r.lists(unkept, "big")
	r.sh("rm big small")
	first := r.end(r.newest())
	r.lists(first.Changes.FileList, "delete big Not kept: there was no room.", "delete small")

	for range 8 {
		r.turn("head -c 1000000 /dev/urandom >data")
	}
	was := r.snapshot(r.dir)
	r.undo(r.turn("head -c 1000000 /dev/urandom >data"))
	r.is(r.dir, was)
	if _, err := r.Plan(ctx, "one", all(first)); control.Outcome(err) != string(control.NotFound) {
		t.Errorf("the oldest is still there: %v", err)
	}
	r.ok(r.Close())
	if info, err := os.Stat(r.path()); err != nil || info.Size() > r.bound {
		t.Errorf("%d bytes: %v", info.Size(), err)
	}
}

func TestChangesGoWithTheirSession(t *testing.T) {
	r := newRig(t, "")
	r.turn(`for i in $(seq 300); do seq -f "secret-$i-%g" $i >$i; done`)
	turn := r.begin("two")
	r.sh("echo kept >other")
	kept := r.end(turn)
	r.sh("rm [0-9]*")

	r.ok(r.Prune(func(session string) bool { return session == "two" }))
	if left := r.sh("grep -rac secret- ../data | grep -v :0 || true"); left != "" {
		t.Errorf("left in %s", left)
	}
	r.undo(kept)
	r.is(r.dir, snapshot{})
	r.ok(r.Prune(func(string) bool { return false }))
	if _, err := os.Stat(r.Store.dir); !gone(err) {
		t.Errorf("the folder is still there: %v", err)
	}
}

func TestADamagedFileIsNamed(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	r.turn("rm a")
	r.stop()
	r.ok(os.WriteFile(r.path(), []byte(strings.Repeat("x", 8192)), 0o600))
	r.restart()
	if _, _, err := r.Begin(ctx, "one", nil); !strings.Contains(locales.TextOf(err).In(locales.English), "delete "+r.Store.dir) {
		t.Errorf("got %v", err)
	}
}

func TestOnAFullDisk(t *testing.T) {
	small, inside := smalldisk.Run(t, 4<<20)
	if !inside {
		return
	}
	r := newRig(t, "echo 1 >a; head -c 3000000 /dev/urandom >big")
	r.data = small
	r.start()
	if _, _, err := r.Begin(ctx, "one", nil); err == nil || !strings.Contains(err.Error(), "MiB free") {
		t.Fatalf("began: %v", err)
	}
	r.sh("rm big")
	was := r.snapshot(r.dir)

	turn := r.begin("one")
	r.sh("rm a")
	r.trimLog()
	free := smalldisk.Fill(t, small)
	if err := turn.end(nil); err == nil {
		t.Fatal("it ended with no room")
	}
	free()
	e := r.showing(func() { r.begin("one") })
	r.end(r.newest())
	r.undo(e)
	r.is(r.dir, was)
}

func BenchmarkCheckpoint(b *testing.B) {
	for _, files := range []int{100, 100_000} {
		r := newRig(b, "")
		for i := range files {
			dir := fmt.Sprint(r.dir, "/", i/2000, "/", i/20)
			r.ok(os.MkdirAll(dir, 0o755))
			r.ok(os.WriteFile(fmt.Sprint(dir, "/", i), []byte(strings.Repeat(fmt.Sprintln("line of file", i), 100)), 0o644))
		}
		turn := func(do func()) {
			t := r.begin("one")
			do()
			r.ok(t.end(nil))
		}
		for _, c := range []struct {
			name            string
			prepare, during func()
		}{
			{"first", func() { r.ok(r.Prune(func(string) bool { return false })) }, func() {}},
			{"restarted", func() { r.stop(); r.restart() }, func() {}},
			{"unchanged", func() {}, func() {}},
			{"one edit", func() {}, func() { r.ok(os.WriteFile(r.dir+"/0/0/0", []byte(time.Now().String()), 0o644)) }},
		} {
			b.Run(fmt.Sprint(files, " files/", c.name), func(b *testing.B) {
				for range b.N {
					b.StopTimer()
					c.prepare()
					b.StartTimer()
					turn(c.during)
				}
			})
		}
	}
}
