package workspace

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
)

var heldName = regexp.MustCompile(`\.held-[a-z2-7]{6}$`)

func isHeld(path string) bool { return heldName.MatchString(path) }

// inRoot acts on a path in a way that no link, however late, can lead out of its top.
func (g *guard) inRoot(path string, act func(root *os.Root, name string) error) error {
	top := g.tree.top(path)
	open := g.workspace.Open
	if top != g.workspace.dir {
		open = func() (*os.Root, error) { return os.OpenRoot(top) }
	}
	root, err := open()
	if err != nil {
		return err
	}
	name, err := filepath.Rel(top, path)
	if err == nil {
		err = act(root, name)
	}
	return errors.Join(err, root.Close())
}

// holdLocked renames a file, and deletes nothing.
func (g *guard) holdLocked(path string) error {
	s, suffix := g.span, ".held-"+strings.ToLower(rand.Text()[:6])
	err := g.inRoot(path, func(root *os.Root, name string) error {
		err := root.Rename(name, name+suffix)
		if errors.Is(err, fs.ErrPermission) && unlock(root, filepath.Dir(name)) == nil {
			err = root.Rename(name, name+suffix)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	s.Held[path+suffix] = path
	g.saveLocked()
	if s.holds++; s.holds == limits.HeldFiles {
		for stay := range g.stays {
			if stay.writable {
				stay.guest.Kill(refuse(control.LimitExceeded, "held.many", "Max", strconv.Itoa(limits.HeldFiles)))
			}
		}
	}
	return nil
}

// takeHeldLocked reads what has been held, for the user to see.
func (g *guard) takeHeldLocked() (all []Held) {
	oldestFirst := func(a, b string) int {
		_, x := identify(a)
		_, y := identify(b)
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(a, b))
	}
	for _, aside := range slices.SortedFunc(maps.Keys(g.span.Held), oldestFirst) {
		held := Held{Path: g.span.Held[aside], Aside: aside}
		delete(g.span.Held, aside)
		info, err := os.Lstat(aside)
		if resolved, _ := Follow(filepath.Dir(aside)); err != nil || resolved != filepath.Dir(aside) {
			continue // whatever made it has removed it
		}
		if held.Path == aside {
			all = append(all, Held{Path: aside})
			continue
		}
		var whole bool
		if held.Link = info.Mode().Type() == fs.ModeSymlink; held.Link {
			held.Text, err = os.Readlink(aside)
			whole = err == nil
		} else {
			held.Text, whole = readSmall(aside)
		}
		if whole && utf8.ValidString(held.Text) {
			held.PutBack = func() error { return g.putBack(held, info.Mode().Perm()) }
		} else {
			held.Text = ""
		}
		all = append(all, held)
	}
	return all
}

// putBack writes what was shown. The held file may have been changed since.
func (g *guard) putBack(held Held, mode fs.FileMode) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.reactLocked()
	if dir, _ := Follow(filepath.Dir(held.Path)); dir != filepath.Dir(held.Path) || exists(held.Path) {
		return refuse(control.Conflict, "held.taken", "Path", held.Path)
	}
	err := g.inRoot(held.Path, func(root *os.Root, name string) error {
		if err := create(root, name, held, mode); err != nil {
			return err
		}
		if now, _ := readSmall(held.Aside); held.Link || now == held.Text {
			_ = root.Remove(name + strings.TrimPrefix(held.Aside, held.Path)) // a copy that is left runs nothing
		}
		return nil
	})
	if err != nil || g.span == nil {
		return err
	}
	// Something confined is running, and could write it until it is covered.
	g.coverLocked([]Cover{{Path: held.Path}}, true)
	settled := !inOtherHands(held.Path)
	if now, _ := readSmall(held.Path); held.Link || settled && now == held.Text {
		g.trustLocked(held.Path)
	}
	return nil
}

func create(root *os.Root, name string, held Held, mode fs.FileMode) error {
	if held.Link {
		return root.Symlink(held.Text, name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(held.Text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, root.Remove(name))
	}
	return nil
}

func (w *Workspace) journal() string { return filepath.Join(w.private(), "span.json") }

// saveLocked keeps the span on disk while there is one. On a full disk the guard
// goes on without that, since a command may be how room is made.
func (g *guard) saveLocked() {
	path := g.workspace.journal()
	if g.span == nil {
		_ = os.Remove(path)
		return
	}
	data, err := json.Marshal(g.span)
	if err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil && os.WriteFile(path+".new", data, 0o600) == nil {
		_ = os.Rename(path+".new", path)
	}
}

// Recover finishes a span that a kill of the host cut short. It returns what has
// been held, and the owner who was given to [Workspace.Enter].
func (w *Workspace) Recover() (owner string, held []Held, err error) {
	data, err := os.ReadFile(w.journal())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, nil
	}
	s := newSpan()
	if err == nil {
		err = json.Unmarshal(data, s)
	}
	if err == nil {
		err = w.Check()
	}
	if err != nil {
		return "", nil, err
	}
	g, err := w.guarded()
	if err != nil {
		return "", nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.surveyLocked()
	g.span = s
	err = g.finishLocked()
	held = g.takeHeldLocked()
	g.span = nil
	g.saveLocked()
	return s.Owner, held, err
}
