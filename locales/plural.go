package locales

import (
	"strconv"
	"strings"
)

// Plural is Get for a message whose wording depends on a count. It takes the
// form that go-i18n would, by the rule of the language that the message is found
// in, and the "other" form where that one is missing. The count fills
// {{.PluralCount}} and {{.Count}}, unless pairs give those another value.
func (m Messages) Plural(id string, count int, pairs ...string) string {
	return m.PluralDecimal(id, strconv.Itoa(count), pairs...)
}

// PluralDecimal is Plural for a count such as "1.5". It is a string because
// zeros matter: English has "1 mile" and "1.0 miles". Anything but digits, with
// an optional minus sign and point, gets the "other" form.
func (m Messages) PluralDecimal(id, count string, pairs ...string) string {
	pairs = append([]string{"PluralCount", count, "Count", count}, pairs...)
	for lang := range fallbacks(m.locale.Lang) {
		keys := [...]string{id + "#" + pluralForm(lang, count), id + "#other", id}
		for _, catalog := range [...]Catalog{m.locale.Overrides, m.catalog} {
			for _, key := range keys {
				if message := catalog[lang][key]; message != "" {
					return fill(message, pairs)
				}
			}
		}
	}
	return id
}

// PluralText returns a plural message in all of the catalog's languages.
func (c Catalog) PluralText(id string, count int, pairs ...string) Text {
	return c.In(Locale{}).PluralText(id, count, pairs...)
}

// PluralText is like [Catalog.PluralText], with the locale's overrides applied.
func (m Messages) PluralText(id string, count int, pairs ...string) Text {
	return m.inEachLanguage(func(m Messages) string { return m.Plural(id, count, pairs...) })
}

// pluralRule gives the form of the first of its clauses that holds.
type pluralRule struct {
	tags    string // in lower case, with a space on each side of each
	clauses []clause
}

// clause holds when all of its relations do.
type clause struct {
	form      string
	relations []relation
}

// relation tests one operand, as in "i % 100 != 12..14". Unicode's UTS #35, part
// 3, defines them.
type relation struct {
	operand byte
	modulus uint32 // 0 for none
	equal   bool
	ranges  [][2]uint32
}

func pluralForm(lang, count string) string {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(count, "-"), ".")
	if whole == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return "other"
	}
clauses:
	for _, c := range clausesOf(lang) {
		for _, r := range c.relations {
			if r.inRange(whole, fraction) != r.equal {
				continue clauses
			}
		}
		return c.form
	}
	return "other"
}

func clausesOf(lang string) []clause {
	for tag := range prefixes(strings.ToLower(lang)) {
		for _, rule := range pluralRules {
			if strings.Contains(rule.tags, " "+tag+" ") {
				return rule.clauses
			}
		}
	}
	return nil
}

func (r relation) inRange(whole, fraction string) bool {
	var value uint64 // the exponent, e, is always 0
	switch significant := strings.TrimRight(fraction, "0"); r.operand {
	case 'n':
		if significant != "" {
			return false // a range holds only whole numbers
		}
		value = number(whole)
	case 'i':
		value = number(whole)
	case 'v':
		value = uint64(len(fraction))
	case 'f':
		value = number(fraction)
	case 't':
		value = number(significant)
	}
	if r.modulus != 0 {
		value %= uint64(r.modulus)
	}
	for _, bounds := range r.ranges {
		if uint64(bounds[0]) <= value && value <= uint64(bounds[1]) {
			return true
		}
	}
	return false
}

// number cannot overflow: of a huge one it keeps that it is huge, and how it ends.
func number(digits string) (n uint64) {
	const huge = 1e12
	for i := range len(digits) {
		if n = n*10 + uint64(digits[i]-'0'); n > huge {
			n = huge + n%huge
		}
	}
	return n
}
