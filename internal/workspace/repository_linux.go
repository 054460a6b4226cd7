package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/process"
)

// gitTimeout is for a config that includes a pipe, which git would wait on.
const gitTimeout = 10 * time.Second

// repository is a place where git would find hooks and config.
type repository struct {
	// dir is its git folder, and top is where its hooks run.
	dir, top string
}

// GitDir is a git folder outside the project that a confined process needs.
type GitDir struct {
	// Top is the folder of the .git that leads to it, and Own the part of Path that
	// is for that work tree alone.
	Top, Path, Own string
	// Writable is for a worktree or a submodule. A subfolder of a repository could
	// commit the loss of all that it cannot see.
	Writable bool
}

// OuterGit returns the project's git folder, if that lies outside it. A .git file
// is believed only if its folder names it back, since an agent may have written it.
func (w *Workspace) OuterGit() (outer GitDir) {
	top := w.dir
	for ; !exists(top + "/.git"); top = filepath.Dir(top) {
		if top == "/" {
			return outer
		}
	}
	// A repository of the whole home folder would show all of it.
	if slices.ContainsFunc(w.set.Hidden(), func(dir string) bool { return Holds(top, dir) }) {
		return outer
	}
	dir, links := Follow(pointedTo(top + "/.git"))
	if w.Holds(dir) || dir != top+"/.git" && !namesBack(dir, top) || dir == top+"/.git" && links != nil {
		return outer
	}
	outer = GitDir{Top: top, Path: dir, Own: dir, Writable: top == w.dir}
	if filepath.Base(filepath.Dir(dir)) == "worktrees" {
		outer.Path = filepath.Dir(filepath.Dir(dir))
	}
	return outer
}

// namesBack reports whether a git folder says that top is its worktree, or its submodule.
func namesBack(gitDir, top string) bool {
	if back, ok := readSmall(gitDir + "/gitdir"); ok {
		dir, _ := Follow(from(gitDir, filepath.Dir(strings.TrimSpace(back))))
		return dir == top
	}
	config, _ := readSmall(gitDir + "/config")
	return slices.ContainsFunc(doubtfulSettings(config), func(setting string) bool { return worktreeIn(gitDir, setting) == top })
}

// worktreeIn returns the folder that a core.worktree setting names, or "".
func worktreeIn(gitDir, setting string) (dir string) {
	if path, ok := strings.CutPrefix(setting, "core.worktree="); ok && !strings.ContainsAny(path, `"#;`) {
		dir, _ = Follow(from(gitDir, path))
	}
	return dir
}

// pointedTo returns the folder that a .git stands for: itself, unless it is a file.
func pointedTo(dotGit string) string {
	text, _ := readSmall(dotGit)
	if path, ok := strings.CutPrefix(strings.TrimRight(text, "\r\n"), "gitdir: "); ok {
		return from(filepath.Dir(dotGit), path)
	}
	return dotGit
}

// maxShown bounds a file that is judged, or shown to the user, whole.
const maxShown = 64 << 10

// readSmall reads a regular file of up to maxShown bytes, and follows no last link.
func readSmall(path string) (text string, ok bool) {
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW, 0)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	data, err := io.ReadAll(io.LimitReader(file, maxShown+1))
	return string(data), err == nil && len(data) <= maxShown
}

// repositories returns those that a tree holds, and those around it, whose hooks
// may lie inside. It leaves out some, by their git folders.
func (t *tree) repositories(except map[string]*usual) (found []repository) {
	seen := map[string]bool{}
	add := func(dir, top string) {
		if resolved, _ := Follow(dir); !seen[resolved] && except[resolved] == nil {
			seen[resolved], found = true, append(found, repository{dir, top})
		}
	}
	for path := range t.repos {
		if except[path] == nil && strings.EqualFold(filepath.Base(path), ".git") {
			add(pointedTo(path), filepath.Dir(path))
		}
	}
	for dir := t.tops[0]; dir != "/"; {
		if dir = filepath.Dir(dir); exists(filepath.Join(dir, ".git")) {
			add(pointedTo(filepath.Join(dir, ".git")), dir)
		}
	}
	for path := range t.repos {
		dir := filepath.Dir(path)
		if except[dir] == nil && strings.EqualFold(filepath.Base(path), "HEAD") && (exists(dir+"/commondir") || exists(dir+"/objects") && exists(dir+"/refs")) {
			add(dir, dir)
		}
	}
	return found
}

func (r repository) own() (paths []string) {
	for _, name := range gitsOwn {
		paths = append(paths, r.dir+"/"+name)
	}
	return paths
}

// gitPaths remembers what git said of each repository, until a config file changes.
type gitPaths struct {
	git   string
	known map[repository]answer
	// silent says that, in this pass over the repositories, git has found nothing in the
	// user's and the system's config. It need not be asked again where that is all there is.
	silent bool
}

type answer struct {
	files, hooks []string
	// stamps has one for each of files.
	stamps []string
}

// named returns the files and hook folders that a repository's config leads to.
func (g *gitPaths) named(r repository) ([]string, error) {
	a, ok := g.known[r]
	if !ok || !slices.Equal(a.stamps, stampsOf(a.files)) {
		var err error
		if a, err = g.ask(r); err != nil {
			return nil, err
		}
		g.known[r] = a
	}
	paths := slices.Concat(a.files, a.hooks)
	for _, dir := range append([]string{r.dir + "/hooks"}, a.hooks...) {
		hooks, _ := os.ReadDir(dir + "/.") // a folder that git cannot read has no hooks
		for _, hook := range hooks {
			if hook.Type() == fs.ModeSymlink {
				paths = append(paths, dir+"/"+hook.Name())
			}
		}
	}
	return paths, nil
}

// ask has git read the config, which runs nothing that it names.
func (g *gitPaths) ask(r repository) (a answer, err error) {
	home, _ := Resolve("~")
	a.files = []string{r.dir + "/config", r.dir + "/config.worktree", home + "/.gitconfig", home + "/.config/git/config"}
	if common, ok := readSmall(r.dir + "/commondir"); ok {
		a.files = append(a.files, from(r.dir, strings.TrimSpace(common))+"/config")
	}
	a.stamps = stampsOf(a.files)
	config, whole := readSmall(r.dir + "/config")
	plain := whole && doubtfulSettings(config) == nil && !exists(r.dir+"/config.worktree") && !exists(r.dir+"/commondir")
	var out []byte
	if g.git != "" && (!plain || !g.silent) {
		ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
		defer cancel()
		cmd := exec.CommandContext(ctx, g.git, "--git-dir", r.dir, "config", "--null", "--show-origin",
			"--type=path", "--get-regexp", `^(core\.hookspath|include\.path|includeif\..*\.path)$`)
		cmd.Dir, cmd.Env = "/", process.Environ()
		out, err = cmd.Output()
		g.silent = g.silent || plain && cmd.ProcessState.ExitCode() == 1 && len(out) == 0
		// Git exits with an error when nothing matches, or the repository is unusable.
		if _, exited := errors.AsType[*exec.ExitError](err); exited {
			err = ctx.Err()
		}
		if err != nil {
			return a, &fs.PathError{Op: "git config", Path: r.dir, Err: err}
		}
	}
	for settings := strings.Split(string(out), "\x00"); len(settings) >= 2; settings = settings[2:] {
		key, value, _ := strings.Cut(settings[1], "\n")
		if dir, _ := filepath.Split(strings.TrimPrefix(settings[0], "file:")); key != "core.hookspath" {
			a.files = append(a.files, from(dir, value))
		} else {
			a.hooks = append(a.hooks, from(r.top, value))
		}
	}
	a.stamps = append(a.stamps, stampsOf(a.files[len(a.stamps):])...)
	return a, nil
}

func stampsOf(files []string) (stamps []string) {
	for _, file := range files {
		stamps = append(stamps, stampOf(file))
	}
	return stamps
}

func stampOf(file string) string {
	var stat unix.Stat_t
	_ = unix.Stat(file, &stat) // one that is missing has a stamp too
	return fmt.Sprint(stat.Ino, stat.Ctim)
}

// Git returns a command that runs git outside any sandbox, and no program that a
// repository names. It is nil if there is no git.
func (w *Workspace) Git(ctx context.Context, args ...string) *exec.Cmd {
	git := w.set.Program("git")
	if git == "" {
		return nil
	}
	cmd := exec.CommandContext(ctx, git, append([]string{"-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"}, args...)...)
	cmd.Dir, cmd.Env = w.dir, process.Environ()
	return cmd
}
