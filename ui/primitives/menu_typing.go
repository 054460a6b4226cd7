package primitives

import (
	"slices"
	"strings"

	"github.com/interlock/interlock/locales"
)

// typing is the keys that have come in a row while a Menu is open.
type typing struct {
	text string
	// last is on the clock of Event.timeStamp.
	last float64
}

// spell adds a key, and returns the item that it names together with those before it:
// by the start of its label, or else by any part. Failing that it
// returns -1, and the key begins a new word.
func (t *typing) spell(items []MenuItem, key string, at float64) int {
	const pause = 1000
	word, goesOn := t.text+locales.Fold(key), t.text != "" && at-t.last < pause
	// The same key again goes on to the next item that starts with it.
	goesOn = goesOn && t.text != locales.Fold(key)
	t.text, t.last = locales.Fold(key), at
	for _, inside := range []bool{false, true} {
		i := slices.IndexFunc(items, func(item MenuItem) bool {
			place := strings.Index(locales.Fold(item.Label), word)
			return goesOn && item.focusable() && (place == 0 || inside && place > 0 && key != " ")
		})
		if i >= 0 {
			t.text = word
			return i
		}
	}
	return -1
}
