//go:build !js

package form_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/host/form"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

type field = transcript.Field

var colours = []transcript.Choice{{Value: "red"}, {Value: " blue "}}

func TestFill(t *testing.T) {
	for _, c := range []struct {
		field       field
		given, want string
	}{
		{field{Type: transcript.String}, "  a b ", "a b"},
		{field{Type: transcript.String, Values: []string{"default"}}, " ", ""},
		{field{Type: transcript.String, Required: true}, " ", "“f” needs an answer."},
		{field{Type: transcript.String}, "a|b", "“f” was answered twice."},
		{field{Type: transcript.String, Max: new(2.0)}, "注意", "注意"},
		{field{Type: transcript.String, Min: new(3.0)}, "注意", "“f” is too short. Its least length is 3."},
		{field{Type: transcript.String, Format: "email"}, "Al <a@b.c>", "“f” must be an e-mail address."},
		{field{Type: transcript.String, Format: "uri"}, "example.com", "“f” must be a full address, such as https://example.com."},
		{field{Type: transcript.String, Format: "date"}, "2030-02-30", "“f” must be a date, such as 2030-01-31."},
		{field{Type: transcript.String, Format: "date-time"}, "2030-01-31T09:00:00+08:00", "2030-01-31T09:00:00+08:00"},
		{field{Type: transcript.String, Pattern: `^v\d`}, "x1", `“f” must match ^v\d`},
		{field{Type: transcript.String, Pattern: `(?<=a)b`}, "ab", "ab"},
		{field{Type: transcript.Number}, "１.５", "1.5"},
		{field{Type: transcript.Number}, "1,5", "“f” must be a number."},
		{field{Type: transcript.Number}, "NaN", "“f” must be a number."},
		{field{Type: transcript.Number, Min: new(0.0)}, "-1", "“f” must be at least 0."},
		{field{Type: transcript.Integer}, "+1e3", "1000"},
		{field{Type: transcript.Integer}, "9007199254740993", "“f” must be a whole number of up to 15 digits."},
		{field{Type: transcript.Boolean}, "yes", "“f” takes only the choices that it lists."},
		{field{Type: transcript.OneOf, Choices: colours}, " blue ", " blue "},
		{field{Type: transcript.OneOf, Choices: colours}, "", "Pick an answer, or decline the question."},
		{field{Type: transcript.OneOf, Choices: colours}, "green", "“f” takes only the choices that it lists."},
		{field{Type: transcript.ManyOf, Choices: colours, Open: true}, "red|green", "red|green"},
		{field{Type: transcript.ManyOf, Choices: colours, Max: new(1.0)}, "red| blue ", "Pick at most 1 for “f”."},
	} {
		c.field.Name = "f"
		filled, err := form.Fill([]field{c.field}, transcript.Answers{"f": strings.Split(c.given, "|")})
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = strings.Join(filled[0].Values, "|")
		}
		if got != c.want {
			t.Errorf("%+v given %q: %q, want %q", c.field, c.given, got, c.want)
		}
	}
}

func TestWhatIsAcceptedIsAcceptedUnchanged(t *testing.T) {
	types := []transcript.FieldType{transcript.String, transcript.Number, transcript.Integer, transcript.Boolean, transcript.OneOf, transcript.ManyOf}
	value := rapid.OneOf(rapid.SampledFrom([]string{"red", " blue ", "true", ""}), rapid.StringMatching(`[ 0-9.e-]{0,5}`), rapid.String())
	seeded.Check(t, func(t *rapid.T) {
		f := field{Name: "f", Type: rapid.SampledFrom(types).Draw(t, "type"), Open: rapid.Bool().Draw(t, "open"), Choices: colours}
		first, err := form.Fill([]field{f}, transcript.Answers{"f": rapid.SliceOfN(value, 0, 2).Draw(t, "values")})
		if err != nil {
			return
		}
		second, err := form.Fill([]field{f}, transcript.Answers{"f": first[0].Values})
		if err != nil || !slices.Equal(first[0].Values, second[0].Values) {
			t.Fatalf("%q became %v, %v", first[0].Values, second, err)
		}
	})
}
