package locales_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"text/template"

	"github.com/interlock/interlock/locales"
)

func override(message string) string {
	return catalog.In(locales.Locale{Overrides: locales.Catalog{"en": {"x": message}}}).Get("x", "A", " a ", "B", "{{.A}}", "odd")
}

func TestPlaceholdersAreFilledAsTextTemplateFillsThem(t *testing.T) {
	pieces := []string{"{{.A}}", "{{ .A }}", "{{- .A}}", "{{.B -}}", "{{-\t.B\n-}}", "{{  .B}}", " ", "\n", "-", "x", "}}", "\u00a0"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var message string
		for range 1 + random.IntN(6) {
			message += pieces[random.IntN(len(pieces))]
		}
		var want strings.Builder
		if err := template.Must(template.New("").Parse(message)).Execute(&want, map[string]string{"A": " a ", "B": "{{.A}}"}); err != nil {
			t.Fatal(err)
		}
		if got := override(message); got != want.String() {
			t.Fatalf("%q: got %q, want %q", message, got, &want)
		}
	}
}

func TestWhatIsNotAPlaceholderStaysAsWritten(t *testing.T) {
	for _, text := range []string{"{{", "{", "{{}}", "{{A}}", "x {{- .C -}} y", "{{-.A}}", "{{.A-}}", "{{-}}", "{{.odd}}", "{{ "} {
		if got := override(text + "{{.A}}"); got != text+" a " {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
