// Package seeded runs rapid's property tests from a fixed seed, so that a run
// is repeatable. Pass -rapid.seed=0 for a random one, and -rapid.checks for more.
package seeded

import (
	"flag"
	"strconv"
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

// Check is rapid.Check, which under -short runs a fifth of its rounds, at half their length.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

// CheckInFull is Check with all of its rounds under -short too. It is for a test
// that counts on reaching a rare state, and that is not parallel.
func CheckInFull(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if testing.Short() {
		scale(t, "rapid.checks", 5)
		scale(t, "rapid.steps", 2)
	}
	Check(t, property)
}

func scale(t *testing.T, name string, factor int) {
	value := flag.Lookup(name).Value
	was := value.(flag.Getter).Get().(int)
	set := func(n int) { _ = value.Set(strconv.Itoa(n)) } // a number always parses
	set(was * factor)
	t.Cleanup(func() { set(was) })
}
