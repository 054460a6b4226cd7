//go:build !js

package store

import (
	"reflect"
	"testing"

	"github.com/interlock/interlock/preset"
)

func TestAReleaseWithoutDurationsReadsATimedSessionAsReturned(t *testing.T) {
	want := Session{Preset: preset.FullAccess, Before: preset.ReadOnly, Timed: &Timed{Duration: "15m"}}
	record, err := seal(1, want)
	if err != nil {
		t.Fatal(err)
	}
	var got Session
	if err := unseal(1, record, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("this release reads %+v, %v", got, err)
	}
	var earlier struct{ Preset preset.Name }
	if err := unseal(1, record, &earlier); err != nil || earlier.Preset != preset.ReadOnly {
		t.Errorf("an earlier one reads %q, %v", earlier.Preset, err)
	}
}
