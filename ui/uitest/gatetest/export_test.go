package gatetest

import (
	"slices"
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
)

// sample is enough to show that a picker or action is behind the gate, and
// revokes. TestChip checks every clause of the gate itself.
var sample = []string{"tick and confirm sends once", "a change elsewhere revokes"}

// Sweep is Run, but under -short it checks only the sample.
func Sweep(t *testing.T, picker Picker) {
	t.Helper()
	sweepClauses(t, picker.clauses(), picker.start)
}

// SweepAction is the same for RunAction.
func SweepAction(t *testing.T, action Action) {
	t.Helper()
	if !testing.Short() {
		RunAction(t, action)
		return
	}
	sweepClauses(t, action.clauses(), action.start)
}

func sweepClauses[T any](t *testing.T, clauses []clause[T], start func(testing.TB) T) {
	t.Helper()
	for _, c := range clauses {
		sweep.Run(t, c.name, slices.Contains(sample, c.name), func(t *testing.T) { c.check(start(t)) })
	}
}
