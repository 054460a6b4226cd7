//go:build js

package consent_test

import (
	"testing"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/uitest"
)

func TestWhateverAnAuditLineHoldsStaysText(t *testing.T) {
	const markup = `"><b>x</b>`
	entry := audit.Entry{Caller: markup, Operation: markup, Risk: markup, Outcome: markup, Subject: audit.Subject{Host: markup}}
	page := uitest.Mount(t, &consent.AuditView{Load: func(audit.Query) (audit.Page, error) {
		return audit.Page{Entries: []audit.Entry{entry}, Total: 1}, nil
	}}, styles...)
	page.Role("cell", markup+"*").ExpectCount(4)
	page.CSS("tbody tr").ExpectAttr("data-risk", markup)
	page.CSS("b").ExpectAbsent()
}
