//go:build !js

package catalog

import (
	"testing"
	"time"
)

func TestAnAgeIsInTheLargestUnitThatHasPassed(t *testing.T) {
	for d, want := range map[time.Duration]string{
		59 * time.Second: "Just now", time.Minute: "1 minute ago", 59 * time.Minute: "59 minutes ago",
		90 * time.Minute: "1 hour ago", 47 * time.Hour: "1 day ago", 48 * time.Hour: "2 days ago",
	} {
		if got := age(d).In("en"); got != want {
			t.Errorf("%v: got %q, want %q", d, got, want)
		}
	}
}
