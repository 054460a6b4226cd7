package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/sandbox/mounter"
	"github.com/interlock/interlock/internal/workspace"
)

// systemDirs are shown whole, read-only.
var systemDirs = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt",
	"/nix/store", "/run/current-system", "/sys/devices/system/cpu",
}

// view is what one confined process sees.
type view struct {
	workspaces *workspace.Set
	// shown holds what is read-only, at its own path, and links the links that lead there.
	shown []string
	links map[string]string
	// hidden lists what would be shown and must not be.
	hidden []string
	// tops are the project, and any git folder that it can write.
	tops []mounter.Top
	// made holds the contents of the files that the host makes, by path.
	made map[string][]byte
	home string
	env  map[string]string
	// servers lists those that the environment names, as host:port.
	servers []string
	// stamp changes when the view would.
	stamp string

	files []*os.File
	err   error
}

func (s *Sandbox) systemView() *view {
	return &view{
		workspaces: s.workspaces, links: map[string]string{}, made: map[string][]byte{}, env: map[string]string{},
		hidden: slices.Concat(s.workspaces.Hidden(), s.private),
	}
}

func (s *Sandbox) viewOf(ctx context.Context, spec Spec) (v *view, err error) {
	w := spec.Workspace
	root, err := w.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	v = s.systemView()
	v.stamp = stampOf(w)
	// The folder that was checked is the one that the mounter must find.
	info, err := root.Stat(".")
	if err != nil {
		return v, err
	}
	v.tops = []mounter.Top{topOf(w.Dir(), info)}
	if v.home, err = w.Home(spec.Home); err != nil {
		return v, err
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	settings := askGit(ctx, w)
	v.addEnvironment()
	v.addTools(slices.Concat(spec.Args[:1], spec.Show))
	for _, variable := range spec.Env {
		name, value, _ := strings.Cut(variable, "=")
		v.env[name] = value
	}
	if settings == nil {
		return v, nil
	}
	return v, v.addGit(ctx, w, settings())
}

func topOf(path string, info fs.FileInfo) mounter.Top {
	stat := info.Sys().(*syscall.Stat_t)
	return mounter.Top{Path: path, Device: stat.Dev, Inode: stat.Ino}
}

func (v *view) addTop(path string) error {
	info, err := os.Stat(path)
	if err == nil {
		v.tops = append(v.tops, topOf(path, info))
	}
	return err
}

// stampOf covers the folders that a view is built on.
func stampOf(w *workspace.Workspace) string {
	outer := w.OuterGit()
	var project, index unix.Stat_t
	if _ = unix.Lstat(w.Dir(), &project); outer.Path != "" && !outer.Writable {
		_ = unix.Lstat(indexOf(outer), &index)
	}
	return fmt.Sprint(project.Dev, project.Ino, outer, index.Ino, index.Mtim)
}

// show adds a file or a folder, and the links on the way to it. It passes over what
// holds a hidden folder, and what a confined process could have redirected.
func (v *view) show(path string) {
	end, links := workspace.Follow(path)
	if _, err := os.Lstat(end); err != nil || v.shows(end) && !slices.ContainsFunc(links, func(link string) bool { return !v.shows(link) }) {
		return
	}
	if v.workspaces.Writable(path) || slices.ContainsFunc(v.workspaces.Hidden(), func(dir string) bool { return workspace.Holds(end, dir) }) ||
		slices.Contains([]string{"/tmp", "/run", "/var", "/var/tmp", "/home"}, end) || workspace.Under("/proc", end) || workspace.Under("/dev", end) {
		return
	}
	for _, link := range links {
		v.links[link], _ = os.Readlink(link)
	}
	if !v.shows(end) {
		v.shown = append(slices.DeleteFunc(v.shown, func(inner string) bool { return workspace.Under(end, inner) }), end)
	}
}

// shows is for a path with no link before its last name.
func (v *view) shows(path string) bool {
	holds := func(dir string) bool { return workspace.Under(dir, path) }
	_, linked := v.links[path]
	return linked || slices.ContainsFunc(v.tops, func(t mounter.Top) bool { return holds(t.Path) }) || slices.ContainsFunc(v.shown, holds) || v.system(path)
}

func (v *view) system(path string) bool {
	holds := func(dir string) bool { return workspace.Under(dir, path) }
	return slices.ContainsFunc(systemDirs, holds) && !slices.ContainsFunc(v.hidden, holds)
}

// options returns bubblewrap's. Everything starts read-only but HOME and the temporary folders.
func (v *view) options(filter []byte) []string {
	args := []string{
		"--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent", "--chdir", "/",
		"--seccomp", v.inherit(filter), "--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/dev/shm", "--perms", "1777", "--tmpfs", "/tmp",
	}
	sealed := []string{"/proc", "/dev", "/"}
	seal := func(dir string) {
		if !slices.Contains(sealed, dir) {
			args, sealed = append(args, "--tmpfs", dir), append(sealed, dir)
		}
	}
	for _, dir := range systemDirs {
		if target, err := os.Readlink(dir); err == nil && !filepath.IsAbs(target) {
			args = append(args, "--symlink", target, dir)
		} else {
			args = append(args, "--ro-bind-try", dir, dir)
		}
	}
	for i, path := range v.hidden {
		info, err := os.Lstat(path)
		holds := func(dir string) bool { return workspace.Under(dir, path) }
		switch {
		case err != nil || !slices.ContainsFunc(systemDirs, holds) || slices.ContainsFunc(v.hidden[:i], holds):
		case info.IsDir():
			seal(path)
		default:
			args = append(args, "--perms", "0", "--ro-bind-data", v.inherit(nil), path)
		}
	}

	paths := slices.Clone(v.shown)
	for _, t := range v.tops {
		paths = append(paths, t.Path)
	}
	slices.Sort(paths)
	links := slices.DeleteFunc(slices.Sorted(maps.Keys(v.links)), func(link string) bool {
		return v.system(link) || slices.ContainsFunc(paths, func(dir string) bool { return workspace.Under(dir, link) })
	})
	// A write beside a project under /tmp must fail as it does anywhere else, and not seem to work.
	for _, path := range slices.Concat(paths, links) {
		if names := strings.Split(path, "/"); len(names) > 3 && names[1] == "tmp" {
			seal("/tmp/" + names[2])
		}
	}
	for _, path := range paths {
		args = append(args, "--ro-bind", path, path)
	}
	for _, link := range links {
		args = append(args, "--symlink", v.links[link], link)
	}
	for _, path := range slices.Sorted(maps.Keys(v.made)) {
		args = append(args, "--perms", "0444", "--ro-bind-data", v.inherit(v.made[path]), path)
	}
	if v.home != "" {
		args = append(args, "--bind", v.home, Home)
	}
	for _, dir := range sealed {
		args = append(args, "--remount-ro", dir)
	}
	for name, value := range v.env {
		if name != "" && !strings.Contains(name+value, "\x00") {
			args = append(args, "--setenv", name, value)
		}
	}
	return args
}

// inherit returns the number at which bubblewrap can read data. The prelude's socket comes first.
func (v *view) inherit(data []byte) string {
	fd, err := unix.MemfdCreate("interlock", unix.MFD_CLOEXEC)
	if err == nil {
		file := os.NewFile(uintptr(fd), "memory")
		v.files = append(v.files, file)
		_, err = file.WriteAt(data, 0)
	}
	v.err = errors.Join(v.err, err)
	return strconv.Itoa(process.FirstFile + len(v.files))
}

func (v *view) close() { closeAll(v.files) }

// privateSettings lists what other users cannot read among the system's settings. A
// confined process keeps its user and groups, and root owns these.
func privateSettings() (private []string) {
	for top, depth := range map[string]int{"/etc": 8, "/usr/local/etc": 8, "/opt": 2} {
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			info, err := entry.Info()
			hide := err == nil && info.Mode().Perm()&0o004 == 0 && unix.Access(path, unix.R_OK) == nil
			if hide {
				private = append(private, path)
			}
			if entry.IsDir() && (hide || strings.Count(path, "/")-strings.Count(top, "/") == depth) {
				return fs.SkipDir
			}
			return nil
		})
	}
	return private
}

// mountsUnder lists the file systems that are mounted within some folders.
func mountsUnder(tops []mounter.Top) (mounts []string) {
	table, _ := os.ReadFile("/proc/self/mounts") // without it, those stay read-only
	for line := range strings.Lines(string(table)) {
		// A space in a path is written as an octal escape.
		path, err := strconv.Unquote(`"` + strings.ReplaceAll(strings.Fields(line)[1], `"`, `\"`) + `"`)
		if err == nil && slices.ContainsFunc(tops, func(t mounter.Top) bool { return path != t.Path && workspace.Under(t.Path, path) }) {
			mounts = append(mounts, path)
		}
	}
	return mounts
}
