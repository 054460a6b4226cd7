package sandbox

import (
	"os"
	"testing"
)

func TestToolsUnderHomeRunAndTheirTokensStayHidden(t *testing.T) {
	w := newWorld(t, `cd
		tool() { mkdir -p "$(dirname $1)" "$(dirname $2)"; echo data > $2; printf '#!/bin/sh\ncat %s' ~/$2 > $1; chmod +x $1; }
		tool .cargo/bin/rusty .rustup/toolchains/stable/data
		tool .nvm/versions/node/v24/bin/ls .nvm/versions/node/v24/lib/data
		tool .local/share/pipx/venvs/t/bin/linked .local/share/pipx/venvs/t/lib/data
		mkdir -p .local/bin .local/share/keyrings; ln -s ../share/pipx/venvs/t/bin/linked .local/bin
		echo secret | tee .cargo/credentials.toml .local/share/keyrings/login > /dev/null
		printf '@shop:registry=https://npm.example.com/\r\n//npm.example.com/:_authToken=secret\r\n' > .npmrc
		ln -s ~/data/store .local/bin/store; ln -s ~ .local/bin/home`)
	t.Setenv("PATH", w.home+"/.cargo/bin:"+w.home+"/.nvm/versions/node/v24/bin:"+w.home+"/.local/bin:"+w.home+":"+os.Getenv("PATH"))
	w.allows(false, "rusty | grep data", "ls | grep data", "linked | grep data", `grep @shop "$npm_config_globalconfig"`)
	w.blocks(true, "grep -Rs secret "+w.home+" /run/interlock | grep .", "touch "+w.home+"/.cargo/bin/new", "echo >> "+w.home+"/.local/bin/linked")
}

// An agent can write these, and so must not choose what the next command is shown.
func TestNothingInAProjectWidensTheView(t *testing.T) {
	w := newWorld(t, `git init -q ~/private; mkdir -p ~/.ssh bin; echo secret > ~/.ssh/id; ln -s ~/.ssh/id bin/tool; ln -s ~/.ssh tools
		echo "gitdir: $HOME/private/.git" > .git`)
	dir := w.spec.Workspace.Dir()
	t.Setenv("PATH", dir+"/bin:"+dir+"/tools:"+os.Getenv("PATH"))
	w.blocks(true, "cat bin/tool", "cat tools/id", "ls "+w.home+"/private/.git")
	w.outside("rm .git; git init -q; git config core.excludesFile ~/.ssh/id")
	w.blocks(true, "grep -rs secret /run/interlock | grep .")
}

const firstCommit = "git init -q; mkdir -p app lib; echo a > app/a; echo b > lib/b; git add .; git commit -qm first; "

func TestGitWorksInside(t *testing.T) {
	for name, c := range map[string]struct{ setup, project string }{
		"a repository": {firstCommit, "."},
		"a worktree":   {firstCommit + "git worktree add -q ~/tree", "../../tree"},
		"a submodule":  {firstCommit + "git clone -q . ~/origin; git -c protocol.file.allow=always submodule -q add ~/origin sub", "sub"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup+"\nmkdir -p ~/.config/git; echo '*.swp' > ~/.config/git/ignore")
			w.moveTo(c.project)
			w.outside(`printf '#!/bin/sh\ntest ! -e %s/key && touch hooked' ~ > "$(git rev-parse --git-path hooks)/post-commit"
				chmod +x "$(git rev-parse --git-path hooks)/post-commit"`)
			w.allows(false, `test -z "$(git status --short)"`)
			w.allows(true, "echo x >> app/a; touch a.swp; git mv lib moved && git add . && git commit -m second && git checkout -b topic && git stash list")
			if got := w.outside("git log -1 --format=%an --name-only; ls hooked"); got != "Ada\n\napp/a\nmoved/b\nhooked\n" {
				t.Errorf("outside, git says %q", got)
			}
			w.blocks(true, "git config core.pager x", `touch "$(git rev-parse --git-path hooks)/x"`, "rm -f .git")
		})
	}
}

func TestGitHasPlainAliasesAndAddsNothingHeld(t *testing.T) {
	w := newWorld(t, "git init -q; git config --global alias.st status; git config --global alias.up '!echo secret'")
	w.inside("touch .envrc", true)
	w.allows(true, `git st && git add -A && test "$(git ls-files)" = file`)
	w.blocks(true, "git up")
}

func TestGitReadsFromASubfolder(t *testing.T) {
	w := newWorld(t, "echo '*.log' > .gitignore; "+firstCommit)
	w.moveTo("app")
	w.allows(true, `echo x >> a; touch x.log; test "$(git status --short)" = " M a" && git diff | grep +x && git log | grep first`)
	w.blocks(true, "cat ../lib/b", "git commit -am second")
}
