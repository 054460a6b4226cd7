package command

import (
	"slices"
	"strings"

	"github.com/interlock/interlock/locales"
)

// filter finds the options whose label, detail or value contains a query.
type filter struct {
	// texts is what each option is searched by, folded.
	texts []string
	query string
	// matches holds indexes into the options.
	matches []int
}

// searchable lets "etats unis" find "États-Unis".
func searchable(text string) string { return strings.ReplaceAll(locales.Fold(text), "-", " ") }

// index prepares options for searching, in one language.
func (f *filter) index(options []SelectOption, lang string) {
	f.texts = make([]string, len(options))
	for i, o := range options {
		// A search box cannot hold a line break, so no match spans two fields.
		f.texts[i] = searchable(o.Label + "\n" + o.Detail.In(lang) + "\n" + o.Value)
	}
	f.scan()
}

func (f *filter) search(typed string) {
	previous := f.query
	f.query = strings.TrimSpace(searchable(typed))
	defer f.liftExact()
	if !strings.Contains(f.query, previous) {
		f.scan()
		return
	}
	// A longer query can only lose matches.
	if len(f.matches) > 1 && f.matches[0] > f.matches[1] {
		slices.Sort(f.matches) // one had been lifted
	}
	kept := f.matches[:0]
	for _, i := range f.matches {
		if strings.Contains(f.texts[i], f.query) {
			kept = append(kept, i)
		}
	}
	f.matches = kept
}

// liftExact puts first the option whose whole label was typed: Niger before Nigeria.
func (f *filter) liftExact() {
	whole := f.query + "\n"
	if at := slices.IndexFunc(f.matches, func(i int) bool { return strings.HasPrefix(f.texts[i], whole) }); at > 0 && f.query != "" {
		exact := f.matches[at]
		copy(f.matches[1:], f.matches[:at])
		f.matches[0] = exact
	}
}

func (f *filter) scan() {
	f.matches = f.matches[:0]
	for i, text := range f.texts {
		if strings.Contains(text, f.query) {
			f.matches = append(f.matches, i)
		}
	}
}
