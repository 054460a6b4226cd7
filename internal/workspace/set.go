//go:build !js

package workspace

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/interlock/interlock/control"
)

// Set is a host's workspaces, and the folders that they must leave alone. It is
// safe for concurrent use, and its zero value protects only the home folder.
type Set struct {
	// Data is the host's data folder. A workspace may lie inside it, but not hold it.
	Data string
	// Protected lists the folders that must never be written from a workspace, even
	// where they overlap it. They need not exist.
	Protected []string

	mu    sync.Mutex
	known map[string]*Workspace
}

// At returns the workspace at a path from [Resolve]. It does not look at the
// disk: the folder may have gone, which [Workspace.Check] tells.
func (s *Set) At(dir string) *Workspace {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = map[string]*Workspace{}
	}
	if s.known[dir] == nil {
		s.known[dir] = &Workspace{set: s, dir: dir}
	}
	return s.known[dir]
}

func (s *Set) all() []*Workspace {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.known))
}

// Close stops watching every workspace. Nothing confined may be running.
func (s *Set) Close() {
	for _, w := range s.all() {
		w.unguard()
	}
}

// Writable reports whether a confined process could change where a path leads, or
// what is there.
func (s *Set) Writable(path string) bool {
	end, links := Follow(path)
	steps := []string{end}
	for _, link := range links {
		steps = append(steps, filepath.Dir(link))
	}
	var dirs []string
	if s.Data != "" {
		dirs = append(dirs, s.Data)
	}
	for _, w := range s.all() {
		dirs = append(dirs, w.dir)
	}
	return anyHolds(dirs, steps)
}

// Admit returns the workspace at a path that the user typed or pasted, if that
// folder may be one. A page has no current folder, so the path must be whole.
func (s *Set) Admit(typed string) (*Workspace, error) {
	typed = plainPath(typed)
	if !filepath.IsAbs(typed) && !fromHome(typed) {
		return nil, refuse(control.InvalidParams, "folder.relative")
	}
	dir, err := Resolve(typed)
	if err == nil {
		err = (&Workspace{set: s, dir: dir}).Check()
	}
	if err != nil {
		return nil, err
	}
	// Where letter case is ignored, one folder has many names.
	for _, w := range s.all() {
		if w.Holds(dir) && Holds(dir, w.dir) && w.Check() == nil {
			return w, nil
		}
	}
	return s.At(dir), nil
}

// Hidden lists the folders that a confined process must not read, apart from a
// workspace inside one.
func (s *Set) Hidden() []string {
	home, _ := Resolve("~") // with none, there is none to hide
	return slices.DeleteFunc([]string{home, s.Data}, func(dir string) bool { return dir == "" })
}

// Program finds a program that the host runs unconfined. It passes over any that
// could be replaced from a workspace, and returns "" if there is no other.
func (s *Set) Program(name string) string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, err := exec.LookPath(filepath.Join(dir, name))
		if err == nil && filepath.IsAbs(dir) && !s.Writable(path) {
			path, _ = Follow(path)
			return path
		}
	}
	return ""
}
