package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// The kernel is the judge of where a path leads.
func TestFollowAndHoldsAgreeWithTheKernel(t *testing.T) {
	top := t.TempDir()
	must(t,
		os.MkdirAll(top+"/a/a/a", 0o700), os.MkdirAll(top+"/ab/a", 0o700),
		os.Symlink("../ab", top+"/a/l"), os.Symlink(top+"/a/a", top+"/ab/l"), os.Symlink("a/l/..", top+"/l"), os.Symlink("l", top+"/a/a/l"),
	)
	existing := 0
	seeded.Check(t, func(t *rapid.T) {
		path := top + "/" + strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "ab", "l", "..", ".", ""}), 1, 5).Draw(t, "names"), "/")
		got, _ := workspace.Follow(path)
		want, err := filepath.EvalSymlinks(path)
		if err != nil {
			return
		}
		existing++
		if inside := strings.HasPrefix(want+"/", top+"/a/"); got != want || workspace.Holds(top+"/l/a", path+"/new/file") != inside {
			t.Fatalf("%s leads to %s, not %s; inside = %v", path, want, got, inside)
		}
	})
	if existing == 0 {
		t.Error("no generated path exists")
	}
}

func TestWhichFoldersMayBeProjects(t *testing.T) {
	top := t.TempDir()
	t.Setenv("HOME", top+"/users/me")
	t.Chdir(top)
	shop := top + "/users/me/my shop"
	must(t, os.MkdirAll(shop, 0o700), os.MkdirAll(top+"/var/data/workspace", 0o700),
		os.Symlink(shop, top+"/link"), os.Symlink("users", top+"/all"), os.WriteFile(top+"/file", nil, 0o600))
	set := &workspace.Set{Data: top + "/var/data"}

	for _, typed := range []string{
		shop, shop + "/", " " + shop + "\r\n", `"` + shop + `"`, "'" + shop + "'", "~/my shop", top + "/link", shop + "/../my shop",
		`~/my\ shop`, "～/my shop", "“~/my shop”", "$HOME/my shop", "file://" + top + "/users/me/my%20shop",
	} {
		if w, err := set.Admit(typed); err != nil || w != set.At(shop) {
			t.Errorf("%q: %v", typed, err)
		}
	}
	for typed, want := range map[string]string{
		top + "/var/data/workspace": "",
		"/":                         "whole file system", "~": "home folder", top + "/all": "home folder",
		top + "/var": "data folder", top + "/var/data": "data folder",
		top + "/missing": "no such folder", top + "/file": "not a folder", top + "/file/x": "cannot be opened", top + "/\x00": "cannot be opened",
		"link": "full path", ".": "full path", "": "full path", `"`: "full path", "~me": "full path",
	} {
		_, err := set.Admit(typed)
		if text := locales.TextOf(err); (err == nil) != (want == "") || !strings.Contains(text["en"], want) || err != nil && text["zh"] == "" {
			t.Errorf("%q: %v, want %q", typed, text, want)
		}
	}
}

// An agent in the outer project can do this to the inner one.
func TestAFolderReplacedByALinkIsNotEntered(t *testing.T) {
	outer, secrets := t.TempDir(), t.TempDir()
	must(t, os.MkdirAll(outer+"/apps/web", 0o700), os.Mkdir(secrets+"/web", 0o700), os.WriteFile(secrets+"/web/key", nil, 0o600))
	inner, err := new(workspace.Set).Admit(outer + "/apps/web")
	must(t, err, os.Rename(outer+"/apps", outer+"/old"), os.Symlink(secrets, outer+"/apps"))
	if _, err := inner.ReadText("key"); err == nil || !strings.Contains(inner.Check().Error(), "now leads to another folder, "+secrets) {
		t.Errorf("reading: %v; checking: %v", err, inner.Check())
	}
	must(t, os.Remove(outer+"/apps"), os.Rename(outer+"/old", outer+"/apps"), inner.Check())
}

func TestNoWorkspaceSuppliesAProgram(t *testing.T) {
	first, second, linked, system := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	must(t, os.WriteFile(second+"/tool", nil, 0o700), os.WriteFile(system+"/tool", nil, 0o700),
		os.Symlink(system+"/tool", first+"/tool"), os.Symlink(second+"/tool", linked+"/tool"))
	t.Setenv("PATH", strings.Join([]string{first, second, linked}, ":"))
	set := new(workspace.Set)
	set.At(first)
	if got := set.Program("tool"); got != second+"/tool" {
		t.Errorf("with one workspace: %q", got)
	}
	if set.At(second); set.Program("tool") != "" {
		t.Errorf("with both: %q", set.Program("tool"))
	}
}
