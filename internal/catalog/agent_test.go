//go:build !js

package catalog

import (
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
)

func TestOnlyApprovingWhatRunsUnconfinedTakesAWarning(t *testing.T) {
	for question, want := range map[host.Question]string{
		{Outside: true}:                       "a command that runs outside",
		{Held: true, Unconfined: true}:        "puts back a file",
		{Unconfined: true}:                    "No sandbox holds",
		{Host: "a.example", Unconfined: true}: "",
		{}:                                    "",
	} {
		got := approvalWarning(question, wire.Approve)
		if !strings.Contains(got.In("en"), want) || (got == nil) != (want == "") || approvalWarning(question, wire.Reject) != nil {
			t.Errorf("%+v: %v", question, got)
		}
	}
}
