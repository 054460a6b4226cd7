//go:build !js

package mcp

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
)

type counts []int

func (c *counts) Record(e audit.Entry) error { *c = append(*c, e.Count); return nil }

func TestWrongSecretsAreCountedOnceAPeriod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lines counts
		r := &Refusals{Audit: &lines}
		for _, attempts := range []int{1000, 5, 0, 3} {
			for range attempts {
				r.add()
			}
			time.Sleep(limits.WrongSecretPeriod)
			synctest.Wait()
		}
		r.add()
		r.Close()
		if want := (counts{1, 999, 5, 1, 2, 1}); !slices.Equal(lines, want) {
			t.Errorf("lines = %v, want %v", lines, want)
		}
	})
}
