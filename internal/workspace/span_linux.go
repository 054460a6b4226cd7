package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// replaceTime is how long after removing a file the user's tool may take to write it again.
const replaceTime = time.Second

// span is a time during which some confined process can write the project. Its
// exported fields are on disk meanwhile.
type span struct {
	Owner string
	// Since is when it began, by the clock that files get their times from.
	Since int64
	// Covered holds what is read-only, and so is the user's.
	Covered map[string]identity
	// Held maps where each held file is to where it was. For one that was replaced, and
	// left in force, the two are the same.
	Held map[string]string

	// linked holds what is read-only because it has a name outside the project.
	linked map[string]bool
	// settings holds what each covered git config said that could run something.
	settings map[string][]string
	// exposed holds the covered files that the user is replacing, which uncovers them.
	exposed map[string]*exposure
	// moved holds those of them that may turn up elsewhere.
	moved map[string]identity
	// guarded holds every path that is judged, and leading the folders above them.
	guarded, leading map[string]bool
	// born holds the folders made in the span, and false for any that has been removed.
	born  map[string]bool
	holds int
}

type exposure struct {
	since  time.Time
	writes int
}

// beginLocked takes all that exists now for the user's.
func (g *guard) beginLocked(owner string) (*span, error) {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now); err != nil {
		return nil, err
	}
	s := newSpan()
	s.Owner, s.Since = owner, now.Nano()
	g.git.silent = false
	unchanged, shared := g.unchangedLocked()
	for _, u := range unchanged {
		s.coverUsual(u)
	}
	paths := append(g.pathsLocked(), shared...)
	for _, r := range g.tree.repositories(unchanged) {
		obeyed, err := g.readLocked(r)
		if err != nil {
			return nil, err
		}
		paths = append(paths, obeyed...)
	}
	for path := range g.tree.locked {
		paths = append(paths, path) // it may hold anything
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		for _, step := range g.stepsLocked(s, path) {
			s.cover(step)
		}
	}
	for _, path := range g.tree.shared() {
		s.linked[path] = true
	}
	clear(g.tree.newStores)
	return s, nil
}

func newSpan() *span {
	return &span{
		Covered: map[string]identity{}, Held: map[string]string{}, linked: map[string]bool{}, settings: map[string][]string{},
		moved: map[string]identity{}, exposed: map[string]*exposure{}, guarded: map[string]bool{}, leading: map[string]bool{}, born: map[string]bool{},
	}
}

// pathsLocked returns what is protected, apart from what is in a git folder.
func (g *guard) pathsLocked() []string {
	paths := slices.Clone(g.workspace.set.Protected)
	for path := range g.tree.named {
		paths = append(paths, path)
	}
	for path := range g.tree.repos {
		if strings.EqualFold(filepath.Base(path), ".git") && g.tree.folders[path] == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// stepsLocked returns each link on a path's way and then its end, as far as they
// are in the project, and has the span watch them.
func (g *guard) stepsLocked(s *span, path string) []string {
	end, links := Follow(path)
	if top := g.tree.tops[0]; Under(end, top) {
		end = top
	}
	steps := slices.DeleteFunc(append(links, end), func(step string) bool { return g.tree.top(step) == "" })
	for _, step := range steps {
		s.watch(step)
	}
	return steps
}

func (s *span) watch(path string) {
	s.guarded[path] = true
	for dir := filepath.Dir(path); !s.leading[dir]; dir = filepath.Dir(dir) {
		s.leading[dir] = true
	}
}

// cover reports whether there is anything at path.
func (s *span) cover(path string) bool {
	id, changed := identify(path)
	if changed == 0 {
		return false
	}
	s.Covered[path] = id
	if isGitConfig(path) {
		config, _ := readSmall(path)
		s.settings[path] = doubtfulSettings(config)
	}
	return true
}

func isGitConfig(path string) bool {
	name := filepath.Base(path)
	return (name == "config" || name == "config.worktree") && (exists(filepath.Dir(path)+"/HEAD") || filepath.Base(filepath.Dir(path)) == ".git")
}

// above reports whether a set holds a path or a folder above it.
func above[T any](set map[string]T, path string) bool {
	for ; path != "/"; path = filepath.Dir(path) {
		if _, ok := set[path]; ok {
			return true
		}
	}
	return false
}

// trustLocked takes what is at a path for the user's from now on.
func (g *guard) trustLocked(path string) {
	if g.span.cover(path) {
		g.coverLocked([]Cover{{Path: path}}, true)
		g.saveLocked()
	}
}

// answerLocked covers again what the user has replaced, and holds what is new.
func (g *guard) answerLocked(events []event) error {
	s, matters := g.span, false
	for _, e := range events {
		matters = s.note(e) || matters || g.tree.named[e.path] || g.tree.repos[e.path]
	}
	for _, store := range g.tree.newlyShared(func(store string) bool { return s.linked[store] }) {
		s.linked[store], matters = true, true
		g.coverLocked([]Cover{{Path: store}}, true)
	}
	for written := s.written(); written != nil; written = s.written() {
		// Each is covered before it is settled, and what happened until then still counts.
		g.coverLocked(written, true)
		for _, cover := range written {
			if inOtherHands(cover.Path) {
				s.exposed[cover.Path].writes++
			}
		}
		for _, e := range g.tree.catchUp() {
			s.note(e)
		}
		for _, cover := range written {
			g.settleLocked(cover.Path)
		}
		matters = true
	}
	if !matters {
		return nil
	}
	return g.judgeLocked()
}

func (s *span) written() (covers []Cover) {
	for path, exposure := range s.exposed {
		if exposure.writes > 0 {
			covers = append(covers, Cover{Path: path})
		}
	}
	return covers
}

// note reports whether an event could have armed something.
func (s *span) note(e event) bool {
	if _, seen := s.born[e.path]; e.is(unix.IN_ISDIR) && !seen && e.is(unix.IN_CREATE|unix.IN_DELETE|unix.IN_MOVE) {
		s.born[e.path] = e.is(unix.IN_CREATE)
	}
	// No confined process can remove or replace what is covered, or move a folder above it.
	if e.is(unix.IN_DELETE | unix.IN_MOVE) {
		delete(s.linked, e.path)
		expose := func(path string) {
			if id, ok := s.Covered[path]; ok {
				s.moved[path], s.exposed[path] = id, &exposure{since: time.Now()}
				delete(s.Covered, path)
			}
		}
		if expose(e.path); e.is(unix.IN_ISDIR) && s.leading[e.path] {
			for path := range s.Covered {
				if Under(e.path, path) {
					expose(path)
				}
			}
		}
	}
	if exposure := s.exposed[e.path]; exposure != nil {
		if e.is(unix.IN_CLOSE_WRITE|unix.IN_MOVED_TO) || e.is(unix.IN_CREATE) && !isRegular(e.path) {
			exposure.writes++
		}
		return true
	}
	return e.path == "" || e.is(unix.IN_ISDIR) && e.is(unix.IN_CREATE|unix.IN_MOVED_TO) || above(s.guarded, e.path) ||
		s.leading[e.path] || slices.Contains([]string{"objects", "refs", "commondir"}, filepath.Base(e.path))
}

// settleLocked ends an exposure. A tool replaces a file in one write, promptly, so
// anything more may be a confined process's, and is left to be judged. The kernel
// does not say who wrote, so the user is told even of the one.
func (g *guard) settleLocked(path string) {
	s := g.span
	exposure := s.exposed[path]
	delete(s.exposed, path)
	settled := isGitConfig(path) && !inOtherHands(path) // only then is it final
	if config, ok := readSmall(path); ok && settled &&
		!slices.ContainsFunc(doubtfulSettings(config), func(setting string) bool { return !slices.Contains(s.settings[path], setting) }) {
		g.trustLocked(path)
	} else if exposure.writes == 1 && time.Since(exposure.since) < replaceTime {
		s.Held[path] = path
		g.trustLocked(path)
	}
}

func isRegular(path string) bool {
	info, err := os.Lstat(path)
	return err != nil || info.Mode().IsRegular()
}

// inOtherHands reports whether a file can still be written past its cover: through
// a descriptor that is open, or by another name.
func inOtherHands(path string) bool {
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // which ends the lease
	var stat unix.Stat_t
	if unix.Fstat(int(file.Fd()), &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return false
	}
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return stat.Nlink > 1 || err == unix.EAGAIN //nolint:errorlint // a bare errno
}
