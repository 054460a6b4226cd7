//go:build !js

package checkpoint

import (
	"os"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

const (
	ignoreFile     = ".gitignore"
	maxIgnoreBytes = 256 << 10
)

// installed are the folders that count as ignored with no .gitignore to say so.
var installed = []string{"node_modules", "site-packages"}

// rules is one folder's .gitignore, and those above it. Nil has none.
type rules struct {
	outer    *rules
	prefix   string
	patterns *gitignore.Matcher
}

// within adds the rules of the folder at a path.
func (r *rules) within(dir *os.Root, path string) *rules {
	text, err := readFile(dir, ignoreFile, maxIgnoreBytes)
	if err != nil {
		return r // so more is kept
	}
	inner := &rules{outer: r, prefix: strings.TrimPrefix(path+"/", "/"), patterns: gitignore.New("")}
	inner.patterns.AddPatterns(text, "")
	return inner
}

// ignores reports whether a folder is ignored.
func (r *rules) ignores(path string) bool {
	for ; r != nil; r = r.outer {
		if match := r.patterns.MatchDetail(strings.TrimPrefix(path, r.prefix) + "/"); match.Matched {
			return match.Ignored
		}
	}
	_, name := split(path)
	return slices.Contains(installed, name)
}
