// Package seeded runs rapid's property tests from a fixed seed, so that a run
// is repeatable. Pass -rapid.seed=0 for a random one, and -rapid.checks for more.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// Check is rapid.Check.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
