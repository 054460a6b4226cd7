package resolve_test

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/locales/resolve"
)

func withPlural(name, content string) fstest.MapFS {
	dir := fstest.MapFS{"en.toml": {Data: []byte("[\"a.files\"]\none = \"Only {{.Path}}\"\nother = \"{{.Count}} files\"")}}
	dir[name] = &fstest.MapFile{Data: []byte(content)}
	return dir
}

func TestOverridesNeedNoEnglish(t *testing.T) {
	dir := fstest.MapFS{"de.toml": {Data: []byte(`"modal.close" = "Zu"` + "\n" + `later = ""` + "\n" + `n = { one = "Eins", other = "{{ .Count }}" }`)}}
	catalog, err := resolve.Overrides(dir)
	if want := map[string]string{"modal.close": "Zu", "n#one": "Eins", "n": "{{.Count}}"}; err != nil || len(catalog) != 1 || !maps.Equal(catalog["de"], want) {
		t.Errorf("got %v, %v", catalog, err)
	}
	dir["pl.toml"] = &fstest.MapFile{Data: []byte(`n = { one = "Jeden", other = "{{.Count}}" }`)}
	if _, err := resolve.Overrides(dir); err == nil || !strings.Contains(err.Error(), `pl.toml:1: message "n": needs the plural form "few"`) {
		t.Errorf("got %v", err)
	}
}

func TestPluralFilesReachTheLookUp(t *testing.T) {
	const polish = "[a.files]\none = 'Tylko {{ .Path }}'\nfew = '{{.PluralCount}} pliki'\nmany = '{{.Count}} plików'\nother = '{{.PluralCount}} pliku'"
	for _, c := range []struct {
		lang, content string
		want          map[int]string
	}{
		{"pl", polish, map[int]string{1: "Tylko x", 22: "22 pliki", 12: "12 plików"}},
		{"zh", `"a.files" = "{{.Count}} 个"`, map[int]string{1: "1 个"}},
		{"fr", "", map[int]string{0: "0 files", 1: "Only x"}},
		{"ja", `"a.files" = ""`, map[int]string{1: "Only x"}},
	} {
		catalog, err := resolve.Catalog(withPlural(c.lang+".toml", c.content))
		if err != nil {
			t.Fatal(err)
		}
		for count, want := range c.want {
			if got := catalog.In(locales.Locale{Lang: c.lang}).Plural("a.files", count, "Path", "x"); got != want {
				t.Errorf("%s, %d: got %q, want %q", c.lang, count, got, want)
			}
		}
	}
}

func TestAWrongPluralFormIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"zh.toml", "[\"a.files\"]\nother = '{{.Count}}'\none = 'x'", `zh.toml:3: message "a.files": zh has no plural form "one": its forms are other`},
		{"fr.toml", "\n[a.files]\none = 'x'\nother = '{{.Count}}'", `fr.toml:2: message "a.files": needs the plural form "many": fr has one, many, other`},
		{"cs.toml", "\n\"a.files\".one = 'x'\n\"a.files\".few = 'x'", `cs.toml:2: message "a.files": needs the plural form "many": cs has one, few, many, other`},
		{"ar.toml", `"a.files" = "{{.Count}}"`, `ar.toml:1: message "a.files": needs the plural form "zero": ar has zero, one, two, few, many, other`},
		{"en.toml", "\nn = { one = 'x' }", `en.toml:2: message "n": needs the plural form "other"`},
		{"en.toml", "[n]\nzero = 'x'\none = 'x'\nother = 'x'", `en.toml:2: message "n": en has no plural form "zero"`},
		{"de.toml", "[a.files]\nother = '{{.Count}}'\none = '{{.Pfad}}'", `de.toml:3: message "a.files": has placeholders [Pfad], but English has [Count Path]`},
		{"de.toml", "[a.files]\nother = 'Dateien'\none = 'x'", `de.toml:2: message "a.files": has placeholders []`},
		{"de.toml", "[a.files]\nother = '{{.Count}}'\none = '{{len .Path}}'", `de.toml:3: message "a.files": only placeholders`},
	} {
		if _, err := resolve.Catalog(withPlural(c.name, c.content)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: error = %v, want %q", c.content, err, c.want)
		}
	}
}
