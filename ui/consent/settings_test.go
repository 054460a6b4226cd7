//go:build js

package consent_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/uitest"
)

func TestASwitchShowsOnlyWhatIsStored(t *testing.T) {
	var backend fake.Backend[string]
	granted := false
	page := uitest.MountFunc(t, func() app.UI {
		return &consent.Grants{
			Plugins: []consent.Plugin{{ID: "tidy", Name: "<b>Tidy</b>", Permissions: map[string]bool{consent.DesktopControl: false, consent.Microphone: granted}}},
			Broken:  []locales.Text{locales.Plain("other: no panel")},
			Set: func(plugin, permission string, on bool) error {
				return backend.Call(fmt.Sprint(plugin, " ", permission, " ", on))
			},
		}
	}, styles...)
	page.Text("<b>Tidy</b>").ExpectVisible()
	page.Text("other: no panel").ExpectVisible()
	microphone := page.Role("switch", "tidy: ui.microphone")
	microphone.Click()
	backend.Answer(page, errors.New("no room"))
	page.Text("The permission was not changed. no room").ExpectVisible()
	microphone.ExpectUnchecked()

	page.Update(func() { granted = true })
	microphone.ExpectChecked().Press("Space")
	page.Role("switch", "tidy: desktop.control").ExpectUnchecked()
	backend.Expect(t, "tidy ui.microphone true", "tidy ui.microphone false")
	page.ExpectAccessible()
}

func TestTheAuditViewPagesAndFilters(t *testing.T) {
	var backend fake.Backend[audit.Query]
	page := uitest.Mount(t, &consent.AuditView{Load: func(query audit.Query) (audit.Page, error) {
		entry := audit.Entry{Time: time.Unix(0, 0), Caller: "mcp", Operation: "session/delete", Risk: "dangerous", Outcome: "NOT_FOUND"}
		return audit.Page{Entries: []audit.Entry{entry}, Total: 26, AsOf: entry.Time, Callers: []string{"mcp"}}, backend.Call(query)
	}}, styles...)
	page.Role("status").ExpectText("Loading the log…")
	backend.Answer(page, nil)
	page.Role("row").Nth(1).ExpectText("* MCP session/delete dangerous Not found")
	page.ExpectAccessible()

	page.Button("Older").Click()
	backend.Answer(page, nil)
	page.Role("status").ExpectText("26–26 of 26")
	page.Button("Caller: All").Click()
	page.Role("menuitemradio", "MCP").Click()
	backend.Answer(page, errors.New("gone"))
	page.Role("alert").ExpectText("The log could not be read. gone")
	page.Role("table").ExpectAbsent()
	first := audit.Query{Joined: true, HideReads: true, Limit: 25}
	older, filtered := first, first
	older.Offset, older.AsOf, filtered.Caller = 25, time.Unix(0, 0), "mcp"
	backend.Expect(t, first, older, filtered)
}

func TestAnAuditPageStartsAtItsTopAndSessionZeroMatchesNothing(t *testing.T) {
	page := uitest.Mount(t, &consent.AuditView{Load: func(query audit.Query) (audit.Page, error) {
		entry := audit.Entry{Caller: "mcp", Operation: "session/delete", Outcome: audit.OK, Subject: audit.Subject{Session: 1}}
		if !query.Matches(entry) {
			return audit.Page{Callers: []string{"mcp"}}, nil
		}
		return audit.Page{Entries: slices.Repeat([]audit.Entry{entry}, query.Limit), Total: 60}, nil
	}}, styles...)
	page.Button("Older").Click()
	page.Role("status").ExpectText("26–50 of 60")
	page.Role("row").Nth(0).WaitFor("row => row.getBoundingClientRect().top >= 0")
	page.Role("spinbutton").Click()
	page.Type("0")
	page.Role("status").ExpectText("Nothing matches these filters.")
}

func TestTheAuditViewShowsTheSessionAndTheHost(t *testing.T) {
	entry := audit.Entry{Caller: "agent", Operation: "network/reach", Risk: "write", Outcome: audit.OK, Subject: audit.Subject{Session: 3, Host: "registry.example:443"}}
	page := uitest.Mount(t, &consent.AuditView{Load: func(audit.Query) (audit.Page, error) {
		return audit.Page{Entries: []audit.Entry{entry}, Total: 1}, nil
	}}, styles...)
	page.Role("row").Nth(1).ExpectText("* Agent network/reach Session #3 · registry.example:443 write Done")
	page.ExpectAccessible()
}

func TestASecretIsReplacedOnlyThroughTheGate(t *testing.T) {
	var backend fake.Backend[string]
	page := uitest.Mount(t, &consent.MCPSecret{Replace: func() (string, error) { return "NEW", backend.Call("replace") }}, styles...)
	page.Button("Replace secret").Click()
	gate := page.Role("alertdialog")
	gate.Button("Replace secret").ExpectDisabled()
	for _, err := range []error{errors.New("no room"), nil} {
		page.Text("NEW").ExpectAbsent()
		gate.Role("checkbox").ExpectUnchecked().Click()
		gate.Button("Replace secret").Click()
		backend.Answer(page, err)
	}
	gate.ExpectAbsent()
	page.Text("NEW").ExpectVisible()
	backend.Expect(t, "replace", "replace")
	page.ExpectAccessible()
}
