package command

import (
	"slices"
	"strings"
	"unicode"

	"github.com/interlock/interlock/locales"
)

// line is a draft that starts with a slash.
type line struct {
	name     string // lower case, with no slash
	argument string
	// nameOnly is true while the name is still being typed.
	nameOnly bool
}

// parseLine reports whether a draft starts with a slash.
func parseLine(draft string) (line, bool) {
	draft = strings.TrimLeftFunc(draft, blank)
	rest, ok := strings.CutPrefix(draft, "/")
	if !ok {
		// What the same key types in some Chinese and Japanese input methods.
		if rest, ok = strings.CutPrefix(draft, "／"); !ok {
			return line{}, false
		}
	}
	name, argument := rest, ""
	if end := strings.IndexFunc(rest, blank); end >= 0 {
		name, argument = rest[:end], rest[end:]
	}
	return line{name: strings.ToLower(name), argument: strings.TrimFunc(argument, blank), nameOnly: argument == ""}, true
}

// blank includes the zero-width characters that come along with pasted text.
func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// find returns the first command with that lower-case name.
func find(commands []Command, name string) (Command, bool) {
	if i := slices.IndexFunc(commands, func(c Command) bool { return strings.ToLower(c.Name) == name }); i >= 0 {
		return commands[i], true
	}
	return Command{}, false
}

// offers returns the commands whose names start with what has been typed, an
// exact match first.
func offers(commands []Command, typed string) []Command {
	var found []Command
	for _, c := range commands {
		name := strings.ToLower(c.Name)
		if _, taken := find(found, name); taken || !strings.HasPrefix(name, typed) {
			continue
		}
		if name == typed {
			found = slices.Insert(found, 0, c)
		} else {
			found = append(found, c)
		}
	}
	return found
}

// resolve returns the one option that a typed argument names, by value or label,
// whatever its letter case or spacing. Accents count only where they tell options apart.
func resolve(options []SelectOption, argument string) (index int, ok bool) {
	if i := slices.IndexFunc(options, func(o SelectOption) bool { return o.Value == argument }); i >= 0 {
		return i, true
	}
	for _, key := range []func(string) string{squash, func(s string) string { return squash(locales.Fold(s)) }} {
		wanted := key(argument)
		named := func(o SelectOption) bool { return key(o.Value) == wanted || key(o.Label) == wanted }
		if i := slices.IndexFunc(options, named); i >= 0 {
			return i, wanted != "" && !slices.ContainsFunc(options[i+1:], named)
		}
	}
	return -1, false
}

// resolveWithParameter is resolve for an argument that goes on after the option. Of
// the options that take a parameter, the one with the longest name has it.
func resolveWithParameter(options []SelectOption, argument string) (index int, parameter string, ok bool) {
	const longest = 256 // each word costs a search, and a draft can be a pasted book
	for name := argument; len(argument) <= longest; {
		end := strings.LastIndexFunc(name, blank)
		if end < 0 {
			break
		}
		// resolve passes over hyphens, but one here may be the parameter's sign.
		name = strings.TrimRightFunc(name[:end], func(r rune) bool { return blank(r) || r == '-' })
		if i, ok := resolve(options, name); ok && options[i].ParseParameter != nil {
			return i, strings.TrimFunc(argument[len(name):], blank), true
		}
	}
	return 0, "", false
}

func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if blank(r) || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}
