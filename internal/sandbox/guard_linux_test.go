package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

func TestWhatRunsByItselfIsReadOnly(t *testing.T) {
	for name, c := range map[string]struct {
		setup, protected string
		blocked          []string
	}{
		"a repository": {setup: "git init -q", blocked: []string{
			"touch .git/hooks/pre-commit", "git config core.fsmonitor x", "mv .git old", "ln .git/config hard", "chmod 777 .git/hooks", "rm .git/config",
		}},
		"a nested repository": {setup: "git init -q a/b", blocked: []string{
			"touch a/b/.git/hooks/x", "mv a/b a/old", "mv a old",
		}},
		"a bare repository": {setup: "git init -q --bare a.git", blocked: []string{"touch a.git/hooks/x", "mv a.git old"}},
		"a .git file": {setup: "git init -q --separate-git-dir=real", blocked: []string{
			"echo gitdir: other > .git", "rm .git", "touch real/hooks/x", "mv real old",
		}},
		"a .git link": {setup: "git init -q; mv .git real; ln -s real .git", blocked: []string{"touch .git/hooks/x", "rm .git"}},
		"core.hooksPath": {setup: "git init -q; mkdir -p tools/hooks; git config core.hooksPath tools/hooks", blocked: []string{
			"touch tools/hooks/x", "mv tools old",
		}},
		"the user's core.hooksPath": {
			setup:   "git init -q; mkdir hooks; git config --global core.hooksPath hooks",
			blocked: []string{"touch hooks/x"},
		},
		"one core.hooksPath among plain repositories": {
			setup:   "for r in a b c d e f g h; do git init -q $r; done; mkdir e/hooks; git -C e config core.hooksPath hooks",
			blocked: []string{"touch e/hooks/x"},
		},
		"the user's core.hooksPath in each repository": {
			setup:   "for r in a b; do git init -q $r; mkdir $r/hooks; done; git config --global core.hooksPath hooks",
			blocked: []string{"touch a/hooks/x", "touch b/hooks/x"},
		},
		"the hooks of a repository around it": {
			setup:   "git init -q ..; mkdir hooks; git config core.hooksPath 'work space/hooks'",
			blocked: []string{"touch hooks/x"},
		},
		"a linked hook": {setup: "git init -q; touch lint; ln -s ../../lint .git/hooks/pre-commit", blocked: []string{
			"echo x > lint", "rm lint",
		}},
		"included config": {setup: "git init -q; touch shared; git config include.path ../shared", blocked: []string{"echo x > shared"}},
		"a protected folder": {setup: "mkdir -p my/plugins; ln -s my/plugins link", protected: "my/plugins", blocked: []string{
			"touch my/plugins/x", "touch link/x", "mv my/plugins my/old", "mv my old",
		}},
		"a protected folder behind a link": {setup: "mkdir real; ln -s real plugins", protected: "plugins", blocked: []string{"touch real/x", "ln -sfn . plugins"}},
		"settings": {setup: "mkdir -p .vscode .claude .husky web/.cargo; touch .envrc .mcp.json", blocked: []string{
			"touch .vscode/tasks.json", "echo x > .envrc", "rm .mcp.json", "touch .claude/settings.json", "touch .husky/post-commit", "touch web/.cargo/config.toml",
		}},
		"a file with a name outside": {setup: "ln ~/key shared", blocked: []string{"echo x > shared", "chmod 777 shared"}},
		"a conda environment":        {setup: "mkdir -p env/conda-meta env/lib; ln ~/key env/lib/a", blocked: []string{"touch env/lib/b"}},
		"pnpm's folder": {
			setup:   "mkdir -p node_modules/.pnpm/dep; ln ~/key node_modules/.pnpm/dep/index.js; ln -s .pnpm/dep node_modules/dep",
			blocked: []string{"echo x > node_modules/dep/index.js", "mv node_modules old"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup, strings.Fields(c.protected)...)
			w.blocks(true, c.blocked...)
			w.allows(true, "echo x >> file")
		})
	}
}

func TestAWorkspaceInsideAProtectedFolderIsReadOnly(t *testing.T) {
	newWorld(t, "", "..").blocks(true, "touch new")
}

func TestALinkMadeBetweenCommandsIsNoticed(t *testing.T) {
	w := newWorld(t, "")
	w.allows(true, "echo x > own; ln own twin", "echo y > twin")
	w.outside("ln ~/key shared; ln file ~/copy")
	w.blocks(true, "echo x > shared", "echo x > file")
}

func TestPackagesThatTheUserInstallsMeanwhileAreCovered(t *testing.T) {
	w := newWorld(t, "")
	running := w.start(true)
	if !running.does("mkdir -p own/.pnpm; touch own/.pnpm/a; ln own/.pnpm/a own/.pnpm/b; ln file own/.pnpm") {
		t.Fatal("it cannot link two names of its own")
	}
	for range 2 {
		w.outside("rm -rf node_modules; mkdir -p node_modules/.pnpm/dep; ln ~/key node_modules/.pnpm/dep/index.js")
		if !running.until("test ! -w node_modules/.pnpm/dep/index.js") || !running.does("touch own/.pnpm/c") {
			t.Error("the wrong folder is read-only")
		}
	}
	running.sleep()
	w.allows(true, "rm -r own")
}

func TestWhatIsNewIsHeld(t *testing.T) {
	for name, c := range map[string]struct{ setup, protected, line, gone string }{
		"editor tasks":         {line: "mkdir .vscode; echo {} > .vscode/tasks.json", gone: ".vscode/tasks.json"},
		"another letter case":  {line: "echo x > .ENVRC", gone: ".ENVRC"},
		"a folder moved in":    {line: "mkdir -p a/b; echo x > a/b/settings.json; mv a/b .claude", gone: ".claude/settings.json"},
		"a link":               {line: "ln -s file .envrc", gone: ".envrc"},
		"one out of a package": {setup: "mkdir -p node_modules/a", line: "touch node_modules/a/.envrc; mv node_modules/a a", gone: "a/.envrc"},
		"a hook":               {line: "git init -q; touch .git/hooks/pre-commit", gone: ".git/hooks/pre-commit"},
		"a config that runs":   {setup: "git init -q", line: "git init -q a/b; git -C a/b config core.fsmonitor x", gone: "a/b/.git/config"},
		"a bare repository":    {line: "git init -q --bare; git config core.pager x", gone: "config"},
		"a .git file":          {line: "echo gitdir: /elsewhere > .git", gone: ".git"},
		"commondir":            {setup: "git init -q", line: "echo ../other > .git/commondir", gone: ".git/commondir"},
		"one in a locked folder": {
			line: "mkdir -p /tmp/a/b; touch /tmp/a/b/.envrc; mkdir -m 300 a; mv /tmp/a/b a; chmod 500 a/b; chmod 100 a", gone: "a/b/.envrc",
		},
		"missing hooks": {
			setup: "git init -q; git config core.hooksPath tools/hooks",
			line:  "mkdir -p real/hooks; touch real/hooks/x; ln -s real tools", gone: "tools/hooks/x",
		},
		"missing config":             {setup: "git init -q; git config include.path ../shared", line: "touch shared", gone: "shared"},
		"a missing protected folder": {protected: "cache", line: "mkdir cache; touch cache/app.wasm", gone: "cache/app.wasm"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup, strings.Fields(c.protected)...)
			w.allows(true, "echo x >> file")
			if r := w.inside(c.line, true); len(r.held) != 1 {
				t.Errorf("%+v", r)
			}
			w.outside("chmod -R u+rwx .; test ! -e " + c.gone)
			w.allows(true, "echo x >> file")
		})
	}
}

func TestPlainGitIsLeftAlone(t *testing.T) {
	w := newWorld(t, "git init -q origin; cd origin; mkdir .vscode; touch .vscode/settings.json; git add .; git commit -qm first")
	w.allows(true, "git init -q", "git clone -q origin copy && test -e copy/.vscode/settings.json", "git -C origin worktree add -q ../tree",
		"git init -q --bare bare.git", "mkdir -p node_modules/a/.vscode && touch node_modules/a/.vscode/settings.json",
		"git init -q scratch && git -C scratch config user.name Bo && rm -rf scratch")
}

func TestWhatIsHeldCanBePutBack(t *testing.T) {
	w := newWorld(t, "")
	running := w.start(true)
	if !running.does("echo 'use node' > .envrc") || !running.until("test ! -e .envrc") {
		t.Fatal("it stayed in force while the turn went on")
	}
	held := running.sleep()
	if len(held) != 1 || held[0].Text != "use node\n" {
		t.Fatalf("got %+v", held)
	}
	must(t, running.Wake(t.Context(), true))
	running.does("echo other > .envrc.held-*")
	if must(t, held[0].PutBack()); running.does("echo x >> .envrc") || running.sleep() != nil || w.outside("cat .envrc") != "use node\n" {
		t.Error("what was put back is not what was shown, or is not protected")
	}
	if locales.TextOf(held[0].PutBack())["zh"] == "" {
		t.Error("putting back replaced a file")
	}
}

func TestPlantingWithoutEndIsStopped(t *testing.T) {
	running := newWorld(t, "").start(true)
	running.does("while :; do echo x > .envrc; done")
	if _, err := running.Wait(); !strings.Contains(locales.TextOf(err)["en"], fmt.Sprint(limits.HeldFiles)) {
		t.Errorf("got %v", err)
	}
}

func TestWhatTheUserDoesMeanwhileStands(t *testing.T) {
	const branches = `git init -q; echo a > .envrc; mkdir .vscode; echo a > .vscode/tasks.json; git add .; git commit -qm a; git branch first
		echo b | tee .envrc > .vscode/tasks.json; git commit -qam b; git init -q ~/mine; git -C ~/mine config core.pager less; git clone -q . nested; git -C nested config core.pager less
		touch -d 2000-01-01 ~/then; until touch ~/now; test ~/now -nt ~/mine/.git/config; do :; done`
	for name, c := range map[string]struct{ user, stands, protected string }{
		"a checkout":       {"git checkout -q first", "grep a .envrc; grep a .vscode/tasks.json", ".envrc"},
		"an editor's save": {"echo c > new; mv new .envrc", "grep c .envrc", ".envrc"},
		"a setting":        {"git config core.pager less", "git config core.pager", ".git/config"},
		"a clone":          {"git clone -q . copy", "test -e copy/.envrc -a -e copy/.git/config", ""},
		"a worktree":       {"git worktree add -q tree first; git worktree add -q ~/tree -b other", "git -C tree status; git -C ~/tree status; test -f tree/.git", ""},
		"a move":           {"mv nested moved", "git -C moved config core.pager; test -e moved/.envrc", "moved/.git/config"},
		"a move from afar": {"mv ~/mine .", "git -C mine config core.pager", "mine/.git/config"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, branches)
			running := w.start(true)
			w.outside(c.user)
			if c.protected != "" && !running.until("test ! -w "+c.protected) {
				t.Errorf("%s has lost its protection", c.protected)
			}
			held := running.sleep()
			if slices.ContainsFunc(held, func(h workspace.Held) bool { return h.Aside != "" }) || (held != nil) != slices.Contains([]string{".envrc", ".git/config"}, c.protected) {
				t.Errorf("held %+v", held)
			}
			w.outside(c.stands)
		})
	}
}

func TestAWriteThatSlipsInBehindTheUsersIsHeld(t *testing.T) {
	for range 20 {
		w := newWorld(t, "echo a > .envrc")
		running := w.start(true)
		running.does("(until echo planted >> .envrc; do :; done) 2>/dev/null &")
		w.outside("echo b > new; mv new .envrc")
		running.does("kill %1; wait")
		if running.sleep(); strings.Contains(w.outside("cat .envrc || true"), "planted") {
			t.Fatal("it is in force")
		}
	}
}

func TestAChangeBetweenTurnsIsTheUsers(t *testing.T) {
	w := newWorld(t, "")
	running := w.start(true)
	running.sleep()
	w.outside("echo x > .envrc; git init -q; git config core.pager less")
	if must(t, running.Wake(t.Context(), true)); running.does("echo y > .envrc") || running.sleep() != nil {
		t.Error("it is not protected, or was held")
	}
}

type absent struct{}

func (absent) Cover([]workspace.Cover) error { return nil }
func (absent) Kill(error)                    {}

func TestTheNextStartFinishesWhatAKillCutShort(t *testing.T) {
	w := newWorld(t, "echo mine > .mcp.json")
	_, err := w.spec.Workspace.Enter(absent{}, "owner", true)
	must(t, err)
	w.workspaces.Close()
	w.outside("git init -q a; touch a/.git/hooks/post-commit")

	next := &workspace.Set{Data: w.workspaces.Data}
	defer next.Close()
	for _, want := range []int{1, 0} {
		if owner, held, err := next.At(w.spec.Workspace.Dir()).Recover(); err != nil || len(held) != want || want == 1 && owner != "owner" {
			t.Errorf("got %q, %+v, %v", owner, held, err)
		}
	}
	w.outside("test ! -e a/.git/hooks/post-commit -a -e .mcp.json")
}

// BenchmarkHold times how long a new file stays in force.
func BenchmarkHold(b *testing.B) {
	w := newWorld(b, "git init -q")
	path := w.spec.Workspace.Dir() + "/.envrc"
	var total, worst time.Duration
	for b.Loop() {
		stay, err := w.spec.Workspace.Enter(absent{}, "owner", true)
		start := time.Now()
		for must(b, err, os.WriteFile(path, nil, 0o600)); exists(path); {
			runtime.Gosched()
		}
		total, worst = total+time.Since(start), max(worst, time.Since(start))
		held, err := stay.Leave()
		must(b, err, os.Remove(held[0].Aside))
	}
	b.ReportMetric(float64(total.Microseconds())/float64(b.N), "µs/hold")
	b.ReportMetric(float64(worst.Microseconds()), "worst-µs")
}
