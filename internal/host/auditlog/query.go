//go:build !js

package auditlog

import (
	"slices"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
)

// Query returns a page of the entries that match, newest first.
func (l *Log) Query(q audit.Query) (audit.Page, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.index == nil {
		index, err := readIndex(l.path(keptName), l.path(previousName), l.path(FileName))
		if err != nil {
			return audit.Page{}, err
		}
		l.index = index
	}
	return l.index.query(q), nil
}

func (x *index) query(q audit.Query) audit.Page {
	page := audit.Page{Entries: []audit.Entry{}, Callers: []string{}}
	wanted := make([]bool, len(x.kinds.values))
	for i, kind := range x.kinds.values {
		kind.Session = q.Session // which is checked for each row
		wanted[i] = q.Matches(kind)
		page.Callers = append(page.Callers, kind.Caller)
	}
	slices.Sort(page.Callers)
	page.Callers = slices.Compact(page.Callers)

	rows := x.asOf(q.AsOf)
	if len(rows) > 0 {
		page.AsOf = rows[len(rows)-1].time()
	}
	for i, first := range slices.Backward(rows) {
		if q.Joined && first.end != 0 && int(first.end) < len(rows) {
			i = int(first.end)
		}
		if q.Joined && first.ends || !wanted[rows[i].kind] || q.Session != 0 && x.subjects.values[rows[i].subject].Session != q.Session {
			continue
		}
		if page.Total >= q.Offset && len(page.Entries) < min(q.Limit, limits.AuditPageRows) {
			entry := x.entry(i)
			entry.Time = first.time()
			page.Entries = append(page.Entries, entry)
		}
		page.Total++
	}
	return page
}

// asOf returns the rows up to the one with that time. It looks for that very row,
// since a clock can be set back, unless a rotation has dropped it.
func (x *index) asOf(at time.Time) []row {
	if at.IsZero() {
		return x.rows
	}
	mark, earlier := at.UnixNano(), 0
	for i, r := range slices.Backward(x.rows) {
		if r.unixNano == mark {
			return x.rows[:i+1]
		} else if r.unixNano < mark {
			earlier = max(earlier, i+1)
		}
	}
	return x.rows[:earlier]
}
