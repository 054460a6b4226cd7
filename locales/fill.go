package locales

import "strings"

// space is what text/template counts as white space.
const space = " \t\r\n"

// fill makes one pass, so a value that looks like a placeholder stays text. So
// does a placeholder with no value. Of two values for one name, the last wins.
func fill(message string, pairs []string) string {
	before, rest, opened := strings.Cut(message, "{{")
	action, after, closed := strings.Cut(rest, "}}")
	if !opened || !closed {
		return message
	}
	// As in text/template, "{{- " and " -}}" take away the space beside them.
	if inner, ok := strings.CutPrefix(action, "-"); ok && inner != strings.TrimLeft(inner, space) {
		before, action = strings.TrimRight(before, space), inner
	}
	if inner, ok := strings.CutSuffix(action, "-"); ok && inner != strings.TrimRight(inner, space) {
		action, after = inner, strings.TrimLeft(after, space)
	}
	name, dotted := strings.CutPrefix(strings.Trim(action, space), ".")
	for i := len(pairs)&^1 - 2; dotted && i >= 0; i -= 2 {
		if pairs[i] == name {
			return before + pairs[i+1] + fill(after, pairs)
		}
	}
	secondBrace := len(message) - len(rest) - 1
	return message[:secondBrace] + fill(message[secondBrace:], pairs)
}
