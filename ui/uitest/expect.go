package uitest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

func (l Locator) expectState(state string, holds func(element) bool) Locator {
	l.page.t.Helper()
	l.expect("to be "+state, func(el element) error {
		if !holds(el) {
			return errors.New("it is not")
		}
		return nil
	})
	return l
}

func (l Locator) expectString(what, want string, read func(element) (got string, ok bool)) Locator {
	l.page.t.Helper()
	l.expect(fmt.Sprintf("to have %s %q", what, want), func(el element) error {
		if got, ok := read(el); !ok {
			return fmt.Errorf("it has %.500q", got)
		}
		return nil
	})
	return l
}

// ExpectVisible waits until the element is drawn. Like each expectation, it
// returns its locator, so that several can follow one another.
func (l Locator) ExpectVisible() Locator {
	l.page.t.Helper()
	return l.expectState("visible", func(el element) bool { return el.Visible })
}

// ExpectFocused waits until the element has the focus.
func (l Locator) ExpectFocused() Locator {
	l.page.t.Helper()
	return l.expectState("focused", func(el element) bool { return el.Focused })
}

// ExpectChecked waits until the element is checked, natively or by aria-checked.
func (l Locator) ExpectChecked() Locator {
	l.page.t.Helper()
	return l.expectState("checked", func(el element) bool { return el.Checked })
}

// ExpectUnchecked waits until the element could be checked, and is not.
func (l Locator) ExpectUnchecked() Locator {
	l.page.t.Helper()
	return l.expectState("unchecked", func(el element) bool { return el.Checkable && !el.Checked })
}

// ExpectDisabled waits until the element is disabled, natively or by aria-disabled.
func (l Locator) ExpectDisabled() Locator {
	l.page.t.Helper()
	return l.expectState("disabled", func(el element) bool { return el.Disabled })
}

// ExpectEnabled waits until the element is not disabled.
func (l Locator) ExpectEnabled() Locator {
	l.page.t.Helper()
	return l.expectState("enabled", func(el element) bool { return !el.Disabled })
}

// ExpectText waits until the element's text matches a pattern.
func (l Locator) ExpectText(pattern string) Locator {
	l.page.t.Helper()
	return l.expectString("the text", pattern, func(el element) (string, bool) { return el.Text, driver.Match(pattern, el.Text) })
}

// ExpectValue waits until a field holds exactly that value.
func (l Locator) ExpectValue(value string) Locator {
	l.page.t.Helper()
	l.expectState("a field", func(el element) bool { return el.HasValue })
	return l.expectString("the value", value, func(el element) (string, bool) { return el.Value, el.Value == value })
}

// ExpectAttr waits until the element has the attribute, and it matches a pattern.
func (l Locator) ExpectAttr(name, pattern string) Locator {
	l.page.t.Helper()
	return l.expectString(name, pattern, func(el element) (string, bool) {
		value, ok := el.Attributes[name]
		return value, ok && driver.Match(pattern, value)
	})
}

// ExpectDescription waits until the element's accessible description matches a
// pattern. That is what a screen reader says after the name: the text of
// aria-describedby, say. "" expects none.
func (l Locator) ExpectDescription(pattern string) Locator {
	l.page.t.Helper()
	l.page.poll(fmt.Sprintf("%s to have the description %q", l, pattern), func() error {
		result, err := l.page.tab.Query(driver.Query{Path: l.path, Describe: true})
		if err != nil {
			return err
		}
		var found []string
		err = json.Unmarshal(result, &found)
		if err := cmp.Or(err, exactlyOne(len(found))); err != nil {
			return err
		}
		if !driver.Match(pattern, found[0]) {
			return fmt.Errorf("it has %.500q", found[0])
		}
		return nil
	})
	return l
}

// ExpectCount waits until n elements match.
func (l Locator) ExpectCount(n int) Locator {
	l.page.t.Helper()
	l.page.poll(fmt.Sprintf("%d of %s", n, l), func() error {
		found, err := l.look("inspect")
		if err == nil && len(found) != n {
			return fmt.Errorf("found %d", len(found))
		}
		return err
	})
	return l
}

// ExpectAbsent waits until nothing matches.
func (l Locator) ExpectAbsent() {
	l.page.t.Helper()
	l.ExpectCount(0)
}
