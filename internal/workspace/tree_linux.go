package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// tree knows where the few files are that matter to a guard, without walking the
// project for each command. The kernel keeps it current.
type tree struct {
	tops    []string
	inotify int
	folders map[string]*folder
	byWatch map[int32]*folder
	// blind says that some changes go unreported, so that only a new walk is sure.
	blind bool

	// named holds what runs by itself, and repos each .git and HEAD. channels are the
	// pipes and sockets, and linked the files that have more than one name.
	named, repos, channels map[string]bool
	linked                 map[string]inode
	// These say what has been noted since they were last cleared. newStores are the
	// package folders of newLinks.
	newChannel          bool
	newLinks, newStores map[string]bool
	// locked holds the paths that could not be looked into.
	locked map[string]bool

	// touched holds the path of each event since it was last taken, or is nil if some
	// were missed.
	touched map[string]bool
	onTouch func()
}

type folder struct {
	path  string
	watch int32
	// children holds the names of its folders, and of the files that the tree notes.
	children map[string]bool
}

type inode struct{ device, number uint64 }

const watched = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB |
	unix.IN_ONLYDIR | unix.IN_DONT_FOLLOW | unix.IN_EXCL_UNLINK

func newTree(inotify int) *tree {
	return &tree{
		inotify: inotify, folders: map[string]*folder{}, byWatch: map[int32]*folder{},
		named: map[string]bool{}, repos: map[string]bool{}, channels: map[string]bool{}, linked: map[string]inode{}, locked: map[string]bool{},
		newLinks: map[string]bool{}, newStores: map[string]bool{},
	}
}

// walk starts afresh.
func (t *tree) walk() {
	t.blind, t.touched = false, nil
	for _, top := range t.tops {
		t.drop(top)
		t.scan(top)
	}
	clear(t.newLinks)
}

// top returns the top that a path with no links is in, or "".
func (t *tree) top(path string) string {
	for _, top := range t.tops {
		if Under(top, path) {
			return top
		}
	}
	return ""
}

// scan watches a folder before it reads it, so that nothing can come between.
func (t *tree) scan(dir string) {
	f := &folder{path: dir, watch: -1, children: map[string]bool{}}
	t.folders[dir] = f
	if watch, err := unix.InotifyAddWatch(t.inotify, dir, watched); err == nil {
		f.watch, t.byWatch[int32(watch)] = int32(watch), f
	} else if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.ENOMEM) {
		t.blind = true
	}
	file, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		t.failed(dir, err)
		return
	}
	defer func() { _ = file.Close() }() // nothing was written
	names, err := file.Readdirnames(-1)
	t.failed(dir, err)
	for _, name := range names {
		t.look(f, int(file.Fd()), name, name)
	}
}

// failed notes a path that is there but cannot be seen into.
func (t *tree) failed(path string, err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, unix.ENOTDIR) && !errors.Is(err, unix.ELOOP) {
		t.locked[path] = true
	}
}

// look notes what one name in a folder is. It finds it at relative, from a descriptor.
func (t *tree) look(in *folder, from int, relative, name string) {
	var stat unix.Stat_t
	if err := unix.Fstatat(from, relative, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		t.failed(in.path, err)
		return
	}
	path := in.path + "/" + name
	note := func(set map[string]bool) { set[path], in.children[name] = true, true }
	if strings.EqualFold(name, ".git") || strings.EqualFold(name, "HEAD") {
		note(t.repos)
	} else if protectedName(name) && t.top(path) == t.tops[0] {
		if _, exempt := within(t.tops[0], path, unopened); !exempt {
			note(t.named)
		}
	}
	switch kind := stat.Mode & unix.S_IFMT; {
	case kind == unix.S_IFDIR:
		in.children[name] = true
		t.scan(path)
	case kind == unix.S_IFIFO || kind == unix.S_IFSOCK:
		note(t.channels)
		t.newChannel = true
	case kind == unix.S_IFREG && stat.Nlink > 1:
		t.linked[path], in.children[name] = inode{stat.Dev, stat.Ino}, true
		t.newLinks[path] = true
		if store, ok := t.storeOf(path); ok {
			t.newStores[store] = true
		}
	}
}

// storeOf returns the outermost package folder, or conda environment, that a file is in.
func (t *tree) storeOf(path string) (store string, ok bool) {
	top := t.top(path)
	for dir := filepath.Dir(path); dir != top && dir != "/"; dir = filepath.Dir(dir) {
		if f := t.folders[dir]; slices.Contains(packageStores, filepath.Base(dir)) || f != nil && f.children["conda-meta"] {
			store, ok = dir, true
		}
	}
	return store, ok
}

// newlyShared returns the package folders that have gained a link from outside.
func (t *tree) newlyShared(known func(store string) bool) []string {
	stores := slices.DeleteFunc(slices.Collect(maps.Keys(t.newStores)), known)
	clear(t.newStores)
	among := func() []string {
		return slices.DeleteFunc(t.shared(), func(path string) bool { return !slices.Contains(stores, path) })
	}
	if len(stores) == 0 || len(among()) == 0 {
		return nil
	}
	t.findNames()
	return among()
}

// findNames looks for other names of the linked files. When a file gains a second,
// the kernel does not say which the first is.
func (t *tree) findNames() {
	clear(t.newLinks)
	wanted := map[inode]bool{}
	for _, file := range t.linked {
		wanted[file] = true
	}
	for _, f := range t.folders {
		dir, err := os.OpenFile(f.path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
		if err != nil {
			continue
		}
		names, _ := dir.Readdirnames(-1) // a name that is missed leaves its file read-only
		for _, name := range names {
			var stat unix.Stat_t
			if unix.Fstatat(int(dir.Fd()), name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG && wanted[inode{stat.Dev, stat.Ino}] {
				t.linked[f.path+"/"+name], f.children[name] = inode{stat.Dev, stat.Ino}, true
			}
		}
		_ = dir.Close() // nothing was written
	}
}

// refresh looks at one name again.
func (t *tree) refresh(in *folder, name string) {
	path := in.path + "/" + name
	t.drop(path)
	t.look(in, unix.AT_FDCWD, path, name)
}

func (t *tree) drop(path string) {
	if f := t.folders[path]; f != nil {
		for name := range f.children {
			t.drop(path + "/" + name)
		}
		// A folder that has moved may have been found again already, under the same watch.
		if t.byWatch[f.watch] == f {
			delete(t.byWatch, f.watch)
			_, _ = unix.InotifyRmWatch(t.inotify, uint32(f.watch)) // it ends by itself with its folder
		}
		delete(t.folders, path)
	}
	if parent := t.folders[filepath.Dir(path)]; parent != nil {
		delete(parent.children, filepath.Base(path))
	}
	for _, set := range []map[string]bool{t.named, t.repos, t.channels, t.locked} {
		delete(set, path)
	}
	delete(t.linked, path)
}

// shared returns what must be read-only because it has a name outside the project.
func (t *tree) shared() (paths []string) {
	names := map[inode]uint64{}
	for _, file := range t.linked {
		names[file]++
	}
	stores := map[string]bool{}
	for path, file := range t.linked {
		store, inStore := t.storeOf(path)
		var stat unix.Stat_t
		if stores[store] || unix.Lstat(path, &stat) != nil || uint64(stat.Nlink) <= names[file] { //nolint:unconvert // it is narrower on some processors
			continue
		}
		if inStore {
			stores[store], path = true, store
		}
		paths = append(paths, path)
	}
	return paths
}
