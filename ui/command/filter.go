package command

import (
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

// index prepares options for searching, in one language.
func (f *filter) index(options []SelectOption, lang string) {
	f.texts = make([]string, len(options))
	for i, o := range options {
		// A search box cannot hold a line break, so no match spans two fields.
		f.texts[i] = locales.Fold(o.Label + "\n" + o.Detail.In(lang) + "\n" + o.Value)
	}
	f.scan()
}

func (f *filter) search(typed string) {
	previous := f.query
	f.query = strings.TrimSpace(locales.Fold(typed))
	if !strings.Contains(f.query, previous) {
		f.scan()
		return
	}
	// A longer query can only lose matches.
	kept := f.matches[:0]
	for _, i := range f.matches {
		if strings.Contains(f.texts[i], f.query) {
			kept = append(kept, i)
		}
	}
	f.matches = kept
}

func (f *filter) scan() {
	f.matches = f.matches[:0]
	for i, text := range f.texts {
		if strings.Contains(text, f.query) {
			f.matches = append(f.matches, i)
		}
	}
}
