package resolve_test

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/locales/resolve"
)

const english = "\"a.hello\" = \"Hello, {{.Name}}\"\n\"a.bye\" = \"Goodbye\"\n"

func folder(name, content string) fs.FS {
	return fstest.MapFS{"en.toml": {Data: []byte(english)}, name: {Data: []byte(content)}}
}

func ExampleCatalog() {
	catalog, err := resolve.Catalog(fstest.MapFS{
		"en.toml": {Data: []byte(`save = "Save"` + "\n" + `undo = "Undo"`)},
		"fr.toml": {Data: []byte(`save = "Enregistrer"`)},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog["fr"])
	// Output: map[save:Enregistrer undo:Undo]
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "\"a.hello\" = \"Salut, {{.Name}}\"\n"
	want := map[string]string{"a.hello": "Salut, {{.Name}}", "a.bye": "Goodbye"}
	for name, dir := range map[string]fs.FS{
		"clean":                folder("fr.toml", clean),
		"BOM":                  folder("fr.toml", "\ufeff"+clean),
		"CRLF":                 folder("fr.toml", "# c\r\n"+strings.ReplaceAll(clean, "\n", "\r\n")),
		"upper case name":      folder("FR.TOML", clean),
		"spaced placeholder":   folder("fr.toml", `"a.hello" = "Salut, {{ .Name }}"`),
		"trimming placeholder": folder("fr.toml", `"a.hello" = "Salut, {{ .Name -}} "`),
		"own delimiters":       folder("fr.toml", `"a.hello" = { leftDelim = "<<", rightDelim = ">>", other = "Salut, <<.Name>>" }`),
		"nested":               folder("fr.toml", "[a]\nhello = \"Salut, {{.Name}}\""),
		"left blank":           folder("fr.toml", clean+`"a.bye" = ""`),
		"from goi18n":          folder("active.fr.toml", "[\"a.hello\"]\nhash = \"sha1-0\"\nother = \"Salut, {{.Name}}\""),
	} {
		catalog, err := resolve.Catalog(dir)
		if diff := cmp.Diff(want, catalog["fr"]); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestABrokenFileIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"fr.toml", "# c\n\n\"a.bye\" = Adieu\n", "fr.toml:3: "},
		{"fr.toml", "\n\"a.hello\" = \"Salut, {{.Nom}}\"", `fr.toml:2: message "a.hello": has placeholders [Nom], but English has [Name]`},
		{"fr.toml", "\"a.typo\" = \"x\"", `fr.toml:1: message "a.typo": not in en.toml`},
		{"fr.toml", "\"a.bye\" = \"{{if .X}}x{{end}}\"", "only placeholders"},
		{"fr.toml", "[a]\n\nhello = \"Salut\"", `fr.toml:3: message "a.hello": has placeholders []`},
		{"tlh.toml", "", "tlh.toml: no plural rule"},
		{"notes.toml", "", "notes.toml: the name must end in a language tag"},
		{"active.en.toml", english, "both hold language en"},
	} {
		if _, err := resolve.Catalog(folder(c.name, c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error = %v, want %q", c.content, err, c.want)
		}
	}
}

func TestMissing(t *testing.T) {
	missing, err := resolve.Missing(folder("fr.toml", `"a.bye" = "Adieu"`))
	if diff := cmp.Diff([]string{"fr.toml: a.hello"}, missing); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

// Overrides are one Catalog for all bundles, so their ids must not clash either.
func TestEveryBundleIsCompleteInEveryLanguage(t *testing.T) {
	repo := os.DirFS("../..")
	owners := map[string]string{}
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		} else if err != nil || entry.Name() != "en.toml" {
			return err
		}
		bundle := os.DirFS(path.Join("../..", path.Dir(name)))
		if missing, err := resolve.Missing(bundle); err != nil || missing != nil {
			t.Errorf("%s: error %v, missing %q", path.Dir(name), err, missing)
		}
		catalog, err := resolve.Catalog(bundle)
		if catalog["zh"] == nil {
			t.Errorf("%s has no Chinese", path.Dir(name))
		}
		for id := range catalog[locales.English] {
			if strings.HasPrefix(name, "ui/") {
				if owners[id] != "" {
					t.Errorf("%s is in both %s and %s", id, owners[id], name)
				}
				owners[id] = name
			}
		}
		return err
	})
	if err != nil || owners["access.confirm.title"] == "" {
		t.Fatalf("the walk did not reach the bundles: %v", err)
	}
}
