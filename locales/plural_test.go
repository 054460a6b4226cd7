package locales_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"github.com/interlock/interlock/locales"
)

var files = locales.Catalog{
	"en": {"files#one": "{{.Count}} file", "files": "{{.Count}} files"},
	"zh": {"files": "{{.PluralCount}} 个文件"},
}

func ExampleMessages_Plural() {
	t := files.In(locales.Locale{Lang: "pl", Overrides: locales.Catalog{"pl": {
		"files#one":  "{{.Count}} plik",
		"files#few":  "{{.Count}} pliki",
		"files#many": "{{.Count}} plików",
		"files":      "{{.Count}} pliku",
	}}})
	fmt.Println(t.Plural("files", 1))
	fmt.Println(t.Plural("files", 22))
	fmt.Println(t.Plural("files", 25))
	fmt.Println(t.PluralDecimal("files", "1.5", "Count", "1,5"))
	// Output:
	// 1 plik
	// 22 pliki
	// 25 plików
	// 1,5 pliku
}

func TestAPluralFollowsTheRuleOfTheLanguageThatItIsFoundIn(t *testing.T) {
	overrides := locales.Catalog{
		"fr":  {"files#one": "{{ .Count }} fichier", "files#other": "{{ .Count }} fichiers"},
		"pt":  {"files#one": "{{.Count}} arquivo", "files": "{{.Count}} arquivos"},
		"ar":  {"files#two": "ملفان"},
		"hy":  {"unrelated": "x"},
		"tlh": {"files#one": "wa'", "files": "{{.Count}} teywI'"},
	}
	for _, c := range []struct {
		lang  string
		count int
		want  string
	}{
		{"", 1, "1 file"}, {"", -1, "-1 file"}, {"zh-TW", 1, "1 个文件"},
		{"fr-CA", 0, "0 fichier"}, {"fr", 2, "2 fichiers"}, {"fr", 1e6, "1000000 fichiers"},
		{"pt-PT", 0, "0 arquivo"}, {"ar", 2, "ملفان"}, {"ar", 3, "3 files"},
		{"hy", 0, "0 files"}, {"ru", 21, "21 files"}, {"ja", 1, "1 file"}, {"tlh", 1, "1 teywI'"},
	} {
		m := files.In(locales.Locale{Lang: c.lang, Overrides: overrides})
		if got, text := m.Plural("files", c.count), m.PluralText("files", c.count).In(c.lang); got != c.want || text != c.want {
			t.Errorf("%q, %d: Plural = %q, PluralText = %q, want %q", c.lang, c.count, got, text, c.want)
		}
	}
}

func TestAnOverrideWithOneFormReplacesThemAll(t *testing.T) {
	m := files.In(locales.Locale{Overrides: locales.Catalog{"en": {"files": "Files: {{.Count}}"}}})
	if got := m.Plural("files", 1); got != "Files: 1" {
		t.Errorf("got %q", got)
	}
}

func TestOddCountsAndIDs(t *testing.T) {
	m := files.In(locales.Locale{})
	for _, count := range []string{"", "-", "1x", "1,0", "1.0.0", "NaN", "18446744073709551617", strconv.Itoa(math.MinInt)} {
		if got := m.PluralDecimal("files", count); got != count+" files" {
			t.Errorf("%q: got %q", count, got)
		}
	}
	french := locales.Catalog{"fr": {"n#one": "one", "n": "other"}}.In(locales.Locale{Lang: "fr"})
	if got := french.PluralDecimal("n", "1.2e6"); got != "other" {
		t.Errorf("a count with an exponent got %q", got)
	}
	if got := m.Plural("flies", 1); got != "flies" {
		t.Errorf("got %q", got)
	}
}

// goI18nTags asks go-i18n about every language subtag there could be.
func goI18nTags() (tags []string) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	bundle := i18n.NewBundle(language.English)
	for _, a := range letters {
		for _, b := range letters {
			tags = append(tags, fmt.Sprintf("pt-%c%c", a-'a'+'A', b-'a'+'A'))
			for _, c := range append(strings.Split(letters, ""), "") {
				code := string(a) + string(b) + c
				// BCP 47 allows "fra" only where there is no "fr".
				if tag, err := language.Parse(code); err == nil && code != "und" && (c == "" || tag.String() == code) && bundle.AddMessages(tag) == nil {
					tags = append(tags, code)
				}
			}
		}
	}
	return append(tags, "en-GB", "es-419", "fr-CA", "sr-Latn", "sr-Cyrl-RS", "kok-Latn", "zh-Hant-TW", "ar-EG", "de-CH-1996", "pt-pt", "PL")
}

func TestPluralsAgreeWithGoI18nInEveryLanguage(t *testing.T) {
	counts, decimals := []int{math.MaxInt, -math.MaxInt, 1e12, 1e12 + 1, 1e18, 1e18 + 2}, []string{"1.00", "0.000", "1000000.0", "-1.5"}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 230 {
		counts = append(counts, n, -n, n*1000, n*100_000, random.Int()>>random.IntN(60))
		decimals = append(decimals, fmt.Sprintf("%d.%d", n/10, n%10), fmt.Sprintf("%d.%02d", n/100, n%100), fmt.Sprintf("%d.0", n), fmt.Sprintf("%d.%03d", random.IntN(120), n))
	}
	probe := &i18n.Message{ID: "n", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	table := map[string]string{"n#zero": "zero", "n#one": "one", "n#two": "two", "n#few": "few", "n#many": "many", "n": "other"}

	languages := 0
	for _, lang := range goI18nTags() {
		tag, err := language.Parse(lang)
		if err != nil {
			continue // not a region
		}
		bundle := i18n.NewBundle(tag)
		bundle.MustAddMessages(tag, probe)
		theirs, ours := i18n.NewLocalizer(bundle, lang), locales.Catalog{}.In(locales.Locale{Lang: lang, Overrides: locales.Catalog{lang: table}})
		agree := func(count any, got string) {
			want := theirs.MustLocalize(&i18n.LocalizeConfig{MessageID: "n", PluralCount: count, TemplateParser: template.IdentityParser{}})
			if got != want {
				t.Fatalf("%s, %v: got %s, and go-i18n %s", lang, count, got, want)
			}
		}
		for _, count := range counts {
			agree(count, ours.Plural("n", count))
		}
		for _, count := range decimals {
			agree(count, ours.PluralDecimal("n", count))
		}
		if !strings.Contains(lang, "-") {
			languages++
		}
	}
	t.Logf("%d languages, %d whole counts, %d decimals", languages, len(counts), len(decimals))
	if languages < 200 {
		t.Errorf("found only %d languages", languages)
	}
}
