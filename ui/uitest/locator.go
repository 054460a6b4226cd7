package uitest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// scope is where a search starts: a page, or what a locator finds.
type scope struct {
	page        *Page
	path        []driver.Step
	description string
}

// Locator is a way to find an element. It searches afresh each time it is used,
// so it can be made before the element exists and kept across renders. Actions
// and expectations wait until exactly one element matches.
type Locator struct{ scope }

func (s scope) then(description string, step driver.Step) Locator {
	if s.description != "" {
		description = s.description + " > " + description
	}
	return Locator{scope{s.page, append(slices.Clip(s.path), step), description}}
}

// Role finds by ARIA role and, if one is given, by a pattern for the accessible
// name. It sees what a screen reader does: not what is hidden, or behind a modal dialog.
func (s scope) Role(role string, name ...string) Locator {
	s.page.t.Helper()
	if !isRole(role) {
		s.page.t.Fatalf("%q is not an ARIA role", role)
	}
	if len(name) == 0 {
		return s.then(role, driver.Step{Role: role, Name: "*"})
	}
	return s.then(fmt.Sprintf("%s %q", role, name[0]), driver.Step{Role: role, Name: name[0]})
}

// Button is short for Role("button", name).
func (s scope) Button(name string) Locator { return s.Role("button", name) }

// Text finds the innermost visible element whose text matches a pattern.
func (s scope) Text(pattern string) Locator {
	script := fmt.Sprintf("root => %s(root, %s)", helper("byText"), s.page.encode(regexpOf(pattern)))
	return s.then(fmt.Sprintf("text %q", pattern), driver.Step{Select: script})
}

// regexpOf spells a pattern for the page's scripts.
func regexpOf(pattern string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(driver.Squeeze(pattern)), `\*`, ".*") + "$"
}

// CSS finds by selector, whether or not the element can be seen.
func (s scope) CSS(selector string) Locator {
	script := fmt.Sprintf("root => [...root.querySelectorAll(%s)]", s.page.encode(selector))
	return s.then(selector, driver.Step{Select: script})
}

// Frame finds the document of the iframe with that title, whatever its origin.
// Search inside it, or call Eval to run a script there.
func (s scope) Frame(title string) Locator {
	return s.CSS(fmt.Sprintf("iframe[title=%q]", title)).then("document", driver.Step{Frame: true})
}

// Nth keeps one of several matches, counting from 0. The last is -1.
func (l Locator) Nth(i int) Locator { return l.then(fmt.Sprintf("#%d", i), driver.Step{Nth: &i}) }

// String describes the search.
func (l Locator) String() string { return l.description }

// Point is a position in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Box is a rectangle in the viewport, in CSS pixels.
type Box struct{ X, Y, Width, Height float64 }

// Center returns the middle of the box.
func (b Box) Center() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// element is what page.js reports.
type element struct {
	Box                                 Box
	Visible, Focused, Checked, Disabled bool
	Checkable, HasValue                 bool
	Text, Value, Obstacle               string
	Attributes                          map[string]string
}

// look runs a function of page.js over each match.
func (l Locator) look(function string) (found []element, err error) {
	script := "(...found) => Promise.all(found.map(el => el === document ? {} : " + helper(function) + "(el)))"
	result, err := l.page.tab.Query(driver.Query{Path: l.path, Script: script})
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(result, &found)
	return found, err
}

// await waits until there is one match and it passes the check.
func (l Locator) await(function, what string, check func(element) error) (match element) {
	l.page.t.Helper()
	l.page.poll(l.description+" "+what, func() error {
		found, err := l.look(function)
		if err := cmp.Or(err, exactlyOne(len(found))); err != nil {
			return err
		}
		match = found[0]
		return check(match)
	})
	return match
}

func exactlyOne(matches int) error {
	switch matches {
	case 0:
		return errors.New("nothing matches")
	case 1:
		return nil
	}
	return fmt.Errorf("%d elements match; narrow the search, or use Nth", matches)
}

func (l Locator) expect(what string, check func(element) error) element {
	l.page.t.Helper()
	return l.await("inspect", what, check)
}

func (l Locator) one() element {
	l.page.t.Helper()
	return l.expect("to exist", func(element) error { return nil })
}

func (l Locator) all() (found []element) {
	l.page.t.Helper()
	l.page.poll("a look at "+l.description, func() (err error) {
		found, err = l.look("inspect")
		return err
	})
	return found
}

// Count returns how many elements match now.
func (l Locator) Count() int {
	l.page.t.Helper()
	return len(l.all())
}

// Texts returns the text of each element that matches now.
func (l Locator) Texts() (texts []string) {
	l.page.t.Helper()
	for _, el := range l.all() {
		texts = append(texts, driver.Squeeze(el.Text))
	}
	return texts
}

// InnerText returns the element's text, with white space collapsed.
func (l Locator) InnerText() string {
	l.page.t.Helper()
	return driver.Squeeze(l.one().Text)
}

// Value returns what a field holds.
func (l Locator) Value() string {
	l.page.t.Helper()
	return l.one().Value
}

// Attr returns an attribute, or "" if the element has none of that name.
func (l Locator) Attr(name string) string {
	l.page.t.Helper()
	return l.one().Attributes[name]
}

// Box returns where the element is, once animations have ended.
func (l Locator) Box() Box {
	l.page.t.Helper()
	l.Eval(helper("animationsEnded"))
	return l.inPage(l.one().Box)
}

// inPage moves a box from its frame's coordinates to the page's.
func (l Locator) inPage(box Box) Box {
	l.page.t.Helper()
	for i, step := range l.path {
		if step.Frame {
			var origin Point
			scope{l.page, l.path[:i], "its frame"}.Eval(helper("frameOrigin")).Decode(&origin)
			box.X += origin.X
			box.Y += origin.Y
		}
	}
	return box
}
