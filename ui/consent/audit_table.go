package consent

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
)

// auditTable is markup, since go-app takes longer than a frame to mount so many cells.
func auditTable(t locales.Messages, locale locales.Locale, page *audit.Page) app.UI {
	var table strings.Builder
	table.WriteString(`<table class="il-audit"><thead><tr>`)
	for _, column := range []string{"time", "caller", "operation", "risk", "outcome"} {
		table.WriteString(`<th class="il-cell" scope="col">` + html.EscapeString(t.Get("audit."+column)) + "</th>")
	}
	table.WriteString("</tr></thead><tbody>")
	for _, e := range page.Entries {
		at, description := e.Time.Local(), page.Operations[e.Operation].In(locale.Lang)
		refused := e.Outcome != audit.OK && e.Outcome != audit.Started
		table.WriteString(`<tr data-risk="` + html.EscapeString(e.Risk) + `"` + dom.Either(refused, ` data-refused="true">`, ">") +
			cell(at.Format(time.TimeOnly), at.Format(time.DateOnly)) +
			cell(callerName(t, e.Caller)) +
			cell(cmp.Or(description, e.Operation), append([]string{dom.Either(description != "", e.Operation, "")}, facts(t, locale, e.Subject, page)...)...) +
			cell(riskName(t, e.Risk)) +
			cell(outcomeName(t, e.Outcome), reasonName(t, e.Reason), dom.Either(e.Count > 0, t.Plural("audit.attempts", e.Count), "")) +
			"</tr>")
	}
	return app.Div().Class("il-audit-scroll").Role("region").TabIndex(0).Aria("label", t.Get("audit.name")).Body(
		app.Raw(table.String() + "</tbody></table>"),
	)
}

// cell puts the details that are not empty under its text.
func cell(text string, details ...string) string {
	markup := `<td class="il-cell">` + html.EscapeString(text)
	if details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" }); len(details) > 0 {
		markup += `<div class="il-audit-detail">` + html.EscapeString(strings.Join(details, " · ")) + "</div>"
	}
	return markup + "</td>"
}

func facts(t locales.Messages, locale locales.Locale, s audit.Subject, page *audit.Page) []string {
	from, to := preset.Name(s.From), preset.Name(s.Preset)
	change := to.Label()
	if from != "" && from != to {
		change = t.Get(dom.Either(to.Above(from), "audit.raised", "audit.lowered"), "From", from.Label(), "To", to.Label())
	}
	answer, _ := t.Lookup("audit.answer." + s.Answer)
	return []string{
		dom.Either(s.Session != 0, t.Get("audit.session", "Number", strconv.Itoa(s.Session)), ""),
		dom.Either(s.Request != 0, t.Get("audit.request", "Number", strconv.Itoa(s.Request)), ""),
		s.Host, answer, change,
		dom.Either(s.Duration != "", preset.Duration(s.Duration).Label(locale), ""),
		dom.Either(s.Project != "", t.Get("audit.project", "Name", cmp.Or(page.Projects[s.Project], s.Project)), ""),
	}
}

// Each of these gives a value that it has no words for as it is.

func callerName(t locales.Messages, caller string) string {
	if plugin, ok := strings.CutPrefix(caller, "plugin:"); ok {
		return t.Get("audit.plugin", "Plugin", plugin)
	}
	name, _ := t.Lookup("audit.caller." + caller)
	return cmp.Or(name, caller)
}

func riskName(t locales.Messages, risk string) string {
	name, _ := t.Lookup("audit.risk." + risk)
	return cmp.Or(name, risk)
}

func outcomeName(t locales.Messages, outcome string) string {
	name, _ := t.Lookup("audit.outcome." + outcome)
	return cmp.Or(name, outcome)
}

func reasonName(t locales.Messages, reason string) string {
	name, _ := t.Lookup("audit.reason." + reason)
	return cmp.Or(name, reason)
}
