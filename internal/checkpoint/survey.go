//go:build !js

package checkpoint

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
)

// wanted is the names in a folder at or under which to look. Nil is all of them.
type wanted map[string]wanted

func wantedAt(paths []string) wanted {
	top := wanted{}
	for _, p := range paths {
		in, names := top, strings.Split(p, "/")
		for i, name := range names {
			if _, known := in[name]; i == len(names)-1 {
				in[name] = nil
			} else if !known {
				in[name] = wanted{}
			}
			if in = in[name]; in == nil {
				break
			}
		}
	}
	return top
}

// finding is a path at which the disk may differ from the copy. Its after has yet
// to be read, and has the Tree of any ignored folder, whatever the size of that.
type finding struct {
	change
	// latest is the latest time at which it can have changed.
	latest int64
}

// survey compares the disk with the copy, by stamps alone.
type survey struct {
	ctx      context.Context
	tx       *database.Tx
	progress *Progress
	found    map[string]*finding
}

// place is a folder that a survey is in.
type place struct {
	dir         *os.Root
	path        string
	depth, tree uint16
	rules       *workspace.Rules
	// changed is when it last gained or lost a name. moved is the latest time at which
	// it, or a folder above it, can have arrived, which leaves no mark on the files.
	changed, moved int64
}

// top surveys a project. A nil one has gone.
func (s *survey) top(root *os.Root, want wanted) {
	if root == nil {
		s.lose("", time.Now().UnixNano())
		return
	}
	info, err := root.Stat(".")
	if s.tx.Check(err) {
		_, changed, _ := inodeOf(info)
		s.tx.Check(s.folder(place{dir: root, changed: changed}, want))
	}
}

// otherNames surveys the other names of the files that have changed under one.
func (s *survey) otherNames(root *os.Root) {
	var others []string
	for _, f := range s.found {
		for _, v := range []version{f.before, f.after} {
			if !v.Linked {
				continue
			}
			var dir, name string
			for range s.tx.Query("SELECT dir, name FROM files WHERE inode = ? AND blob IS NOT NULL", int64(v.Inode)).Each(&dir, &name) {
				others = append(others, path.Join(dir, name))
			}
		}
	}
	if others != nil {
		s.top(root, wantedAt(others))
	}
}

func (s *survey) folder(in place, want wanted) error {
	if in.tree == 0 {
		in.rules = in.rules.Within(in.dir, in.path)
	}
	known := map[string]version{}
	_, newRules := want[workspace.IgnoreFile]
	whole := want == nil || newRules
	if whole {
		names, err := namesIn(in.dir)
		if err != nil {
			return err
		}
		for _, name := range names {
			known[name] = version{}
		}
		maps.Insert(known, children(s.tx, in.path))
	} else {
		for name := range want {
			known[name] = current(s.tx, path.Join(in.path, name))
		}
	}
	for name, before := range known {
		if s.progress.look() > limits.CheckpointFiles {
			s.tx.Check(messages.Text("error.tooMany", "Max", strconv.Itoa(limits.CheckpointFiles)).Err())
		}
		if !s.tx.Check(s.ctx.Err()) {
			break
		}
		below, named := want[name]
		if whole {
			below = nil
		}
		s.look(in, name, before, named, below)
	}
	return nil
}

func namesIn(dir *os.Root) ([]string, error) {
	file, err := dir.Open(".")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return file.Readdirnames(-1)
}

// look surveys one name. One that the watcher has named is read whatever its stamp,
// since a write through a memory map need not change that.
func (s *survey) look(in place, name string, before version, named bool, below wanted) {
	f := &finding{change: change{path: path.Join(in.path, name), before: before}, latest: max(in.changed, in.moved)}
	info, err := in.dir.Lstat(name)
	switch {
	case err == nil:
		f.see(info, in)
	case !gone(err):
		return // it stays as it was last seen
	}
	if f.after.isFolder() {
		s.descend(in, name, f, below)
	}
	if before.isFolder() && !f.after.isFolder() {
		s.lose(f.path, f.latest)
	}

	unsure := f.after.hasContents() && (named || before.Blob == 0 || before.Changed == 0)
	if unsure || before.Tree > 0 || before.Exists != f.after.Exists || before.stamp != f.after.stamp || before.Gap != f.after.Gap {
		s.found[f.path] = f
	}
}

func (f *finding) see(info fs.FileInfo, in place) {
	v := version{Exists: true, stamp: stampOf(info), Tree: in.tree}
	_, changed, _ := inodeOf(info)
	switch {
	case strings.EqualFold(info.Name(), ".git"):
		v.Gap = gitsOwn
	case !v.hasContents() && !info.IsDir():
		v.Gap = special
	}
	if info.IsDir() && holdsRepository(in.dir, info.Name()) {
		v.Gap, v.Size = gitsOwn, 1
	}
	f.after, f.latest = v, max(changed, in.moved)
}

func stampOf(info fs.FileInfo) stamp {
	inode, changed, linked := inodeOf(info)
	if info.IsDir() {
		return stamp{Mode: info.Mode(), Inode: inode}
	}
	if time.Since(time.Unix(0, changed)) < workspace.Tick {
		changed = 0
	}
	return stamp{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed, Inode: inode, Linked: linked}
}

func holdsRepository(in *os.Root, name string) bool {
	return !slices.ContainsFunc([]string{"HEAD", "objects", "refs"}, func(part string) bool {
		_, err := in.Lstat(name + "/" + part)
		return err != nil
	})
}

func (s *survey) descend(in place, name string, f *finding, want wanted) {
	inner := place{path: f.path, depth: in.depth + 1, tree: in.tree, rules: in.rules, changed: f.latest, moved: in.moved}
	if inner.tree == 0 && in.rules.Ignores(f.path+"/") {
		inner.tree = inner.depth
	}
	f.after.Tree = inner.tree
	if !f.before.isFolder() || f.before.Inode != f.after.Inode {
		inner.moved, want = f.latest, nil
	} else if f.before.Gap == unreadable {
		want = nil
	}

	var err error
	if inner.dir, err = enter(in.dir, name); err == nil {
		defer func() { _ = inner.dir.Close() }() // nothing was written
		if inner.depth <= limits.CheckpointDepth {
			err = s.folder(inner, want)
		}
	}
	if gone(err) {
		f.after = version{}
	} else if err != nil || inner.depth > limits.CheckpointDepth {
		f.after.Gap = unreadable
	}
}

// lose finds that all that was in a folder has gone.
func (s *survey) lose(dir string, latest int64) {
	for p, before := range descendants(s.tx, dir) {
		s.progress.look()
		s.found[p] = &finding{change: change{path: p, before: before}, latest: latest}
	}
}
