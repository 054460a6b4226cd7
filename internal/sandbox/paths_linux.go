package sandbox

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is the kernel's own limit on links in one path.
const maxLinks = 40

// within reports whether path is dir or lies under it. Both are clean.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// follow resolves an absolute path, which need not exist. It also returns each
// link on the way, since replacing one would change where the path leads.
func follow(path string) (resolved string, links []string) {
	resolved = "/"
	for rest := path; rest != ""; {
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
			resolved = "/"
		}
		rest = target + "/" + rest
	}
	return resolved, links
}

// from returns path as seen from dir. It cleans nothing: ".." after a link is
// not the folder that holds the link.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return dir + "/" + path
}
