package resolve

import (
	"slices"
	"strconv"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// other is the form that every language has, and a plain message's only one.
const other = "other"

var formNames = []string{"zero", "one", "two", "few", "many", other}

// fields returns m's texts in the order of formNames.
func fields(m *i18n.Message) []*string {
	return []*string{&m.Zero, &m.One, &m.Two, &m.Few, &m.Many, &m.Other}
}

// forms returns the texts that m has, by form. m may be nil.
func forms(m *i18n.Message) map[string]string {
	if m == nil {
		return nil
	}
	texts := map[string]string{}
	for i, text := range fields(m) {
		if *text != "" {
			texts[formNames[i]] = *text
		}
	}
	return texts
}

func plural(m *i18n.Message) bool { return m.Zero+m.One+m.Two+m.Few+m.Many != "" }

// formsOf returns a language's forms. go-i18n does not export them, so it is
// asked to choose one for enough counts to meet them all.
func formsOf(tag language.Tag) ([]string, error) {
	probe := &i18n.Message{ID: "probe"}
	for i, text := range fields(probe) {
		*text = formNames[i]
	}
	bundle := i18n.NewBundle(tag)
	if err := bundle.AddMessages(tag, probe); err != nil {
		return nil, err
	}
	counts := []string{"0.5", "1.5", "2.5", "1000000"}
	for n := range 101 {
		counts = append(counts, strconv.Itoa(n))
	}
	localizer, met := i18n.NewLocalizer(bundle, tag.String()), map[string]bool{other: true}
	for _, count := range counts {
		form, err := localizer.Localize(&i18n.LocalizeConfig{MessageID: probe.ID, PluralCount: count})
		if err != nil {
			return nil, err
		}
		met[form] = true
	}
	return slices.DeleteFunc(slices.Clone(formNames), func(form string) bool { return !met[form] }), nil
}
