// Package paused has a spec that needs a person, for the kit's own tests to play one.
package paused

import (
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }
