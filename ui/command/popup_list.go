package command

import "slices"

// List is what a [Popup] has to show. Its slices are the popup's own: read them
// before the next call, and do not change them.
type List struct {
	Open    bool
	Loading bool
	// Err is why the options could not be loaded.
	Err error
	// Argument is what it was opened with. Unresolved says that it names no one option.
	Argument   string
	Unresolved bool
	// Invalid is why the option that it names refused the parameter after it.
	Invalid error

	Options []SelectOption
	// Query is the search, trimmed and in lower case.
	Query string
	// Matches holds indexes into Options, and Highlight is an index into Matches.
	Matches   []int
	Highlight int
}

// List returns what there is to show now.
func (p *Popup) List() List {
	return List{
		Open: p.open, Loading: p.loading.Busy(), Err: p.loading.Err(), Argument: p.argument, Unresolved: p.unresolved, Invalid: p.invalid,
		Options: p.list.options, Query: p.list.query, Matches: p.list.matches, Highlight: p.list.highlight,
	}
}

// Search keeps the options whose label, detail or value contains what was typed,
// and highlights the first. Like Highlight, it does nothing while Busy.
func (p *Popup) Search(typed string) {
	if !p.Busy() {
		p.list.search(typed)
		p.list.highlight = 0
	}
}

// Highlight puts the highlight on the ith match, counting round the ends.
func (p *Popup) Highlight(i int) {
	if n := len(p.list.matches); n > 0 && !p.Busy() {
		p.list.highlight = (i%n + n) % n
	}
}

// PickHighlighted picks the highlighted match, if there is one.
func (p *Popup) PickHighlighted() {
	if l := &p.list; l.highlight < len(l.matches) {
		p.Pick(l.matches[l.highlight])
	}
}

// optionList keeps the matches and the highlight in step with the options.
type optionList struct {
	filter
	options   []SelectOption
	lang      string
	highlight int
}

func (l *optionList) setOptions(options []SelectOption) {
	l.options = options
	l.index(options, l.lang)
	l.highlight = 0
	if l.query == "" {
		l.highlight = max(slices.IndexFunc(options, func(o SelectOption) bool { return o.Current }), 0)
	}
}

func (l *optionList) setLang(lang string) {
	if lang != l.lang {
		l.lang = lang
		l.index(l.options, lang)
		l.highlight = max(min(l.highlight, len(l.matches)-1), 0)
	}
}
