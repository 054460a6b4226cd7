//go:build !js

package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/process"
)

// gitTimeout is for a config that includes a pipe, which git would wait on.
const gitTimeout = 10 * time.Second

// repository is a place where git would find hooks and config.
type repository struct {
	// gitDir is a .git folder, file or link, or a bare repository's folder.
	gitDir string
	// marker is the name without which git sees nothing there.
	marker string
	// top is where its hooks run.
	top string
}

// findRepositories walks dir, following no link. For a folder that it cannot
// list it calls unreadable, which reports whether to try once more.
func findRepositories(dir string, unreadable func(dir string) bool) (found []repository) {
	entries, err := list(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && unreadable(dir) {
		entries, _ = list(dir)
	}
	for _, entry := range entries {
		// Some file systems ignore letter case.
		switch name := entry.Name(); {
		case strings.EqualFold(name, ".git"):
			path := filepath.Join(dir, name)
			found = append(found, repository{gitDir: path, marker: path, top: dir})
		case strings.EqualFold(name, "HEAD") && !entry.IsDir() && isBare(dir):
			found = append(found, repository{gitDir: dir, marker: filepath.Join(dir, name), top: dir})
		case entry.IsDir():
			found = append(found, findRepositories(filepath.Join(dir, name), unreadable)...)
		}
	}
	return found
}

// list is os.ReadDir without the sorting.
func list(dir string) ([]fs.DirEntry, error) {
	// Through "/.", a folder that can be listed but not entered fails too.
	file, err := os.Open(dir + "/.")
	if err != nil {
		return nil, err
	}
	entries, err := file.ReadDir(-1)
	return entries, errors.Join(err, file.Close())
}

// isBare reports whether a folder with a HEAD has the rest of a repository.
func isBare(dir string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	return has("commondir") || has("objects") && has("refs")
}

// gitPaths returns what decides which programs git runs for a repository.
//
// That is all of its folder, not only hooks and config: one new file there,
// commondir, makes git take both from somewhere else.
func gitPaths(ctx context.Context, git string, repo repository) ([]string, error) {
	gitDir := pointedTo(repo.gitDir, repo.top, "gitdir: ", repo.gitDir)
	common := pointedTo(gitDir+"/commondir", gitDir, "", gitDir)
	paths := []string{repo.gitDir, gitDir, common, common + "/config", gitDir + "/config.worktree"}
	hookDirs := []string{common + "/hooks"}

	settings, err := gitConfig(ctx, git, repo)
	if err != nil {
		return nil, err
	}
	for ; len(settings) >= 2; settings = settings[2:] {
		file := from(repo.top, strings.TrimPrefix(settings[0], "file:"))
		key, value, _ := strings.Cut(settings[1], "\n")
		if key == "core.hookspath" {
			hookDirs = append(hookDirs, from(repo.top, value))
		} else {
			dir, _ := filepath.Split(file)
			paths = append(paths, from(dir, value))
		}
	}
	for _, dir := range hookDirs {
		paths = append(paths, dir)
		hooks, _ := list(dir) // a folder that git cannot read has no hooks
		for _, hook := range hooks {
			if hook.Type() == fs.ModeSymlink {
				paths = append(paths, from(dir, hook.Name()))
			}
		}
	}
	return paths, nil
}

// pointedTo returns the path written in a file after prefix, or otherwise.
func pointedTo(file, base, prefix, otherwise string) string {
	const maxPath = 4096
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxPath {
		return otherwise
	}
	text, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	if err != nil || !ok {
		return otherwise
	}
	return from(base, path)
}

// gitConfig asks git for the settings that name hooks or more config, as pairs
// of an origin and "key\nvalue". Reading config runs nothing that it names.
func gitConfig(ctx context.Context, git string, repo repository) ([]string, error) {
	if git == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, git, "--git-dir", repo.gitDir, "config", "--null", "--show-origin",
		"--type=path", "--get-regexp", `^(core\.hookspath|include\.path|includeif\..*\.path)$`)
	cmd.Dir, cmd.Env = repo.top, process.Environ()
	out, err := cmd.Output()
	// Git exits with an error when nothing matches, or the repository is unusable.
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = ctx.Err()
	}
	if err != nil {
		return nil, &fs.PathError{Op: "git config", Path: repo.gitDir, Err: err}
	}
	return strings.Split(string(out), "\x00"), nil
}
