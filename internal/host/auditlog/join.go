//go:build !js

package auditlog

import "github.com/interlock/interlock/control/audit"

// callKey is what the two lines of a call share: their id, or in a log from before
// there were ids, all the rest.
type callKey struct {
	id, caller, operation string
	subject               int32
}

// append adds a row, and ties it to the Started row that it ends.
func (x *index) append(r row, call string) {
	place, kind := int32(len(x.rows)), &x.kinds.values[r.kind]
	key := callKey{caller: kind.Caller, operation: kind.Operation, subject: r.subject}
	if call != "" {
		key, x.calls[place] = callKey{id: call}, call
	}
	start, open := x.open[key]
	switch {
	case kind.Outcome == audit.Started:
		x.open[key] = place
	// With no id, a refusal further on is as likely to be that of another call.
	case open && (call != "" || kind.Outcome == audit.OK || start == place-1):
		x.rows[start].end, r.ends = place, true
		delete(x.open, key)
	}
	x.rows = append(x.rows, r)
}
