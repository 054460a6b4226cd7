package uitest

import (
	"errors"
	"fmt"
)

// Choose selects the option of a <select> whose label matches a pattern, or
// several of a multiple one, once a person could.
//
// The list of options is the system's own window, beyond the page's input, so the
// input and change events are not trusted.
func (l Locator) Choose(labels ...string) {
	l.page.t.Helper()
	l.aim(true)
	sources := make([]string, len(labels))
	for i, label := range labels {
		sources[i] = regexpOf(label)
	}
	l.fill(fmt.Sprintf("offer %q", labels), "choose", sources)
}

// File is something to upload. Type is its media type, and may be empty.
type File struct {
	Name, Type string
	Data       []byte
}

// Upload gives files to an <input type="file">, which may be hidden behind a
// button of the page's own. As with [Locator.Choose], the events are not trusted.
func (l Locator) Upload(files ...File) {
	l.page.t.Helper()
	l.fill("take files", "upload", append([]File{}, files...))
}

// fill calls a function of page.js until it names no obstacle.
func (l Locator) fill(what, function string, arg any) {
	l.page.t.Helper()
	l.page.poll(l.description+" to "+what, func() error {
		result, err := l.evaluate(helper(function), "value", []any{arg})
		if obstacle := (Value{l.page, result}).String(); err == nil && obstacle != "" {
			return errors.New(obstacle)
		}
		return err
	})
	l.page.Settle()
}
