package gatetest

import (
	"slices"
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
)

// Sweep is Run, but under -short it shows only that the picker is behind the gate, and revokes.
func Sweep(t *testing.T, picker Picker) {
	t.Helper()
	runSample(t, picker, func(name string) bool {
		return name == "tick and confirm sends once" || name == "a change elsewhere revokes"
	})
}

// SweepCommon is Run, but under -short it leaves the clauses that every gate shares to TestDeleteButton.
func SweepCommon(t *testing.T, picker Picker) {
	t.Helper()
	runSample(t, picker, func(name string) bool {
		return !slices.ContainsFunc(commonClauses(), func(c clause[*trial]) bool { return c.name == name })
	})
}

func runSample(t *testing.T, picker Picker, inSample func(clause string) bool) {
	t.Helper()
	if !testing.Short() {
		Run(t, picker)
		return
	}
	for _, c := range picker.clauses() {
		sweep.Run(t, c.name, inSample(c.name), func(t *testing.T) { c.check(picker.start(t)) })
	}
}
