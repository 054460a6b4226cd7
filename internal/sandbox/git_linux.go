package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/workspace"
)

const (
	gitTimeout = 10 * time.Second
	// gitSettings are the user's own that git gets inside. Others can hold tokens.
	gitSettings = `^(user\.(name|email)|alias\.[a-z0-9-]+|init\.defaultbranch|core\.(excludesfile|autocrlf|eol)|pull\.(rebase|ff))$`
)

// askGit begins to read git's settings, and returns a function that waits for them. It
// is nil if there is no git.
func askGit(ctx context.Context, w *workspace.Workspace) (settings func() []byte) {
	list := w.Git(ctx, "config", "--null", "--show-scope", "--get-regexp", gitSettings)
	if list == nil {
		return nil
	}
	answer := make(chan []byte, 1)
	go func() {
		out, _ := list.Output() // it fails when nothing matches
		answer <- out
	}()
	return func() []byte { return <-answer }
}

// addGit gives git the user's identity and ignores, and shows a git folder that lies
// outside the project.
func (v *view) addGit(ctx context.Context, w *workspace.Workspace, out []byte) error {
	home, _ := workspace.Resolve("~")
	ignores := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config"), "git", "ignore")
	// Housekeeping in the background would be killed with its command, in mid-write.
	config := "[include]\npath = /etc/gitconfig\n[gc]\nautoDetach = false\n[maintenance]\nautoDetach = false\n"
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 2; fields = fields[2:] {
		key, value, _ := strings.Cut(fields[1], "\n")
		section, name, _ := strings.Cut(key, ".")
		switch {
		case fields[0] != "global": // a repository's own could name any file as its ignores
		case section == "alias" && strings.HasPrefix(value, "!"): // a script
		case key == "core.excludesfile":
			ignores, _ = workspace.Resolve(value)
		default:
			config += fmt.Sprintf("[%s]\n%s = \"%s\"\n", section, name, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(value))
		}
	}
	var ignored []byte
	if !v.workspaces.Writable(ignores) {
		ignored, _ = os.ReadFile(ignores) // most people have none
	}
	v.made[ownDir+"/gitignore"] = append(ignored, "\n"+workspace.HeldPattern+"\n"...)
	config += "[core]\nexcludesFile = " + ownDir + "/gitignore\n"
	v.env["GIT_CONFIG_SYSTEM"], v.made[GitConfig] = GitConfig, []byte(config)

	switch outer := w.OuterGit(); {
	case outer.Writable:
		return v.addTop(outer.Path)
	case outer.Path != "":
		return v.addRepositoryAround(ctx, w, outer)
	}
	return nil
}

// indexOf returns the index of the work tree around a project.
func indexOf(outer workspace.GitDir) string { return filepath.Join(outer.Own, "index") }

// addRepositoryAround shows the git folder of a repository of which the project is a
// part. Its index is a copy that marks the other parts as absent, and not as deleted.
func (v *view) addRepositoryAround(ctx context.Context, w *workspace.Workspace, outer workspace.GitDir) error {
	v.shown = append(v.shown, outer.Path)
	v.env["GIT_DISCOVERY_ACROSS_FILESYSTEM"] = "1"
	if dotGit := outer.Top + "/.git"; dotGit != outer.Path {
		v.made[dotGit] = []byte("gitdir: " + outer.Own + "\n")
	}
	for dir := filepath.Dir(w.Dir()); workspace.Under(outer.Top, dir); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir + "/.gitignore"); err == nil && info.Mode().IsRegular() {
			v.show(dir + "/.gitignore")
		}
	}
	index, err := os.ReadFile(indexOf(outer))
	if err != nil {
		return nil // nothing has been added yet
	}
	scratch, err := os.MkdirTemp(filepath.Dir(v.home), "index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	others, err := w.Git(ctx, "ls-files", "-z", "--", ":/", ":!.").Output()
	mark := w.Git(ctx, "update-index", "--skip-worktree", "-z", "--stdin")
	mark.Stdin, mark.Env = bytes.NewReader(others), append(mark.Env, "GIT_INDEX_FILE="+scratch+"/index")
	// If git will not, as in the middle of a merge, it gets the index as it is.
	if err == nil && os.WriteFile(scratch+"/index", index, 0o600) == nil && mark.Run() == nil {
		v.made[indexOf(outer)], err = os.ReadFile(scratch + "/index")
		return err
	}
	return nil
}
