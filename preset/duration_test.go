package preset_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

func TestParseDuration(t *testing.T) {
	for typed, want := range map[string]preset.Duration{
		"90s": "90s", "1h30m": "1h30m", "1.50 Hours": "1.5h", "1h0m0s": "1h", "015分钟": "15m", "24h": "24h", "1\u200bs": "1s",
		"ＴＵＲＮ": preset.ThisTurn, "Until  changed": preset.UntilChanged,
	} {
		if got, err := preset.ParseDuration(typed); got != want || err != nil {
			t.Errorf("ParseDuration(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
	for want, all := range map[string][]string{
		"not a duration": {"", " ", "90", "m", "1d", "500ms", "1 5m", "30m1h", "1m1m", "1h30", "1h-5m", "1e3s", "1.2.3s", "1.001s", "turns", "turn 5m"},
		"at most 24":     {"0s", "0h0m", "0.5s", "-5m", "－５ｍ", "24h1s", "99999999999999999999999h"},
	} {
		for _, typed := range all {
			if got, err := preset.ParseDuration(typed); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("ParseDuration(%q) = %q, %v; want %q", typed, got, err, want)
			}
		}
	}
}

func TestADurationMeansTheSameHoweverItIsTyped(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var typed string
		var want time.Duration
		for _, unit := range []string{"h", "m", "s"} {
			count := rapid.IntRange(0, 30).Draw(t, unit)
			length, _ := time.ParseDuration(fmt.Sprint(count, unit))
			space := rapid.SampledFrom([]string{"", " ", "\u3000", "\t "}).Draw(t, "space")
			typed, want = typed+space+fmt.Sprint(count)+space+unit, want+length
		}
		typed = strings.Map(func(r rune) rune {
			if r > ' ' && r <= '~' && rapid.Bool().Draw(t, "wide") {
				return r - '!' + '！'
			}
			return r
		}, typed)
		if rapid.Bool().Draw(t, "upper") {
			typed = strings.ToUpper(typed)
		}
		d, err := preset.ParseDuration(typed)
		if inRange := want > 0 && want <= preset.MaxLength; inRange != (err == nil) || inRange && d.Length() != want {
			t.Fatalf("%q is %q, %v; want %v", typed, d, err, want)
		}
	})
}

func TestWhatIsAcceptedIsSentAndShownAsItself(t *testing.T) {
	presets := preset.Builtin().WithDurations()
	seeded.Check(t, func(t *rapid.T) {
		d, err := preset.ParseDuration(rapid.StringMatching(`turn|(-?[0-9]{1,2}(\.[0-9]{1,3})? ?(h|m|s|d|秒)){1,2}`).Draw(t, "typed"))
		if err != nil {
			return
		}
		if length, _ := time.ParseDuration(string(d)); length != d.Length() || d != preset.ThisTurn && length < time.Second {
			t.Fatalf("%q lasts %v, and Go reads it as %v", d, d.Length(), length)
		}
		_, sent, _ := presets.ParseCommand(preset.FullAccess.CommandFor(d))
		for _, form := range []string{string(sent), d.Label(locales.Locale{}), d.Label(locales.Locale{Lang: "zh"})} {
			if again, err := preset.ParseDuration(form); again != d || err != nil {
				t.Fatalf("%q comes back from %q as %q, %v", d, form, again, err)
			}
		}
	})
}

func ExampleParseDuration() {
	d, _ := preset.ParseDuration("1 hour 30 min")
	fmt.Println(preset.FullAccess.CommandFor(d), d.Length())
	// Output: /permission danger-full-access 1h30m 1h30m0s
}
