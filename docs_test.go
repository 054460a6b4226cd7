//go:build !js

package interlock

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(names, "README.md", "CHANGELOG.md")
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t) {
		if page != "README.md" && !strings.Contains(readme, "]("+filepath.ToSlash(page)+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

// Each Go block is an excerpt of a file that is compiled. A line "// …" skips ahead.
func TestCodeInTheDocsIsCompiled(t *testing.T) {
	var sources []string
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"node_modules", "testdata", ".cache", ".git"}, entry.Name()) {
			return fs.SkipDir
		} else if err == nil && filepath.Ext(name) == ".go" {
			sources = append(sources, squeeze(read(t, name)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			if !slices.ContainsFunc(sources, func(source string) (found bool) {
				for part := range strings.SplitSeq(block[1], "// …") {
					if _, source, found = strings.Cut(source, squeeze(part)); !found {
						break
					}
				}
				return found
			}) {
				t.Errorf("%s shows code that is in no Go file:\n%s", page, block[1])
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\w -]`)
	// A code span may show a link's syntax as an example.
	example := regexp.MustCompile("`!?\\[[^`\n]*\\)`")
	for _, page := range pages(t) {
		text := example.ReplaceAllString(read(t, page), "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == link[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
}
