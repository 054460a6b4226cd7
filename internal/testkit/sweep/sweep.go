// Package sweep shortens a test that repeats one check over many cases. make test
// passes -short, and runs a sample. make test-all and plain go test run every case.
package sweep

import "testing"

// Run is t.Run for one case of a sweep. Under -short it is skipped, unless it is in the sample.
func Run(t *testing.T, name string, inSample bool, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		if testing.Short() && !inSample {
			t.Skip("part of a long sweep: make test-all runs it")
		}
		test(t)
	})
}

// Size returns how many rounds to run: sample under -short, and otherwise all.
func Size(sample, all int) int {
	if testing.Short() {
		return sample
	}
	return all
}
