//go:build !js

package workspace

import (
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// IgnoreFile is the name of the file that holds a folder's [Rules].
const IgnoreFile = ".gitignore"

const maxIgnoreBytes = 256 << 10

// installed are the folders that count as ignored with no .gitignore to say so.
var installed = []string{"node_modules", "site-packages"}

// Rules is one folder's .gitignore, and those above it. Nil has none.
type Rules struct {
	outer    *Rules
	prefix   string
	patterns *gitignore.Matcher
}

// Within adds the rules of the folder at a path. Rules that cannot be read ignore nothing.
func (r *Rules) Within(dir *os.Root, path string) *Rules {
	file, info, err := OpenInside(dir, IgnoreFile)
	if err != nil {
		return r
	}
	defer func() { _ = file.Close() }() // nothing was written
	if !info.Mode().IsRegular() || info.Size() > maxIgnoreBytes {
		return r
	}
	text, err := io.ReadAll(io.LimitReader(file, maxIgnoreBytes))
	if err != nil {
		return r
	}
	inner := &Rules{outer: r, prefix: strings.TrimPrefix(strings.TrimSuffix(path, "/")+"/", "/"), patterns: gitignore.New("")}
	inner.patterns.AddPatterns(text, "")
	return inner
}

// Ignores reports whether a path is ignored. A folder's ends in a slash.
func (r *Rules) Ignores(relative string) bool {
	for ; r != nil; r = r.outer {
		if match := r.patterns.MatchDetail(strings.TrimPrefix(relative, r.prefix)); match.Matched {
			return match.Ignored
		}
	}
	return strings.HasSuffix(relative, "/") && slices.Contains(installed, path.Base(relative))
}
