package workspace

import (
	"os/exec"
	"slices"
	"testing"
	"time"
)

// A guard that remembers a repository must answer as one that has never seen it.
func TestAChangeToARememberedRepositoryIsSeen(t *testing.T) {
	defer func(was time.Duration) { settleTime = was }(settleTime)
	settleTime = -time.Hour
	for change, c := range map[string]struct{ covered, held string }{
		"true": {covered: "a/.git/hooks"},
		"mkdir a/own; printf '[core]\nhooksPath = own' >> a/.git/config": {covered: "a/own"},
		"mkdir a/own; git config --global core.hooksPath own":            {covered: "a/own"},
		"touch lint; ln -s ../../../lint a/.git/hooks/pre-commit":        {covered: "lint"},
		"touch a/.git/config.worktree":                                   {covered: "a/.git/config.worktree"},
		"mv a b; ln -s b a":                                              {covered: "b/.git/config"},
		"echo ../other > a/.git/commondir":                               {held: "a/.git/commondir"},
	} {
		t.Run(change, func(t *testing.T) {
			t.Setenv("HOME", t.TempDir())
			set := &Set{}
			defer set.Close()
			w := set.At(t.TempDir())
			run := func(script string) {
				cmd := exec.Command("sh", "-ec", script)
				cmd.Dir = w.dir
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
			}
			stay := func(script string) ([]Cover, []Held) {
				s, err := w.Enter(hostGuest{}, "owner", true)
				if err != nil {
					t.Fatal(err)
				}
				run(script)
				held, err := s.Leave()
				if err != nil {
					t.Fatal(err)
				}
				return s.Covers, held
			}
			run("git init -q a; chmod u+w a/.git a/.git/config a/.git/hooks")
			// The next change must fall in a later tick of the file system's clock.
			for _, was := identify(w.dir + "/a/.git/hooks"); ; {
				run("touch clock")
				if _, now := identify(w.dir + "/clock"); now > was {
					break
				}
			}
			if stay("true"); w.guard.usual[w.dir+"/a/.git"] == nil {
				t.Fatal("the repository is not remembered")
			}
			if c.held != "" {
				if _, held := stay(change); len(held) != 1 || held[0].Path != w.dir+"/"+c.held {
					t.Errorf("held %+v", held)
				}
				return
			}
			run(change)
			if covers, _ := stay("true"); !slices.Contains(covers, Cover{Path: w.dir + "/" + c.covered}) {
				t.Errorf("covers %+v", covers)
			}
		})
	}
}
