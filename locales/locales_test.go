package locales_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/interlock/interlock/locales"
)

var catalog = locales.Catalog{
	"en": {"hello": "Hello, {{.Name}}", "pair": "{{.A}} {{.B}}", "bye": "Goodbye"},
	"zh": {"hello": "你好，{{.Name}}", "bye": ""},
}

func Example() {
	t := catalog.In(locales.Locale{Lang: catalog.Match("fr", "zh-Hans-CN")})
	fmt.Println(t.Get("hello", "Name", "Ada"))
	fmt.Println(t.Get("bye"))

	t = catalog.In(locales.Locale{Overrides: locales.Catalog{"en": {"bye": "So long"}}})
	fmt.Println(t.Get("bye"))
	// Output:
	// 你好，Ada
	// Goodbye
	// So long
}

// The browser has no room for go-i18n's matcher, so Match is held to its answers.
func TestMatchAgreesWithGoI18n(t *testing.T) {
	matcher := language.NewMatcher([]language.Tag{language.English, language.Chinese})
	for list, want := range map[string]string{
		"zh": "zh", "zh-CN": "zh", "zh-Hans": "zh", "zh-SG": "zh", "zh-Hans-CN": "zh", "zh-TW": "zh", "zh-HK": "zh",
		"ZH-cn": "zh", "fr, zh": "zh", "fr": "en", "en-GB, zh": "en", "zu": "en", "": "en",
	} {
		_, i := language.MatchStrings(matcher, list)
		if got := catalog.Match(strings.Split(list, ",")...); got != want || got != []string{"en", "zh"}[i] {
			t.Errorf("Match(%q) = %s, want %s; go-i18n's matcher picks number %d", list, got, want, i)
		}
	}
}

func TestAValueIsNeverTakenForAPlaceholder(t *testing.T) {
	if got := catalog.In(locales.Locale{}).Get("pair", "A", "{{.B}}", "B", "b"); got != "{{.B}} b" {
		t.Errorf("got %q", got)
	}
}

func TestAnEnglishOverrideLeavesTranslationsAlone(t *testing.T) {
	overrides := locales.Catalog{"en": {"hello": "Hi"}, "fr": {"hello": "Salut"}}
	text := catalog.In(locales.Locale{Overrides: overrides}).Text("hello", "Name", "Ada")
	for lang, want := range map[string]string{"en": "Hi", "zh-TW": "你好，Ada", "fr-CA": "Salut", "de": "Hi"} {
		if got := text.In(lang); got != want {
			t.Errorf("In(%q) = %q, want %q", lang, got, want)
		}
	}
}

func TestErrorsAreTranslatedThroughWrapping(t *testing.T) {
	zh := catalog.In(locales.Locale{Lang: "zh"})
	for want, err := range map[string]error{
		"你好，Ada": fmt.Errorf("wrapped: %w", catalog.Text("hello", "Name", "Ada").Err()),
		"plain":  errors.New("plain"),
		"":       nil,
	} {
		if got := zh.Error(err); got != want {
			t.Errorf("Error(%v) = %q, want %q", err, got, want)
		}
	}
}

func TestOnlyAnIDThatEnglishLacksShowsAsItself(t *testing.T) {
	zh := catalog.In(locales.Locale{Lang: "zh"})
	for id, want := range map[string]string{"bye": "Goodbye", "pair": "{{.A}} {{.B}}", "helo": "helo", "": ""} {
		if got := zh.Get(id); got != want {
			t.Errorf("Get(%q) = %q, want %q", id, got, want)
		}
	}
	if message, ok := zh.Lookup("helo"); message != "" || ok {
		t.Errorf("Lookup = %q, %v", message, ok)
	}
}
