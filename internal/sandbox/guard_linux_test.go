package sandbox

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatRunsUnconfinedIsReadOnly(t *testing.T) {
	for name, c := range map[string]struct {
		setup, protected string
		blocked          []string
	}{
		"a repository": {setup: "git init -q", blocked: []string{
			"touch .git/hooks/pre-commit", "git config core.fsmonitor x", "echo ../other > .git/commondir",
			"mv .git old", "rm -r .git", "ln .git/config hard", "chmod 777 .git/hooks",
		}},
		"a nested repository": {setup: "git init -q a/b", blocked: []string{
			"touch a/b/.git/hooks/x", "mv a/b a/old", "mv a old",
		}},
		"a bare repository": {setup: "git init -q --bare a.git", blocked: []string{"touch a.git/hooks/x", "mv a.git old"}},
		"a .git file": {setup: "git init -q --separate-git-dir=real", blocked: []string{
			"echo gitdir: other > .git", "rm .git", "touch real/hooks/x", "mv real old",
		}},
		"a .git link": {setup: "git init -q; mv .git real; ln -s real .git", blocked: []string{"touch .git/hooks/x"}},
		"core.hooksPath": {setup: "git init -q; mkdir -p tools/hooks; git config core.hooksPath tools/hooks", blocked: []string{
			"touch tools/hooks/x", "mv tools old",
		}},
		"the user's core.hooksPath": {
			setup:   "git init -q; mkdir hooks; git config --global core.hooksPath hooks",
			blocked: []string{"touch hooks/x"},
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
		"a protected folder behind a link": {setup: "mkdir real; ln -s real plugins", protected: "plugins", blocked: []string{"touch real/x"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup, strings.Fields(c.protected)...)
			w.blocks(true, c.blocked...)
			w.allows(true, "echo x >> file")
		})
	}
}

func TestGitCanStillRead(t *testing.T) {
	w := newWorld(t, "git init -q; git add file; git -c user.name=a -c user.email=a@b commit -qm first")
	w.allows(true, "echo x >> file; git status --short | grep 'M file' && git diff | grep +x && git log | grep first")
}

func TestAWorkspaceInsideAProtectedFolderIsReadOnly(t *testing.T) {
	newWorld(t, "", "..").blocks(true, "touch new")
}

func TestWhatNoMountCanCoverIsMovedAside(t *testing.T) {
	for name, c := range map[string]struct{ setup, protected, line, after string }{
		"a new repository":        {line: "git init -q", after: "test ! -e .git; test -d .git.disabled-*/hooks"},
		"a new nested repository": {setup: "git init -q", line: "git init -q a/b", after: "test ! -e a/b/.git; test -d .git"},
		"a new .git file":         {line: "echo gitdir: x > .git", after: "test ! -e .git"},
		"a new bare repository":   {line: "git init -q --bare", after: "! git rev-parse --git-dir"},
		"one in a locked folder":  {line: "git init -q a/b; chmod 500 a/b; chmod 100 a", after: "chmod -R u+rwx a; test ! -e a/b/.git"},
		"a replaced .git link": {
			setup: "git init -q; mv .git real; ln -s real .git",
			line:  "rm .git; mkdir .git", after: `test "$(readlink .git)" = real`,
		},
		"missing hooks": {
			setup: "git init -q; git config core.hooksPath tools/hooks",
			line:  "mkdir -p real/hooks; ln -s real tools", after: "test ! -e tools/hooks",
		},
		"missing config":             {setup: "git init -q; git config include.path ../shared", line: "touch shared", after: "test ! -e shared"},
		"a missing protected folder": {protected: "cache", line: "mkdir cache; touch cache/app.wasm", after: "test ! -e cache"},
		"a replaced link to a protected folder": {
			setup: "ln -s ~ plugins", protected: "plugins/x",
			line: "ln -sfn . plugins", after: `test "$(readlink plugins)" = ~`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup, strings.Fields(c.protected)...)
			w.allows(true, "echo x >> file")
			if result, out := w.inside(c.line, true); len(result.Disabled) != 1 {
				t.Errorf("%+v\n%s", result, out)
			}
			w.outside(c.after)
		})
	}
}

// onOutput runs something, outside the sandbox, when a command prints.
type onOutput func()

func (do onOutput) Write(p []byte) (int, error) {
	do()
	return len(p), nil
}

func TestARepositoryPutInThePlaceOfAnotherIsNew(t *testing.T) {
	for _, c := range []struct{ setup, meanwhile string }{
		{"git init -q a", "mv a/.git a/moved"},
		{"git init -q --bare a", "rm a/HEAD; mv a moved"},
	} {
		w := newWorld(t, c.setup)
		result, err := w.Run(t.Context(), Command{
			Workspace: w.project, Line: "echo started; until test -e go; do sleep 0.01; done; git init -q a >/dev/null 2>&1", Writable: true,
			Output: onOutput(func() { w.outside(c.meanwhile + "; touch go") }),
		})
		if err != nil || !slices.ContainsFunc(result.Disabled, func(name string) bool { return strings.HasPrefix(name, "a/.git.") }) {
			t.Errorf("%+v: %+v, %v", c, result, err)
		}
	}
}
