package consent

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

const auditPageSize = 25

// AuditView shows the audit log a page at a time, newest first, with filters.
type AuditView struct {
	app.Compo

	Locale locales.Locale
	// Load is called on a goroutine of its own.
	Load func(audit.Query) (audit.Page, error)

	ctx     app.Context
	query   audit.Query
	page    *audit.Page // nil until one has loaded
	offset  int         // of page, which lags behind query
	loading job.Job
}

// OnMount implements app.Mounter.
func (v *AuditView) OnMount(ctx app.Context) {
	v.ctx = ctx
	v.show(0)
}

func (v *AuditView) show(offset int) {
	v.query.Offset, v.query.Limit = max(offset, 0), auditPageSize
	load, query := v.Load, v.query
	var page audit.Page
	v.loading.Run(dom.Background(v.ctx, func() (err error) {
		page, err = load(query)
		return err
	}), func(err error) {
		v.page, v.offset = dom.Either(err == nil, &page, nil), query.Offset
	})
}

// Render implements app.Composer.
func (v *AuditView) Render() app.UI {
	t := messages.In(v.Locale)
	page := cmp.Or(v.page, &audit.Page{})
	same := func(value string) string { return value }
	return app.Div().Class("il-stack il-root").Body(
		app.Div().Class("il-audit-bar").Body(
			v.filter(t, "audit.caller", &v.query.Caller, same, page.Callers...),
			v.filter(t, "audit.risk", &v.query.Risk, func(risk string) string { return t.Get("audit.risk." + risk) }, "read", "write", "dangerous"),
			v.filter(t, "audit.outcome", &v.query.Outcome, func(outcome string) string {
				return dom.Either(outcome == audit.Refused, t.Get("audit.refused"), outcome)
			}, audit.OK, audit.Started, audit.Refused),
			&primitives.Button{Label: t.Get("audit.refresh"), Variant: primitives.Quiet, OnClick: dom.Do(func() { v.show(0) })},
		),
		dom.When(v.loading.Err() != nil, func() app.UI {
			return primitives.Problem(t.Get("audit.failed", "Cause", t.Error(v.loading.Err())))
		}),
		dom.When(len(page.Entries) > 0, func() app.UI { return auditTable(t, page.Entries) }),
		app.Div().Class("il-audit-bar").Body(
			app.Elem("span").Class("il-hint").Role("status").Body(dom.Text(v.summary(t))),
			dom.When(page.Total > auditPageSize, func() app.UI {
				return primitives.Actions(
					&primitives.Button{Label: t.Get("audit.newer"), Disabled: v.offset == 0, OnClick: dom.Do(func() { v.show(v.offset - auditPageSize) })},
					&primitives.Button{Label: t.Get("audit.older"), Disabled: v.offset+auditPageSize >= page.Total, OnClick: dom.Do(func() { v.show(v.offset + auditPageSize) })},
				)
			}),
		),
	)
}

func (v *AuditView) filter(t locales.Messages, id string, value *string, label func(string) string, choices ...string) app.UI {
	all := t.Get("audit.all")
	items := []primitives.MenuItem{{Label: all}}
	for _, choice := range choices {
		items = append(items, primitives.MenuItem{Value: choice, Label: label(choice)})
	}
	return &primitives.Menu{
		Label: t.Get("audit.filter", "Name", t.Get(id), "Value", dom.Either(*value == "", all, label(*value))),
		Items: items,
		Value: *value,
		OnPick: func(picked string) {
			*value = picked
			v.show(0)
		},
	}
}

func (v *AuditView) summary(t locales.Messages) string {
	switch {
	case v.loading.Err() != nil:
		return ""
	case v.page == nil:
		return t.Get("audit.loading")
	case len(v.page.Entries) == 0:
		return t.Get("audit.empty")
	}
	return t.Get("audit.range", "From", strconv.Itoa(v.offset+1), "To", strconv.Itoa(v.offset+len(v.page.Entries)), "Total", strconv.Itoa(v.page.Total))
}

func auditTable(t locales.Messages, entries []audit.Entry) app.UI {
	var heads []app.UI
	for _, column := range []string{"time", "caller", "operation", "risk", "outcome"} {
		heads = append(heads, app.Elem("th").Class("il-cell").Attr("scope", "col").Body(dom.Text(t.Get("audit."+column))))
	}
	rows := make([]app.UI, len(entries))
	for i, e := range entries {
		risk, _ := t.Lookup("audit.risk." + e.Risk) // a call that named no operation has none
		cells := []app.UI{
			cell(e.Time.Local().Format(time.DateTime)), cell(e.Caller), cell(e.Operation, subject(t, e.Subject)), cell(risk), cell(e.Outcome),
		}
		refused := e.Outcome != audit.OK && e.Outcome != audit.Started
		rows[i] = app.Elem("tr").DataSet("risk", e.Risk).DataSet("refused", dom.Flag(refused)).Body(cells...)
	}
	return app.Div().Class("il-audit-scroll").Role("region").TabIndex(0).Aria("label", t.Get("audit.name")).Body(
		app.Elem("table").Class("il-audit").Body(app.Elem("thead").Body(app.Elem("tr").Body(heads...)), app.Elem("tbody").Body(rows...)),
	)
}

func cell(text string, more ...app.UI) app.UI {
	return app.Elem("td").Class("il-cell").Body(append([]app.UI{dom.Text(text)}, more...)...)
}

// subject goes under the operation, where a long host has room to wrap.
func subject(t locales.Messages, s audit.Subject) app.UI {
	var facts []string
	if s.Session != 0 {
		facts = append(facts, t.Get("audit.session", "Number", strconv.Itoa(s.Session)))
	}
	for _, fact := range []string{s.Host, s.Answer, preset.Name(s.Preset).Label(), s.Duration, s.Reason} {
		if fact != "" {
			facts = append(facts, fact)
		}
	}
	return dom.When(len(facts) > 0, func() app.UI {
		return app.Div().Class("il-audit-subject").Attr("translate", "no").Body(dom.Text(strings.Join(facts, " · ")))
	})
}
