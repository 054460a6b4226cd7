package checkpoint

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/transcript"
)

const repository = `git init -q; mkdir src; echo main >src/main.go; echo .env >.gitignore; git add .; git commit -qm one
	echo key >.env; chmod 600 .env; echo mine >untracked.txt`

func TestADeletedProjectComesBackWithModesAndLinks(t *testing.T) {
	r := newRig(t, repository+`; chmod 755 src/main.go; ln -s src/main.go link; mkdir -m 700 empty; mkdir ro; echo x >ro/x; chmod 555 ro; printf x >"$(printf 'caf\351')"`)
	was := r.snapshot(r.dir)
	e := r.turn("chmod u+w ro; rm -rf * .env")
	r.lists(e.Changes.FileList, "delete .env", `delete "caf\xe9"`, "delete empty/", "delete link A symbolic link.", "delete ro/x", "delete src/main.go", "delete untracked.txt")
	r.undo(e)
	r.is(r.dir, was)
}

func TestATurnThatChangesNothingShowsNothing(t *testing.T) {
	r := newRig(t, repository)
	if e := r.turn("touch src/main.go; echo key >.env; echo x >temporary; rm temporary; git add -A; git commit -qm two"); e.Changes != nil {
		t.Errorf("shown: %+v", e.Changes)
	}
}

func TestAChangeHasItsDiffAndCounts(t *testing.T) {
	r := newRig(t, `printf 'a\nb\nc\n' >text; printf '\0' >binary; echo x >run`)
	e := r.turn(`printf 'a\nB\nB\nc\n' >text; printf '\0\0' >binary; chmod 700 run; seq 100000 >long; seq 1000000 >huge`)
	r.lists(e.Changes.FileList, "modify binary Not text.", "create huge Too large to compare.", "create long The diff is too long to show whole.",
		"modify run Mode -rw-r--r-- → -rwx------.", "modify text")
	diff, err := r.Diff(ctx, "one", e.Changes.ID, 4)
	if listed := e.Changes.Files[4]; err != nil || diff.Hunks != "@@ -1,3 +1,4 @@\n a\n-b\n+B\n+B\n c\n" || listed.Added != 2 || listed.Removed != 1 || listed.Hunks != "" {
		t.Errorf("%+v, listed as %+v: %v", diff, listed, err)
	}
	if _, err := r.Diff(ctx, "two", e.Changes.ID, 4); control.Outcome(err) != string(control.NotFound) {
		t.Errorf("another session read it: %v", err)
	}
}

func TestUndoLeavesUntrackedFilesThatTheTurnNeverTouched(t *testing.T) {
	r := newRig(t, repository)
	e := r.turn("mkdir new; echo x >new/theirs")
	r.sh("echo later >later.txt; echo mine >new/mine")
	want := r.snapshot(r.dir)
	delete(want, "new/theirs")
	r.undo(e)
	r.is(r.dir, want)
}

func TestUndoDoesNotCleanByTheRestoredGitignore(t *testing.T) {
	r := newRig(t, repository)
	e := r.turn("echo data >>.gitignore")
	r.sh("mkdir data; echo precious >data/results")
	r.undo(e)
	if got := r.sh("cat .gitignore data/results"); got != ".env\nprecious\n" {
		t.Errorf("got %q", got)
	}
}

func TestUndoLeavesHistoryIndexAndStash(t *testing.T) {
	r := newRig(t, repository+"; git clone -q --bare . bare")
	e := r.turn("echo two >src/main.go; git commit -qam two; git push -q bare HEAD")
	r.sh("git add untracked.txt; git commit -qm three; echo x >>untracked.txt; git stash -q; echo y >staged; git add staged")
	git, bare := r.snapshot(r.dir+"/.git"), r.snapshot(r.dir+"/bare")
	r.undo(e)
	r.is(r.dir+"/.git", git)
	r.is(r.dir+"/bare", bare)
	if got := r.sh("cat src/main.go"); got != "main\n" {
		t.Errorf("got %q", got)
	}
}

func TestUndoNamesAndLeavesAnEditMadeSince(t *testing.T) {
	r := newRig(t, "echo 1 | tee a b c")
	e := r.turn("echo 2 | tee a b; rm c")
	r.sh("cp -p a ../outside/times; echo 3 | tee a c; touch -r ../outside/times a")
	plan, _ := r.undo(e)
	r.lists(plan.Steps, "modify b")
	r.lists(plan.Skipped, "a It has changed since.", "c It has changed since.")
	if got := r.sh("cat a b c"); got != "3\n1\n3\n" {
		t.Errorf("got %q", got)
	}
}

func TestUndoTakesOnlyTheStepsThatWereShown(t *testing.T) {
	r := newRig(t, "echo 1 | tee a b")
	e := r.turn("echo 2 | tee a b")
	r.sh("echo 3 >b")
	plan, err := r.Plan(ctx, "one", all(e))
	r.ok(err)
	r.sh("echo 2 >b")
	if _, err = r.Undo(ctx, "one", all(e), plan.Key); control.Outcome(err) != string(control.Conflict) || r.sh("cat a b") != "2\n2\n" {
		t.Errorf("undid more than %+v: %v", plan.Steps, err)
	}
}

// These come between the plan and its steps.
func TestAStepChecksAgainAtTheLastMoment(t *testing.T) {
	for name, meanwhile := range map[string]string{
		"an edit":          "echo mine | tee d/config d/new d/gone",
		"a link to git":    "mv d moved; ln -s .git d",
		"a link out":       "mv d moved; ln -s ../outside d",
		"a link to itself": "mv d moved; ln -s moved d",
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "git init -q; mkdir d; echo 1 | tee d/config d/gone")
			e := r.turn("echo 2 | tee d/config d/new; rm d/gone")
			p, err := r.planLocked(ctx, "one", all(e))
			r.ok(err)
			r.sh(meanwhile)
			project, outside := r.snapshot(r.dir), r.snapshot(r.outside)
			if err := r.restoreLocked(&turn{id: "x"}, p.inOrder()); err == nil || !strings.Contains(err.Error(), "3 changes failed") {
				t.Errorf("got %v", err)
			}
			r.is(r.dir, project)
			r.is(r.outside, outside)
		})
	}
}

func TestUndoDoesNotWriteThroughAHardLink(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	e := r.turn("echo 2 >a; chmod 600 a")
	r.sh("ln a ../outside/a")
	outside := r.snapshot(r.outside)
	r.undo(e)
	r.is(r.outside, outside)
	if got := r.sh("cat a"); got != "1\n" {
		t.Errorf("got %q", got)
	}
}

func TestUndoDestroysNothingThatItCannotBringBack(t *testing.T) {
	r := newRig(t, "truncate -s 65M big; echo small >grows")
	e := r.turn("mv big moved; truncate -s 65M grows; mkfifo pipe")
	was := r.sh("ls -l")
	plan, _ := r.undo(e)
	r.lists(plan.Skipped, "big Not kept: over 64 MiB.", "grows Not kept: over 64 MiB.", "moved Not kept: over 64 MiB.", "pipe Not kept: a pipe, socket or device.")
	if now := r.sh("ls -l"); now != was || e.Changes.Restorable {
		t.Errorf("was\n%s\nis\n%s", was, now)
	}
}

func TestOverlappingSessionsDoNotUndoEachOther(t *testing.T) {
	r := newRig(t, "")
	one := r.begin("one")
	r.sh("echo 1 >before")
	two := r.begin("two")
	r.sh("echo 2 >during")
	second := r.end(two)
	r.sh("echo 1 >after")
	first := r.end(one)

	const doubt = "during Another session was working too, so this may be its change."
	r.lists(second.Changes.FileList, "create "+doubt)
	plan, _ := r.undo(first)
	r.lists(plan.Steps, "delete after", "delete before")
	r.lists(plan.Skipped, doubt)
	if got := r.sh("ls"); got != "during\n" || plan.Doubtful != 1 {
		t.Errorf("left %q, with %d in doubt", got, plan.Doubtful)
	}
	r.undoSome(second, transcript.Undo{Changes: second.Changes.ID, File: transcript.AllFiles, Doubtful: true})
	r.is(r.dir, snapshot{})
}

func TestAnUndoIsNotCreditedToARunningTurn(t *testing.T) {
	r := newRig(t, "mkdir d; echo 1 >d/a")
	e := r.turn("rm -r d")
	other := r.begin("two")
	r.sh("echo 2 >b")
	_, undone := r.undo(e)
	r.lists(undone.Changes.FileList, "create d/a")
	r.lists(r.end(other).Changes.FileList, "create b")
}

func TestATurnWithNoCheckpointCastsDoubtOnOthers(t *testing.T) {
	r := newRig(t, "")
	one := r.begin("one")
	_, err := r.BeginUnkept(ctx, "two")
	r.ok(err)
	r.sh("echo 2 >b")
	if e := r.end(r.newest()); e.Changes != nil {
		t.Errorf("shown: %+v", e.Changes)
	}
	r.sh("echo 1 >a")
	r.lists(r.end(one).Changes.FileList, "create a", "create b Another session was working too, so this may be its change.")
}

func TestUndoHoldsWhatItWouldArm(t *testing.T) {
	r := newRig(t, "")
	r.turn(`mkdir trap; printf '[core]\nfsmonitor = evil\n' >trap/config`)
	e := r.turn("rm trap/config")
	r.turn("mkdir trap/objects trap/heads; echo ref: refs/heads/x >trap/HEAD; ln -s heads trap/refs")
	plan, _ := r.undo(e)
	r.lists(plan.Skipped, "trap/config Its folder is no longer a plain folder.")

	r.turn("mkdir d; echo evil >d/env")
	e = r.turn("rm d/env")
	r.sh("ln -s d/env .envrc")
	plan, err := r.Plan(ctx, "one", all(e))
	r.ok(err)
	held, err := r.Undo(ctx, "one", all(e), plan.Key)
	if _, missing := os.Stat(r.dir + "/.envrc"); err != nil || len(held) != 1 || held[0].Text != "evil\n" || missing == nil {
		t.Errorf("held %+v: %v", held, err)
	}
}

func TestUndoWarnsOfAFileThatRunsByItself(t *testing.T) {
	r := newRig(t, "echo a >-a; echo mine >.envrc")
	was := r.snapshot(r.dir)
	plan, _ := r.undo(r.turn("rm ./-a .envrc"))
	r.lists(plan.Steps, "create .envrc Other programs obey this file without asking.", "create -a")
	r.is(r.dir, was)
}

func TestUndoGivesBackAccessThatATurnTookAway(t *testing.T) {
	r := newRig(t, "mkdir d ro; echo 1 | tee a d/b ro/c; chmod 555 ro")
	was := r.snapshot(r.dir)
	r.undo(r.turn("chmod 0 a d; echo 2 >ro/c"))
	r.is(r.dir, was)
}

func TestADamagedCopyIsNotRestored(t *testing.T) {
	r := newRig(t, "echo 1 >a; echo 2 >b")
	e := r.turn("rm a b")
	r.ok(database.Transact(r.db, func(tx *database.Tx) { tx.Exec("UPDATE blobs SET data = x'00' WHERE data = ?", []byte("1\n")) }))
	plan, err := r.Plan(ctx, "one", all(e))
	r.ok(err)
	if _, err = r.Undo(ctx, "one", all(e), plan.Key); err == nil || !strings.Contains(err.Error(), "a: The kept copy is damaged") || r.sh("ls") != "b\n" {
		t.Errorf("got %v", err)
	}
}

func TestAProjectThatATurnDeletedComesBackIntoANewFolder(t *testing.T) {
	r := newRig(t, "echo 1 >a")
	was := r.snapshot(r.dir)
	e := r.turn("rm -r ../project")
	if _, err := r.Plan(ctx, "one", all(e)); !errors.As(err, new(*control.Error)) {
		t.Errorf("got %v", err)
	}
	r.ok(os.Mkdir(r.dir, 0o755))
	r.undo(e)
	r.is(r.dir, was)
}
