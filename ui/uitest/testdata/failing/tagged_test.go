//go:build js && slow

package failing

import "testing"

func TestTagged(t *testing.T) { t.Error("the tag was seen") }
