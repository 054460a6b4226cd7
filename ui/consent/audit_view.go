package consent

import (
	"cmp"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

const auditPageSize = 25

// notReads is a choice in the risk filter.
const notReads = "notReads"

// AuditView shows the audit log a page at a time, newest first, with filters. A call
// is one row, and reads are hidden at first. Calls that arrive show after Refresh.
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
	v.ctx, v.query = ctx, audit.Query{Joined: true, HideReads: true}
	v.refresh()
}

func (v *AuditView) refresh() {
	v.query.AsOf = time.Time{}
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
		if v.offset != query.Offset {
			v.ctx.Defer(func(app.Context) { v.JSValue().Call("scrollIntoView") })
		}
		v.page, v.offset = dom.Either(err == nil, &page, nil), query.Offset
		if err == nil {
			v.query.AsOf = page.AsOf
		}
	})
}

// Render implements app.Composer.
func (v *AuditView) Render() app.UI {
	t := messages.In(v.Locale)
	page := cmp.Or(v.page, &audit.Page{})
	q := &v.query
	return app.Div().Class("il-stack il-root").Body(
		app.Div().Class("il-audit-bar").Body(
			v.filter(t, "audit.caller", q.Caller, callerName, func(caller string) { q.Caller = caller }, page.Callers...),
			v.filter(t, "audit.risk", dom.Either(q.HideReads, notReads, q.Risk), riskName, func(risk string) {
				q.HideReads, q.Risk = risk == notReads, dom.Either(risk == notReads, "", risk)
			}, notReads, "read", "write", "dangerous"),
			v.filter(t, "audit.outcome", q.Outcome, outcomeName, func(outcome string) { q.Outcome = outcome }, audit.OK, audit.Started, audit.Refused),
			app.Elem("input").Class("il-input il-audit-session").Attr("type", "number").Attr("min", 1).
				Attr("placeholder", t.Get("audit.sessionFilter")).Aria("label", t.Get("audit.sessionFilter")).OnInput(v.onSession),
			&primitives.Button{Label: t.Get("audit.refresh"), Variant: primitives.Quiet, OnClick: dom.Do(v.refresh)},
		),
		dom.When(v.loading.Err() != nil, func() app.UI {
			return primitives.Problem(t.Get("audit.failed", "Cause", t.Error(v.loading.Err())))
		}),
		dom.When(len(page.Entries) > 0, func() app.UI { return auditTable(t, v.Locale, page) }),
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

func (v *AuditView) filter(t locales.Messages, id, value string, label func(locales.Messages, string) string, set func(string), choices ...string) app.UI {
	all := t.Get("audit.all")
	items := []primitives.MenuItem{{Label: all}}
	for _, choice := range choices {
		items = append(items, primitives.MenuItem{Value: choice, Label: label(t, choice)})
	}
	return &primitives.Menu{
		Label: t.Get("audit.filter", "Name", t.Get(id), "Value", dom.Either(value == "", all, label(t, value))),
		Items: items,
		Value: value,
		OnPick: func(picked string) {
			set(picked)
			v.refresh()
		},
	}
}

func (v *AuditView) onSession(ctx app.Context, _ app.Event) {
	const noSession = -1
	typed := ctx.JSSrc().Get("value").String()
	number, _ := strconv.Atoi(typed)
	v.query.Session = dom.Either(typed != "" && number == 0, noSession, number)
	v.refresh()
}

func (v *AuditView) summary(t locales.Messages) string {
	switch {
	case v.loading.Err() != nil:
		return ""
	case v.page == nil:
		return t.Get("audit.loading")
	case len(v.page.Entries) == 0:
		return t.Get(dom.Either(len(v.page.Callers) == 0, "audit.empty", "audit.noMatch"))
	}
	return t.Get("audit.range", "From", strconv.Itoa(v.offset+1), "To", strconv.Itoa(v.offset+len(v.page.Entries)), "Total", strconv.Itoa(v.page.Total))
}
