package preset

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/interlock/interlock/locales"
)

// Duration is how long a preset stays in force, in the form that is sent and
// stored: one of the two below, or a length of time such as "90s" or "1h30m".
type Duration string

const (
	// UntilChanged is the zero value: the preset does not end by itself.
	UntilChanged Duration = ""
	// ThisTurn ends with the turn that is running, or else with the next one.
	ThisTurn Duration = "turn"
)

// MaxLength is the longest time that a Duration can name.
const MaxLength = 24 * time.Hour

type unit struct {
	length time.Duration
	// symbol is what is sent. It, or any of words, can be typed.
	symbol string
	words  []string
}

// units are in the order in which they must be written.
var units = []unit{
	{time.Hour, "h", []string{"hr", "hrs", "hour", "hours", "小时"}},
	{time.Minute, "m", []string{"min", "mins", "minute", "minutes", "分", "分钟"}},
	{time.Second, "s", []string{"sec", "secs", "second", "seconds", "秒", "秒钟"}},
}

// term is a count of one unit.
type term struct {
	count float64
	unit
}

func (t term) number() string { return strconv.FormatFloat(t.count, 'f', -1, 64) }

// ParseDuration reads a duration as a person types it, or as [Duration.Label] shows
// it, in any letter case, spacing or character width. It keeps their units.
func ParseDuration(typed string) (Duration, error) {
	text := strings.Join(strings.Fields(strings.Map(fold, typed)), " ")
	switch text {
	case "turn", "this turn", "本轮":
		return ThisTurn, nil
	case "until changed", "直到更改":
		return UntilChanged, nil
	}
	unsigned, negative := strings.CutPrefix(text, "-")
	terms := scan(strings.TrimSpace(unsigned))
	if terms == nil {
		return "", messages.Text("duration.invalid").Err()
	}
	if length := total(terms); negative || length < float64(time.Second) || length > float64(MaxLength) {
		return "", messages.Text("duration.range", "Max", strconv.Itoa(int(MaxLength/time.Hour))).Err()
	}
	var d Duration
	for _, t := range terms {
		if t.count > 0 {
			d += Duration(t.number() + t.symbol)
		}
	}
	return d, nil
}

// fold undoes full-width forms and letter case, and drops invisible characters.
func fold(r rune) rune {
	if r >= '！' && r <= '～' {
		r -= '！' - '!'
	} else if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return unicode.ToLower(r)
}

// scan returns nil unless all of text is terms, with each unit smaller than the last.
func scan(text string) (terms []term) {
	const digits, mostDecimals = "0123456789.", 2
	for allowed := units; text != ""; {
		rest := strings.TrimLeft(text, digits)
		number := text[:len(text)-len(rest)]
		word := rest
		if next := strings.IndexAny(rest, digits); next >= 0 {
			word = rest[:next]
		}
		text, word = rest[len(word):], strings.TrimSpace(word)
		count, err := strconv.ParseFloat(number, 64)
		_, decimals, _ := strings.Cut(number, ".")
		i := slices.IndexFunc(allowed, func(u unit) bool { return word == u.symbol || slices.Contains(u.words, word) })
		if err != nil || len(decimals) > mostDecimals || i < 0 {
			return nil
		}
		terms, allowed = append(terms, term{count, allowed[i]}), allowed[i+1:]
	}
	return terms
}

// total is a float, so that no count can overflow it.
func total(terms []term) (nanoseconds float64) {
	for _, t := range terms {
		nanoseconds += t.count * float64(t.length)
	}
	return nanoseconds
}

// Length returns the time that d names, or 0 if it names none.
func (d Duration) Length() time.Duration {
	return time.Duration(min(total(scan(string(d))), float64(MaxLength))).Round(time.Millisecond)
}

// Label returns the duration as people see it, such as "1 hour 30 minutes".
func (d Duration) Label(locale locales.Locale) string {
	t := messages.In(locale)
	switch d {
	case UntilChanged:
		return t.Get("duration.untilChanged")
	case ThisTurn:
		return t.Get("duration.thisTurn")
	}
	var words []string
	for _, part := range scan(string(d)) {
		words = append(words, t.PluralDecimal("duration.unit."+part.symbol, part.number()))
	}
	return strings.Join(words, " ")
}

// Text is Label in every language.
func (d Duration) Text() locales.Text {
	text := locales.Text{}
	for lang := range messages {
		text[lang] = d.Label(locales.Locale{Lang: lang})
	}
	return text
}

// ParseDuration is [ParseDuration] for one preset, which must take a duration.
func (p Preset) ParseDuration(typed string) (Duration, error) {
	if !p.TakesDuration() {
		return "", messages.Text("duration.refused", "Preset", p.Name.Label()).Err()
	}
	return ParseDuration(typed)
}
