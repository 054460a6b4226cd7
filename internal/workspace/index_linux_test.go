package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
)

type indexRig struct {
	testing.TB
	*Workspace
	index Index
}

func newIndexRig(t testing.TB, names ...string) *indexRig {
	r := &indexRig{TB: t, Workspace: new(Set).At(t.TempDir())}
	for _, name := range names {
		r.write(name, "")
	}
	return r
}

func (r *indexRig) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *indexRig) write(name, text string) {
	path := filepath.Join(r.Dir(), name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o700))
	r.must(os.WriteFile(path, []byte(text), 0o600))
}

// age makes the folders old enough for their times to be trusted.
func (r *indexRig) age() {
	then := time.Now().Add(-time.Hour)
	r.must(filepath.WalkDir(r.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.IsDir() || entry.Name() == IgnoreFile) {
			err = os.Chtimes(path, then, then)
		}
		return err
	}))
}

func (r *indexRig) find(query string) []string {
	paths, err := r.index.Find(r.Context(), r.Workspace, query)
	r.must(err)
	return paths
}

func (r *indexRig) expectAll(want string) {
	if r.Helper(); strings.Join(r.find(""), " ") != want {
		r.Errorf("found %q, want %q", r.find(""), want)
	}
}

func TestTheLikeliestFileComesFirst(t *testing.T) {
	r := newIndexRig(t, "main.go", "cmd/serve/main.go", "domain/remain.go", "maintenance.md", "ui/chip.go", "ui/chip_view.go", "ui/chip_view_test.go", "archive/clip.go",
		"src/UserProfileCard.tsx", "src/upcoming/list.ts", "docs/使用 说明.md", "docs/Résumé.md", "lib/src/a.go", "README.md", "read/me/more.txt")
	for query, want := range map[string]string{
		"main": "main.go", "serve/main": "cmd/serve/main.go", "srvmain": "cmd/serve/main.go", "chip": "ui/chip.go", "chipview": "ui/chip_view.go", "cvt": "ui/chip_view_test.go",
		"UPCa": "src/UserProfileCard.tsx", "说明": "docs/使用 说明.md", "使用 说": "docs/使用 说明.md", "resume": "docs/Résumé.md", "src/": "src/", "readme": "README.md", "./ui": "ui/",
	} {
		if got := r.find(query); len(got) == 0 || got[0] != want {
			t.Errorf("%q finds %q, want %q first", query, got, want)
		}
	}
}

func TestWhatIsIgnoredOrOutsideIsNotOffered(t *testing.T) {
	r := newIndexRig(t, "a", "x.log", "out/b", "s/keep.log", "s/c", ".git/config", "node_modules/d", "line\nbreak", "gnp.\u202eexe")
	r.write(".gitignore", "*.log\nout/\n")
	r.write("s/.gitignore", "!keep.log\n/c\n")
	r.must(os.Symlink(newIndexRig(t, "secret").Dir(), filepath.Join(r.Dir(), "outside")))
	r.must(os.Symlink("s", filepath.Join(r.Dir(), "inside")))
	r.must(syscall.Mkfifo(filepath.Join(r.Dir(), "pipe"), 0o600))
	r.expectAll("a inside s/ .gitignore s/keep.log s/.gitignore")
}

func TestTheIndexFollowsTheDisk(t *testing.T) {
	r := newIndexRig(t, "a/b/old", ".gitignore")
	r.age()
	r.expectAll("a/ .gitignore a/b/ a/b/old")
	r.write("a/b/new", "")
	r.expectAll("a/ .gitignore a/b/ a/b/new a/b/old")
	r.age()
	r.find("")
	r.write(".gitignore", "old")
	r.expectAll("a/ .gitignore a/b/ a/b/new")
	r.must(os.Rename(filepath.Join(r.Dir(), "a/b"), filepath.Join(r.Dir(), "c")))
	r.expectAll("a/ c/ .gitignore c/new")
}

func TestAPathMatchesIfItHasTheQueryInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		path, query := rapid.StringMatching("[abB说/_]{1,10}").Draw(t, "path"), rapid.StringMatching("[ab说/]{0,4}").Draw(t, "query")
		rest := []rune(query)
		for _, r := range strings.ToLower(path) {
			if len(rest) > 0 && rest[0] == r {
				rest = rest[1:]
			}
		}
		best := newRanking(query)
		best.offer(new(newCandidate(path)))
		if slices.Contains(best.paths(), path) != (len(rest) == 0) {
			t.Fatalf("%q in %q: %q", query, path, best.paths())
		}
	})
}

func BenchmarkFindIn100000Files(b *testing.B) {
	words := strings.Fields("account button cache dialog editor filter gateway handler index journal keymap layout model network option parser query router session theme")
	r := newIndexRig(b)
	for i := range 100_000 {
		r.write(fmt.Sprintf("packages/%s/%s%d/%s/%s_%s.ts", words[i/5000], words[i/250%20], i/50%5, words[i/10%5], words[i*7%20], words[i/3%20]), "")
	}
	r.write(".gitignore", "*.log\n*.o\n*.tmp\n*.py[cod]\n.env*\n.DS_Store\n/dist\nbuild/\ncoverage/\n**/generated/**\n")
	r.age()
	b.Run("first ever", func(b *testing.B) {
		for b.Loop() {
			r.index.top = nil
			r.find("")
		}
	})
	for _, query := range []string{"", "s", "sess", "sessionrouter"} {
		b.Run("@"+query, func(b *testing.B) {
			for b.Loop() {
				r.find(query)
			}
		})
	}
}
