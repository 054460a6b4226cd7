package site

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
)

// cleanBase returns a base unescaped, with a slash at each end.
func cleanBase(typed string) (string, error) {
	refuse := func(problem string) (string, error) {
		return "", fmt.Errorf("base %q %s: give the path from the server's root, such as / or /docs/", typed, problem)
	}
	base, err := url.PathUnescape(strings.TrimSpace(typed))
	segments := strings.Split(base, "/")
	switch {
	case err != nil:
		return refuse("has a % that starts no escape")
	case strings.Contains(segments[0], ":"), strings.Contains(base, `\`):
		return refuse("is a URL or a path on disk")
	case segments[0] == ".", slices.Contains(segments, ".."):
		// One page serves routes of every depth, so its links cannot be relative.
		return refuse("is relative")
	case strings.ContainsAny(base, `?#{}"'`), strings.ContainsFunc(base, unicode.IsControl):
		return refuse(`has one of ? # { } " ' or a control character`)
	}
	return strings.TrimSuffix(path.Clean("/"+base), "/") + "/", nil
}

// url returns the escaped path of a file or route below Base, as a browser requests it.
func (s *Site) url(name string) string { return (&url.URL{Path: s.config.Base}).EscapedPath() + name }
