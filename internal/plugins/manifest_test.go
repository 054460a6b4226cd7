//go:build !js

package plugins

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"golang.org/x/text/encoding/unicode"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/limits"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const manifest = `{
  "id": "tidy",
  "name": "整理",
  "panel": "index.html",
  "permissions": ["desktop.control", "ui.microphone"]
}
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

func addPlugin(t *testing.T, dir, folder, manifest string) {
	t.Helper()
	write(t, filepath.Join(dir, folder, "plugin.json"), strings.Replace(manifest, `"tidy"`, `"`+folder+`"`, 1))
	write(t, filepath.Join(dir, folder, "index.html"), "panel of "+folder)
}

func edited(from, to string) string { return strings.Replace(manifest, from, to, 1) }

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(manifest)
	must(t, err)
	want := Manifest{ID: "tidy", Name: "整理", Panel: "index.html", Permissions: []string{ask.DesktopControl, ask.Microphone}}
	for name, text := range map[string]string{
		"plain":        manifest,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(manifest, "\n", "\r\n"),
		"UTF-16":       utf16,
		"a capital":    edited(`"name"`, `"Name"`),
		"a dotted way": edited("index.html", `.\\index.html`),
	} {
		got, err := parse([]byte(text), "tidy")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

var brokenManifests = map[string]string{
	"":                                         "line 1 of plugin.json is not valid JSON",
	"[]":                                       "wrong type",
	edited(`"整理",`, `"整理"`):                    "line 4 of plugin.json is not valid JSON",
	edited(`"name"`, `"id"`):                   "line 3 of plugin.json is not valid JSON (duplicate",
	edited(`"index.html"`, `7`):                "line 4 of plugin.json has the wrong type",
	edited(`"tidy"`, `"Bad"`):                  "lower-case letters",
	edited(`"tidy"`, `"good"`):                 "must be the name of its folder",
	edited(`"panel"`, `"pannel"`):              `needs both id and panel, and this in it has no effect: "pannel"`,
	edited("index.html", ""):                   "names no panel",
	edited("index.html", "missing.html"):       "not a file inside its folder",
	edited("index.html", "../good/index.html"): "not a file inside its folder",
	edited("ui.microphone", "ui.camera"):       `"ui.camera" is not a permission`,
}

func TestABrokenPluginIsNamedAndStopsNoOther(t *testing.T) {
	check := func(text, want string) {
		dir := t.TempDir()
		addPlugin(t, dir, "bad", text)
		addPlugin(t, dir, "good", manifest)
		write(t, filepath.Join(dir, "README.md"), "not a plugin")
		write(t, filepath.Join(dir, ".git", "HEAD"), "nor this")
		found, err := Scan(dir)
		must(t, err)
		if len(found.Manifests) != 1 || found.Manifests[0].ID != "good" || len(found.Broken) != 1 {
			t.Fatalf("%s: found %+v", want, found)
		}
		if why := found.Broken[0]; !strings.Contains(why["en"], `"bad"`) || !strings.Contains(why["en"], want) || !strings.Contains(why["zh"], "未能加载") {
			t.Errorf("cause = %v, want %q", why, want)
		}
	}
	for text, want := range brokenManifests {
		check(text, want)
	}
	check(manifest+strings.Repeat(" ", limits.ManifestBytes), "larger than 64 KiB")
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(manifest))
	for text := range brokenManifests {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parse(data, "tidy")
		if err == nil && (m.ID != "tidy" || !control.ValidPluginID(m.ID) || m.Name == "" || m.Dir != "") {
			t.Fatalf("accepted %+v", m)
		} else if err != nil && strings.ContainsAny(err.Error(), "\n\r\x1b") {
			t.Fatalf("the cause is not one plain line: %q", err)
		}
	})
}

func TestUnknownKeysAreNamedAndThePluginStillLoads(t *testing.T) {
	dir := t.TempDir()
	addPlugin(t, dir, "a", edited(`"permissions"`, `"version": "1.0", "dir": "/", "permission"`))
	found, err := Scan(dir)
	must(t, err)
	if len(found.Manifests) != 1 || found.Manifests[0].Dir == "/" || found.Manifests[0].Permissions != nil || len(found.Broken) != 1 {
		t.Fatalf("found %+v", found)
	}
	for _, lang := range []string{"en", "zh"} {
		if warning := found.Broken[0][lang]; !strings.Contains(warning, `"dir", "permission", "version"`) {
			t.Errorf("warning = %s", warning)
		}
	}
}
