//go:build unix

package home

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
)

type files = map[string]string

type fixture struct {
	t                      *testing.T
	user, private, project string
}

func newFixture(t *testing.T) fixture { return fixture{t, t.TempDir(), t.TempDir(), t.TempDir()} }

func (f fixture) try(do func(*Home) error) error {
	user := User{Getenv: func(name string) string { return files{"HOME": f.user}[name] }}
	return With(f.private, user, new(workspace.Set).At(f.project), do)
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) holds(dir string, want files) {
	f.t.Helper()
	got := files{}
	f.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			got[name] = string(text)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEraseTellsApartIdsThatStartAlike(t *testing.T) {
	const ours, other = "5e551011-0000-4000-8000-000000000001", "5e551011-0000-4000-8000-000000000002"
	f := newFixture(t)
	kept := files{"tmp/p/.project_root": f.project, "tmp/p/b-5e551011.json": other, "tmp/q/.project_root": "/q", "tmp/q/a-5e551011.json": ours}
	agenttest.WriteFiles(t, f.user, kept)
	agenttest.WriteFiles(t, f.user, files{"tmp/p/a-5e551011.json": ours, "tmp/p/" + ours + "/plan.md": ""})
	archive := Archive{Folder: "tmp", Project: ByMarker, Pattern: "*-SHORT.json", Beside: []string{"ID"}, Elsewhere: []string{"absent"}}
	f.must(f.try(func(h *Home) error { return h.Erase(archive, ours, Out) }))
	f.holds(f.user, kept)
}

func TestCopyReplacesWhateverIsInside(t *testing.T) {
	f, victim := newFixture(t), t.TempDir()
	agenttest.WriteFiles(t, f.user, files{"a/file": "1", "b/file": "2", "c": "3", "d": "4", "dotfiles/e": "5", "a/.git/config": "token"})
	f.must(os.Symlink("../dotfiles/e", f.user+"/a/linked"))
	f.must(os.Symlink(".", f.user+"/a/loop"))
	agenttest.WriteFiles(t, f.private, files{"a/planted": "x", "d/folder": "x", "gone": "x", "cache": "kept"})
	f.must(os.Symlink(victim, f.private+"/b"))
	f.must(syscall.Mkfifo(f.private+"/c", 0o600))

	f.must(f.try(func(h *Home) error { return h.Copy("a", "b/file", "c", "d", "gone") }))
	f.holds(f.private, files{"a/file": "1", "a/linked": "5", "b/file": "2", "c": "3", "d": "4", "cache": "kept"})
	f.holds(victim, files{})
}

func TestNothingIsCopiedThroughAProject(t *testing.T) {
	f := newFixture(t)
	f.project = f.user + "/skills/draft"
	agenttest.WriteFiles(t, f.user, files{"key": "secret", "skills/draft/file": "x", "skills/done": "1"})
	f.must(os.Symlink(f.user+"/key", f.project+"/planted"))
	f.must(os.Symlink(f.project+"/planted", f.user+"/notes"))
	f.must(f.try(func(h *Home) error {
		err := h.Copy("notes", "skills")
		if len(h.Skipped) != 2 {
			t.Errorf("it says that it skipped %q", h.Skipped)
		}
		return err
	}))
	f.holds(f.private, files{"skills/done": "1"})
}

func TestOnlyRefreshedTokensComeOut(t *testing.T) {
	const given = `{"a":{"access":"old","expires":5,"url":"mine"}}`
	for name, c := range map[string]struct{ given, inside, since, want string }{
		"a refresh": {inside: `{"a":{"access":"new","expires":6,"url":"mine"}}`, want: `{"a":{"access":"new","expires":6,"url":"mine"}}`},
		"more than tokens": {
			inside: `{"a":{"access":"new","expires":6,"url":"theirs","refresh":"added"},"b":{"access":"x","expires":9}}`,
			want:   `{"a":{"access":"new","expires":6,"url":"mine"}}`,
		},
		"no token":       {inside: `{"a":{"access":"{file:~/key}","expires":6}}`, want: `{"a":{"access":"old","expires":6,"url":"mine"}}`},
		"an older login": {inside: `{"a":{"access":"older","expires":4}}`, want: given},
		"no expiry":      {inside: `{"a":{"access":"new","expires":"soon"}}`, want: given},
		"a logout":       {inside: `{}`, want: given},
		"garbage":        {inside: `{"a":`, want: given},
		"a newer login outside": {
			inside: `{"a":{"access":"forged","expires":999}}`, since: `{"a":{"access":"users","expires":7}}`, want: `{"a":{"access":"users","expires":7}}`,
		},
		"another entry changed outside": {
			inside: `{"a":{"access":"new","expires":6}}`, since: `{"a":{"access":"old","expires":5,"url":"mine"},"b":{"key":"k"}}`,
			want: `{"a":{"access":"new","expires":6,"url":"mine"},"b":{"key":"k"}}`,
		},
		"Codex": {
			given:  `{"OPENAI_API_KEY":null,"last_refresh":"2030-01-01T00:00:00.5Z","tokens":{"account_id":"me","refresh_token":"old"}}`,
			inside: `{"OPENAI_API_KEY":"x","last_refresh":"2030-01-02T00:00:00Z","tokens":{"account_id":"them","refresh_token":"new"}}`,
			want:   `{"OPENAI_API_KEY":null,"last_refresh":"2030-01-02T00:00:00Z","tokens":{"account_id":"me","refresh_token":"new"}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			sync := func() { f.must(f.try(func(h *Home) error { return h.SyncLogins("auth.json") })) }
			if c.given == "" {
				c.given = given
			}
			agenttest.WriteFiles(t, f.user, files{"auth.json": c.given})
			sync()
			agenttest.WriteFiles(t, f.private, files{"auth.json": c.inside})
			if c.since != "" {
				agenttest.WriteFiles(t, f.user, files{"auth.json": c.since})
			}
			sync()
			for _, dir := range []string{f.user, f.private} {
				if text, _ := os.ReadFile(dir + "/auth.json"); strings.Join(strings.Fields(string(text)), "") != c.want {
					t.Errorf("%s has %s", dir, text)
				}
			}
		})
	}
}

func TestALoginIsNeverMadeFromInside(t *testing.T) {
	f := newFixture(t)
	agenttest.WriteFiles(t, f.private, files{"auth.json": `{"access":"x","expires":1}`})
	f.must(f.try(func(h *Home) error { return h.SyncLogins("auth.json") }))
	f.holds(f.user, files{})
	f.holds(f.private, files{})
}

const id, otherID = "00000001-0000-4000-8000-000000000000", "00000002-0000-4000-8000-000000000000"

func TestOneConversationIsCarried(t *testing.T) {
	f := newFixture(t)
	carry := func(archive Archive, direction Direction) {
		f.must(f.try(func(h *Home) error { return h.Carry(archive, id, direction) }))
	}
	mine := "chats/" + dashed(f.project) + "/"
	agenttest.WriteFiles(t, f.user, files{mine + id: "mine", mine + otherID: "other", "chats/-elsewhere/" + id: "other"})
	carry(Archive{Folder: "chats", Project: ByPath, Pattern: "ID"}, In)
	f.holds(f.private, files{mine + id: "mine"})

	f = newFixture(t)
	agenttest.WriteFiles(t, f.user, files{"tmp/b/.project_root": f.project + "\n"})
	agenttest.WriteFiles(t, f.private, files{"tmp/a/.project_root": f.project, "tmp/a/noon-00000001": "mine", "tmp/a/settings.json": "planted"})
	carry(Archive{Folder: "tmp", Project: ByMarker, Pattern: "*-SHORT"}, Out)
	f.holds(f.user, files{"tmp/b/.project_root": f.project + "\n", "tmp/b/noon-00000001": "mine"})
}

func TestAHostileConversationStaysInside(t *testing.T) {
	secret := t.TempDir() + "/secret"
	agenttest.WriteFiles(t, "/", files{secret: "secret"})
	for name, plant := range map[string]func(path string) (id string, err error){
		"a link":     func(path string) (string, error) { return id, os.Symlink(secret, path) },
		"a pipe":     func(path string) (string, error) { return id, syscall.Mkfifo(path, 0o600) },
		"a wildcard": func(path string) (string, error) { return "00000001*", os.WriteFile(path, nil, 0o600) },
		"a huge file": func(path string) (string, error) {
			if err := os.WriteFile(path, nil, 0o600); err != nil {
				return "", err
			}
			return id, os.Truncate(path, MaxConversation+1)
		},
	} {
		f := newFixture(t)
		f.must(os.Mkdir(f.private+"/chats", 0o700))
		id, err := plant(f.private + "/chats/" + id)
		f.must(err)
		t.Logf("%s: %v", name, f.try(func(h *Home) error {
			return h.Carry(Archive{Folder: "chats", Project: Together, Pattern: "ID"}, id, Out)
		}))
		f.holds(f.user, files{})
	}
}

func TestDashed(t *testing.T) {
	if got := dashed("/my app/中😀"); got != "-my-app----" {
		t.Errorf("got %s", got)
	}
}
