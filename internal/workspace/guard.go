//go:build !js

package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Mount shows a part of the workspace, named relative to it, in its own place.
type Mount struct {
	Name     string
	Writable bool
}

// Guard keeps one command from changing what would later run unconfined.
//
// What exists is mounted read-only. A mount cannot cover a link or a name that
// is not there yet, so those are checked when the command has ended.
type Guard struct {
	root *os.Root
	// All names are relative to the root.
	readOnly map[string]bool
	// watched holds the target of each link, and "" for each absent name.
	watched map[string]string
	// known holds what was guarded, by identity: a name alone proves nothing once
	// something outside this sandbox has moved its file away.
	known map[string]fs.FileInfo
}

// Guard finds what is protected in root, which is from [Workspace.Open].
func (w *Workspace) Guard(ctx context.Context, root *os.Root) (*Guard, error) {
	g := &Guard{root: root, readOnly: map[string]bool{}, watched: map[string]string{}, known: map[string]fs.FileInfo{}}
	for _, dir := range w.set.Protected {
		g.protect(dir)
	}
	git := w.set.Program("git")
	repos := findRepositories(root.Name(), func(dir string) bool {
		g.protect(dir) // it may hold a repository
		return false
	})
	// The hooks of a repository around the workspace may lie inside it.
	for dir := root.Name(); dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Lstat(dir + "/.git"); err == nil {
			repos = append(repos, repository{gitDir: dir + "/.git", top: dir})
		}
	}
	for _, repo := range repos {
		g.remember(g.name(repo.marker))
		paths, err := gitPaths(ctx, git, repo)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			g.protect(path)
		}
	}
	return g, nil
}

// name returns a path relative to the workspace, or "" for one outside it.
func (g *Guard) name(path string) string {
	if name, err := filepath.Rel(g.root.Name(), path); err == nil && filepath.IsLocal(name) {
		return name
	}
	return ""
}

func (g *Guard) protect(path string) {
	resolved, links := Follow(path)
	for _, link := range links {
		if name := g.name(link); name != "" {
			g.watched[name], _ = g.root.Readlink(name)
		}
	}
	name := g.name(resolved)
	if Holds(resolved, g.root.Name()) {
		name = "."
	}
	if name == "" {
		return
	}
	// The first name that is missing is the one to watch: it could become a link.
	missing := ""
	for ; name != "." && !g.exists(name); name = filepath.Dir(name) {
		missing = name
	}
	if missing != "" {
		g.watched[missing] = ""
	} else {
		g.readOnly[name] = true
		g.remember(name)
	}
}

func (g *Guard) remember(name string) {
	if info, err := g.root.Lstat(name); err == nil {
		g.known[name] = info
	}
}

// untouched reports whether a name, or a read-only folder above it, is still the
// file that was guarded. If so, whatever is there is not the command's doing.
func (g *Guard) untouched(name string) bool {
	now, err := g.root.Lstat(name)
	if then := g.known[name]; then != nil && err == nil && os.SameFile(then, now) {
		return true
	}
	return name != "." && g.untouched(filepath.Dir(name))
}

func (g *Guard) exists(name string) bool {
	_, err := g.root.Lstat(name)
	return err == nil
}

// Mounts lists parents before children. Each folder on the way to something
// guarded is a mount too, since a mount point cannot be renamed away.
func (g *Guard) Mounts() (mounts []Mount) {
	if g.readOnly["."] {
		return []Mount{{Name: "."}}
	}
	writable := map[string]bool{}
	for name := range g.readOnly {
		writable[name] = false
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(g.readOnly)), slices.Collect(maps.Keys(g.watched))) {
		for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
			writable[dir] = !g.readOnly[dir]
		}
	}
	mounts = append(mounts, Mount{Name: ".", Writable: true})
	for _, name := range slices.Sorted(maps.Keys(writable)) {
		if !g.underReadOnly(name) {
			mounts = append(mounts, Mount{Name: name, Writable: writable[name]})
		}
	}
	return mounts
}

func (g *Guard) underReadOnly(name string) bool {
	for name != "." {
		if name = filepath.Dir(name); g.readOnly[name] {
			return true
		}
	}
	return false
}

// Sweep moves aside what the command put in a watched place, and each new
// repository, and returns their new names. It deletes nothing.
func (g *Guard) Sweep() (disabled []string, err error) {
	disable := func(name string) {
		aside := name + ".disabled-" + strings.ToLower(rand.Text()[:6])
		moveErr := g.root.Rename(name, aside)
		if errors.Is(moveErr, fs.ErrPermission) && g.unlock(filepath.Dir(name)) {
			moveErr = g.root.Rename(name, aside)
		}
		if moveErr == nil {
			disabled = append(disabled, aside)
		} else if !errors.Is(moveErr, fs.ErrNotExist) {
			err = errors.Join(err, moveErr)
		}
	}
	// This walk comes first, since it unlocks the folders that hold watched names.
	repos := findRepositories(g.root.Name(), func(dir string) bool {
		return !g.untouched(g.name(dir)) && g.unlock(g.name(dir))
	})
	for name, target := range g.watched {
		if now, _ := g.root.Readlink(name); target != "" && now == target || g.untouched(filepath.Dir(name)) {
			continue
		}
		if g.exists(name) {
			disable(name)
		}
		if target != "" {
			err = errors.Join(err, g.root.Symlink(target, name))
		}
	}
	for _, repo := range repos {
		name := g.name(repo.marker)
		if _, watched := g.watched[name]; !watched && !g.untouched(name) {
			disable(name)
		}
	}
	slices.Sort(disabled)
	return disabled, err
}

// unlock gives a folder's owner back the rights that a command took away.
func (g *Guard) unlock(name string) bool {
	info, err := g.root.Lstat(name)
	return err == nil && g.root.Chmod(name, info.Mode()|0o700) == nil
}
