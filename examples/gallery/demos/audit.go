package demos

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
)

// Audit filters a made-up log.
type Audit struct {
	app.Compo
	Locale locales.Locale
}

// Render implements app.Composer.
func (d *Audit) Render() app.UI {
	return app.Div().Body(&consent.AuditView{Locale: d.Locale, Load: queryLog})
}

var calls = []audit.Entry{
	{Caller: "plugin:tidy", Operation: "session/delete", Risk: "dangerous", Outcome: "PERMISSION_DENIED", Subject: audit.Subject{Session: 3, Reason: audit.TimedOut}},
	{Caller: "plugin:tidy", Operation: "session/list", Risk: "read", Outcome: audit.OK},
	{Caller: "agent", Operation: "network/reach", Risk: "write", Outcome: audit.OK, Subject: audit.Subject{Session: 7, Host: "proxy.golang.org:443"}},
	{Caller: "mcp", Operation: "agent/prompt", Risk: "write", Outcome: audit.OK, Subject: audit.Subject{Session: 7}},
	{Caller: "user", Operation: "session/configure", Risk: "dangerous", Outcome: audit.OK, Subject: audit.Subject{Session: 3, From: "workspace-write", Preset: "read-only"}},
}

func queryLog(q audit.Query) (audit.Page, error) {
	page := audit.Page{Callers: []string{"agent", "mcp", "plugin:tidy", "user"}, Operations: map[string]locales.Text{}}
	for i := range 8 {
		entry := calls[i%len(calls)]
		entry.Time = time.Now().Add(time.Duration(-7*i) * time.Minute)
		if !q.Matches(entry) {
			continue
		}
		if page.Total++; page.Total > q.Offset && len(page.Entries) < q.Limit {
			page.Entries = append(page.Entries, entry)
			page.Operations[entry.Operation] = messages.Text("operation." + entry.Operation)
		}
	}
	return page, nil
}
