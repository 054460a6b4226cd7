package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// judgeLocked holds each protected file that is not known to be the user's.
func (g *guard) judgeLocked() (err error) {
	s := g.span
	judge := func(path string, harmless func(file string) bool) {
		for _, step := range g.stepsLocked(s, path) {
			if held, stepErr := g.judgeStepLocked(step, harmless); held || stepErr != nil {
				err = errors.Join(err, stepErr)
				return // what a new link leads to is no more protected than it was
			}
		}
	}
	for _, path := range g.pathsLocked() {
		judge(path, func(file string) bool { return g.harmlessPointerLocked(file) || g.inNewCloneLocked(file) })
	}
	g.git.silent = false
	// A repository that is covered, and has not changed, has nothing of its own to judge.
	unchanged, shared := g.unchangedLocked()
	maps.DeleteFunc(unchanged, func(_ string, u *usual) bool { return !s.coversUsual(u) })
	for _, path := range shared {
		judge(path, g.inNewCloneLocked)
	}
	for _, r := range g.tree.repositories(unchanged) {
		dir, _ := Follow(r.dir)
		// A repository that the user has moved here has not changed since before the span.
		_, changed := identify(dir)
		for _, path := range r.own() {
			if _, own := identify(path); own != 0 && max(changed, own) < s.Since && !above(s.Covered, path) && g.tree.top(dir) != "" && !changedSince(path, s.Since) {
				g.trustLocked(filepath.Join(dir, filepath.Base(path)))
			}
			judge(path, func(file string) bool { return g.harmlessInGitLocked(dir, file) })
		}
		// Only now is its config fit to be read.
		named, askErr := g.git.named(r)
		err = errors.Join(err, askErr)
		for _, path := range named {
			judge(path, func(file string) bool { return g.harmlessInGitLocked(dir, file) || g.inNewCloneLocked(file) })
		}
	}
	return err
}

func changedSince(path string, since int64) (changed bool) {
	_ = filepath.WalkDir(path, func(file string, _ fs.DirEntry, err error) error {
		_, at := identify(file)
		changed = changed || err != nil || at >= since
		return nil
	})
	return changed
}

// judgeStepLocked holds the files at or under a path, and reports whether the path itself was one.
func (g *guard) judgeStepLocked(path string, harmless func(file string) bool) (held bool, err error) {
	s := g.span
	if exposure := s.exposed[path]; above(s.Covered, path) || exposure != nil && time.Since(exposure.since) < replaceTime {
		return false, nil
	}
	id, changed := identify(path)
	if changed == 0 {
		return false, nil
	}
	// A cover goes with its file when the user moves the folder around it.
	for was, covered := range s.moved {
		if covered == id && id.Born != 0 {
			delete(s.moved, was)
			g.trustLocked(path)
			return false, nil
		}
	}
	walkErr := filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isHeld(file) || above(s.Covered, file) || entry.Type().IsRegular() && harmless(file) {
			return nil // what cannot be seen into is unlocked at the end
		}
		held = file == path
		return g.holdLocked(file)
	})
	return held, walkErr
}

// harmlessPointerLocked is for a .git file. It may lead within the project, where
// the folder is judged in its turn, or to a repository that made it.
func (g *guard) harmlessPointerLocked(file string) bool {
	text, ok := readSmall(file)
	if !ok || !strings.EqualFold(filepath.Base(file), ".git") {
		return false
	}
	dir, _ := Follow(pointedTo(file))
	outside := !slices.ContainsFunc([]string{"/proc", g.workspace.set.Data}, func(top string) bool { return Under(top, dir) })
	return text == "" || dir != file && g.tree.top(dir) != "" || outside && namesBack(dir, filepath.Dir(file))
}

// harmlessInGitLocked is for what git init, clone and worktree write.
func (g *guard) harmlessInGitLocked(gitDir, file string) bool {
	text, ok := readSmall(file)
	switch name, _ := filepath.Rel(gitDir, file); {
	case filepath.Dir(name) == "hooks":
		return strings.HasSuffix(name, ".sample")
	case name == "commondir":
		return ok && filepath.Base(filepath.Dir(gitDir)) == "worktrees" && (text == "" || strings.TrimSpace(text) == "../..")
	case name != "config" && name != "config.worktree":
		return false
	}
	return ok && !slices.ContainsFunc(doubtfulSettings(text), func(setting string) bool {
		// A submodule's names its folder, into which a checkout outside would write.
		top, dir := g.tree.tops[0], worktreeIn(gitDir, setting)
		_, hidden := within(top, dir+"/file", append([]string{".git"}, runsByItself...))
		return dir == top || !Under(top, dir) || hidden || above(g.span.guarded, dir) || !strings.Contains(gitDir, "/modules/")
	})
}

// inNewCloneLocked reports whether a file came with a repository, in a folder that
// was not there before. Like any other clone, it runs only if the user opens it.
func (g *guard) inNewCloneLocked(file string) bool {
	if strings.EqualFold(filepath.Base(file), ".git") || slices.ContainsFunc(g.workspace.set.Protected, func(dir string) bool { return Holds(dir, file) }) {
		return false
	}
	top := g.tree.tops[0]
	for dir := filepath.Dir(file); dir != top && Under(top, dir); dir = filepath.Dir(dir) {
		if _, inside := within(top, dir+"/file", runsByItself); !inside && g.tree.repos[dir+"/.git"] && g.span.isNew(dir) {
			return true
		}
	}
	return false
}

// isNew reports whether a folder, or one above it, was made where there had been none.
func (s *span) isNew(dir string) bool {
	for ; dir != "/"; dir = filepath.Dir(dir) {
		if born, seen := s.born[dir]; seen {
			return born
		}
	}
	return false
}

// finishLocked judges everything once more, when nothing can be hidden any longer.
func (g *guard) finishLocked() (err error) {
	for path := range g.span.exposed {
		if exists(path) {
			g.settleLocked(path)
		}
	}
	for tried := map[string]bool{}; ; {
		var locked []string
		for path := range g.tree.locked {
			if !tried[path] && !above(g.span.Covered, path) {
				tried[path], locked = true, append(locked, path)
			}
		}
		if locked == nil {
			return errors.Join(err, g.judgeLocked())
		}
		for _, path := range locked {
			err = errors.Join(err, g.inRoot(path, unlock))
		}
		g.tree.walk()
	}
}

// unlock gives the owner back the right to enter each folder on the way to a name.
func unlock(root *os.Root, name string) error {
	if name != "." {
		if err := unlock(root, filepath.Dir(name)); err != nil {
			return err
		}
	}
	info, err := root.Lstat(name)
	if err != nil || !info.IsDir() || info.Mode()&0o700 == 0o700 {
		return nil
	}
	return root.Chmod(name, info.Mode()|0o700)
}
