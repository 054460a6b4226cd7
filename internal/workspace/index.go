//go:build !js

package workspace

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/interlock/interlock/internal/limits"
)

// Tick is the coarsest step of a file system's clock. A second write within one
// leaves a file's time as it was.
const Tick = 2 * time.Second

// Index is the names in one workspace, to be searched. Its zero value is ready, and
// reads nothing before its first search.
type Index struct {
	mu  sync.Mutex
	top *listing
	// query and searched are those of the last search.
	query    string
	searched time.Time
	idle     *time.Timer
}

// listing is what was in one folder, but for what is ignored.
type listing struct {
	// path is empty, or ends in a slash.
	path string
	// info and ignoreInfo are the folder and its .gitignore, from before read.
	info, ignoreInfo fs.FileInfo
	read             time.Time
	rules            *Rules
	names            []candidate
	folders          []*listing
}

// Find returns the paths that best match a query. A folder's ends in a slash.
func (x *Index) Find(ctx context.Context, w *Workspace, query string) ([]string, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	// The keys that go on with one name share one look at the disk.
	const pause = 2 * time.Second
	goesOn := query != "" && (strings.HasPrefix(query, x.query) || strings.HasPrefix(x.query, query))
	if x.top == nil || !goesOn || time.Since(x.searched) > pause {
		if err := x.refreshLocked(ctx, w); err != nil {
			return nil, err
		}
	}
	best := newRanking(query)
	x.top.offerTo(best)
	x.query, x.searched = query, time.Now()
	return best.paths(), nil
}

func (l *listing) offerTo(best *ranking) {
	for i := range l.names {
		best.offer(&l.names[i])
	}
	for _, inner := range l.folders {
		inner.offerTo(best)
	}
}

func (x *Index) refreshLocked(ctx context.Context, w *Workspace) error {
	root, err := w.Open()
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing was written
	info, err := root.Stat(".")
	if err != nil {
		return err
	}
	if x.top == nil {
		x.top = &listing{}
		x.idle = time.AfterFunc(limits.IndexIdle, func() {
			x.mu.Lock()
			defer x.mu.Unlock()
			x.top = nil
		})
	}
	x.idle.Reset(limits.IndexIdle)
	s := scan{root: root, room: limits.IndexedFiles}
	s.update(ctx, x.top, root, info, nil)
	return ctx.Err()
}

// scan brings listings up to date. It reads only the folders whose times have changed.
type scan struct {
	root *os.Root
	room int
}

func (s *scan) update(ctx context.Context, l *listing, dir *os.Root, info fs.FileInfo, outer *Rules) {
	ignoreInfo, _ := dir.Stat(IgnoreFile) // most have none
	if l.info == nil || !l.unchanged(l.ignoreInfo, ignoreInfo) {
		l.rules, l.info, l.folders = outer.Within(dir, l.path), nil, nil
	}
	if !l.unchanged(l.info, info) {
		l.info, l.ignoreInfo, l.read = info, ignoreInfo, time.Now()
		s.list(l, dir)
	}
	s.room -= len(l.names)
	for _, inner := range l.folders {
		name := path.Base(inner.path)
		info, err := dir.Lstat(name)
		switch {
		case err != nil || !info.IsDir() || s.room <= 0 || ctx.Err() != nil || strings.Count(inner.path, "/") > limits.IndexDepth:
			*inner = listing{path: inner.path}
		case inner.folders == nil && inner.ignoreInfo == nil && inner.unchanged(inner.info, info):
			s.room -= len(inner.names)
		default:
			below, err := dir.OpenRoot(name)
			if err != nil {
				*inner = listing{path: inner.path}
				continue
			}
			s.update(ctx, inner, below, info, l.rules)
			_ = below.Close() // nothing was written
		}
	}
}

func (l *listing) unchanged(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == nil && now == nil
	}
	return os.SameFile(was, now) && was.ModTime().Equal(now.ModTime()) && l.read.Sub(was.ModTime()).Abs() > Tick
}

func (s *scan) list(l *listing, dir *os.Root) {
	known := make(map[string]*listing, len(l.folders))
	for _, inner := range l.folders {
		known[inner.path] = inner
	}
	l.names, l.folders = nil, nil
	file, err := dir.Open(".")
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()             // nothing was written
	entries, _ := readEntries(file, max(s.room, 1)) // what cannot be read is not offered
	l.names = make([]candidate, 0, len(entries))
	for _, entry := range entries {
		relative := l.path + entry.Name()
		if entry.IsDir() {
			relative += "/"
		}
		switch kind := entry.Type(); {
		case !nameable(entry.Name()) || l.rules.Ignores(relative):
			continue
		case kind.IsDir():
			if known[relative] == nil {
				known[relative] = &listing{path: relative}
			}
			l.folders = append(l.folders, known[relative])
		case !kind.IsRegular() && !has(s.root, relative):
			continue
		}
		l.names = append(l.names, newCandidate(relative))
	}
}

// nameable is false of git's own folder, and of a name that would not show as it is.
func nameable(name string) bool {
	return !strings.EqualFold(name, ".git") && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool {
			return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
		})
}

// Has reports whether a relative path leads to a file or a folder, without leaving
// the workspace.
func (w *Workspace) Has(relative string) bool {
	root, err := w.Open()
	if err != nil {
		return false
	}
	defer func() { _ = root.Close() }() // nothing was written
	// Cleaning would take ".." after a link for the folder that holds the link.
	return !slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), "..") && filepath.Clean(relative) != "." && has(root, relative)
}

func has(root *os.Root, relative string) bool {
	info, err := root.Stat(relative)
	return err == nil && (info.IsDir() || info.Mode().IsRegular())
}
