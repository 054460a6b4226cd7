package dialog

import (
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }
