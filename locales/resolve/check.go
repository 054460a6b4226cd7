package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// check refuses what the browser's look-up would show wrongly.
func (f file) check(english file) error {
	needed, err := formsOf(f.Tag)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	for _, m := range f.Messages {
		source := english.message(m.ID)
		switch {
		case source == nil:
			return f.fault(m.ID, "", "not in "+english.Path)
		case len(forms(source)) == 0:
			return english.fault(m.ID, "", "empty, so there is nothing to fall back to")
		case len(forms(m)) == 0: // not translated yet
		default:
			if err := cmp.Or(f.checkForms(m, source, needed), f.checkPlaceholders(m, source)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f file) checkForms(m, source *i18n.Message, needed []string) error {
	if !plural(m) && !plural(source) {
		return nil
	}
	texts, all := forms(m), strings.Join(needed, ", ")
	for _, form := range formNames {
		if texts[form] != "" && !slices.Contains(needed, form) {
			return f.fault(m.ID, form, fmt.Sprintf("%s has no plural form %q: its forms are %s", f.Tag, form, all))
		}
	}
	for _, form := range needed {
		if texts[form] == "" {
			return f.fault(m.ID, form, fmt.Sprintf("needs the plural form %q: %s has %s", form, f.Tag, all))
		}
	}
	return nil
}

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// checkPlaceholders lets a plural form other than "other" leave some out, as "One file" does.
func (f file) checkPlaceholders(m, source *i18n.Message) error {
	texts, counted := forms(m), plural(m) || plural(source)
	offered := placeholders(slices.Collect(maps.Values(forms(source)))...)
	has := func(names []string, name string) bool {
		return slices.Contains(names, name) || counted && isCount(name) && slices.ContainsFunc(names, isCount)
	}
	for _, form := range formNames {
		names := placeholders(texts[form])
		unknown := slices.ContainsFunc(names, func(name string) bool { return !has(offered, name) && (!plural(source) || !isCount(name)) })
		dropped := form == other && slices.ContainsFunc(placeholders(source.Other), func(name string) bool { return !has(names, name) })
		switch rest := placeholder.ReplaceAllString(texts[form], ""); {
		case strings.Contains(rest, "{{"), strings.Contains(rest, cmp.Or(m.LeftDelim, "{{")):
			return f.fault(m.ID, form, "only placeholders of the form {{.Name}} are supported")
		case unknown || dropped:
			return f.fault(m.ID, form, fmt.Sprintf("has placeholders %v, but English has %v", names, offered))
		}
	}
	return nil
}

func isCount(name string) bool { return name == "Count" || name == "PluralCount" }

func placeholders(texts ...string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// fault names the line of a message's form, or else of the message.
func (f file) fault(id, form, problem string) error {
	lines := keyLines(f.source)
	line := cmp.Or(lines[id+"."+form], lines[id])
	for _, form := range formNames {
		line = cmp.Or(line, lines[id+"."+form])
	}
	if line == 0 {
		return fmt.Errorf("%s: message %q: %s", f.Path, id, problem)
	}
	return fmt.Errorf("%s:%d: message %q: %s", f.Path, line, id, problem)
}

var keyOrTable = regexp.MustCompile(`^\x{FEFF}?\s*(\[?)\s*([^#=\]]+?)\s*[=\]]`)

// keyLines returns the line of each key, by its dotted path. The TOML decoder keeps those to itself.
func keyLines(source string) map[string]int {
	lines, table, unquote := map[string]int{}, "", strings.NewReplacer(`"`, "", "'", "")
	for i, line := range strings.Split(source, "\n") {
		switch match := keyOrTable.FindStringSubmatch(unquote.Replace(line)); {
		case match == nil:
		case match[1] == "[":
			lines[match[2]], table = i+1, match[2]+"."
		default:
			lines[table+match[2]] = i + 1
		}
	}
	return lines
}
