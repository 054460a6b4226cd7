//go:build !js

package workspace

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxLinks is Linux's own limit on links in one path.
const maxLinks = 40

// Holds reports whether path is dir or lies under it, once links are followed.
// Both are absolute, and need not exist. It compares files as well as names, since
// a file system may ignore letter case.
func Holds(dir, path string) bool {
	path, _ = Follow(path)
	return anyHolds([]string{dir}, []string{path})
}

// anyHolds is Holds for any of several folders and of several paths with no links. It
// looks at each folder on the way only once.
func anyHolds(dirs, paths []string) bool {
	way := map[string]fs.FileInfo{}
	for _, path := range paths {
		for _, seen := way[path]; !seen; _, seen = way[path] {
			way[path], _ = os.Stat(path) // one that is missing goes by its name
			path = filepath.Dir(path)
		}
	}
	return slices.ContainsFunc(dirs, func(dir string) bool {
		outer, err := os.Stat(dir)
		if err != nil {
			dir, _ = Follow(dir)
		}
		for path, inner := range way {
			if path == dir || os.SameFile(outer, inner) {
				return true
			}
		}
		return false
	})
}

// Under is Holds for two paths that are known to have no links.
func Under(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// Follow resolves an absolute path, which need not exist. It also returns each
// link on the way, since replacing one would change where the path leads.
func Follow(path string) (resolved string, links []string) {
	resolved, rest := splitRoot(path)
	for rest != "" {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		target, err := os.Readlink(next)
		if err != nil || len(links) == maxLinks {
			resolved = next
			continue
		}
		links = append(links, next)
		if filepath.IsAbs(target) {
			resolved, target = splitRoot(target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return resolved, links
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), filepath.ToSlash(path[len(volume):])
}

// Resolve makes a path that a person typed absolute, and free of links. It expands
// a leading ~, which a shell leaves alone in --data=~/x.
func Resolve(path string) (string, error) {
	if fromHome(path) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = home + path[1:]
	}
	path, err := filepath.Abs(path)
	resolved, _ := Follow(path)
	return resolved, err
}

func fromHome(path string) bool {
	return path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")
}

// plainPath undoes what file managers, terminals and input methods do to a path.
func plainPath(typed string) string {
	typed = strings.TrimSpace(typed)
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if rest, opened := strings.CutPrefix(typed, quotes[0]); opened && strings.HasSuffix(rest, quotes[1]) {
			typed = strings.TrimSuffix(rest, quotes[1])
		}
	}
	if address, err := url.Parse(typed); err == nil && address.Scheme == "file" && address.Host == "" {
		return address.Path
	}
	for _, home := range []string{"～/", "$HOME/"} {
		if rest, ok := strings.CutPrefix(typed, home); ok {
			typed = "~/" + rest
		}
	}
	// A backslash may be part of a name, so it escapes only where that names nothing.
	if literal, _ := Resolve(typed); filepath.Separator == '/' && !exists(literal) {
		return escaped.ReplaceAllString(typed, "$1")
	}
	return typed
}

var escaped = regexp.MustCompile(`\\(.)`)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// from returns path as seen from dir. It cleans nothing: ".." after a link is
// not the folder that holds the link.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return dir + "/" + path
}
