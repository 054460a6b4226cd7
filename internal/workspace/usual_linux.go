package workspace

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// usual is a repository as git init and clone leave it: its git folder has a config
// file and a hooks folder, and nothing else of gitsOwn, with no link among them or on
// the way there. While its marks are the same it need not be read again, which is what
// keeps a command quick among hundreds of repositories.
type usual struct {
	repository
	marks marks
	// paths is what own returns, and config and hooks are the two of them that exist.
	paths         []string
	config, hooks string
	settings      []string
	// shared lists the other config files that git reads for it, such as the user's,
	// and stamps has the stamp of each.
	shared, stamps []string
}

// marks change with the names in a git folder or its hooks, and with its config's text.
type marks struct{ folder, config, hooks mark }

// settleTime is how old marks must be, since a second change within one tick of the
// clock would leave them the same.
var settleTime = Tick

type mark struct {
	identity
	changed int64
}

// marksOf asks the disk, and not the tree, so it does not depend on the watcher.
func marksOf(gitDir string) (m marks, ok bool) {
	dir, err := unix.Openat2(unix.AT_FDCWD, gitDir, &unix.OpenHow{Flags: unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return m, false
	}
	defer func() { _ = unix.Close(dir) }()
	m.folder.identity, m.folder.changed = identifyAt(dir, ".")
	m.config.identity, m.config.changed = identifyAt(dir, "config")
	m.hooks.identity, m.hooks.changed = identifyAt(dir, "hooks")
	return m, min(m.folder.changed, m.config.changed, m.hooks.changed) > 0
}

// readLocked returns the paths that a repository makes git obey, and remembers it if it is usual.
func (g *guard) readLocked(r repository) ([]string, error) {
	settled := time.Now().Add(-settleTime).UnixNano()
	m, ok := marksOf(r.dir)
	named, err := g.git.named(r)
	if err != nil {
		return nil, err
	}
	u, a := &usual{repository: r, marks: m, paths: r.own(), config: r.dir + "/config", hooks: r.dir + "/hooks"}, g.git.known[r]
	unusual := func(path string) bool {
		_, links := Follow(path)
		return links != nil || path != u.config && path != u.hooks && exists(path)
	}
	if ok && r.dir == r.top+"/.git" && max(m.folder.changed, m.config.changed, m.hooks.changed) < settled &&
		slices.Equal(named, a.files) && !slices.ContainsFunc(u.paths, unusual) {
		config, _ := readSmall(u.config)
		u.settings = doubtfulSettings(config)
		for i, file := range a.files {
			if !slices.Contains(u.paths, file) {
				u.shared, u.stamps = append(u.shared, file), append(u.stamps, a.stamps[i])
			}
		}
		g.usual[r.dir] = u
	}
	return append(r.own(), named...), nil
}

// unchangedLocked returns the usual repositories that are as they were, by git folder,
// and the config files that they share.
func (g *guard) unchangedLocked() (unchanged map[string]*usual, shared []string) {
	unchanged = make(map[string]*usual, len(g.usual))
	stamps := map[string]string{}
	for dir, u := range g.usual {
		now, _ := marksOf(dir)
		same := now == u.marks && g.tree.repos[dir]
		for i, file := range u.shared {
			if same && stamps[file] == "" {
				stamps[file], shared = stampOf(file), append(shared, file)
			}
			same = same && stamps[file] == u.stamps[i]
		}
		if same {
			unchanged[dir] = u
		} else {
			delete(g.usual, dir)
		}
	}
	return unchanged, shared
}

func (s *span) coverUsual(u *usual) {
	for _, path := range u.paths {
		s.watch(path)
	}
	s.Covered[u.config], s.Covered[u.hooks], s.settings[u.config] = u.marks.config.identity, u.marks.hooks.identity, u.settings
}

func (s *span) coversUsual(u *usual) bool {
	return s.Covered[u.config] == u.marks.config.identity && s.Covered[u.hooks] == u.marks.hooks.identity
}
