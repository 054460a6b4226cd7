//go:build !js

package host

import (
	"context"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// hostRequests is what one turn has asked about hosts.
type hostRequests struct {
	// asked holds those that still answer for their destination.
	asked []*request
	// limited says that the user has been told of a limit.
	limited bool
}

// Reach reports whether a connection may be made, and asks the user about a new
// host. The request outlasts ctx, since a client that gives up usually tries again.
func (s *session) Reach(ctx context.Context, to proxy.Destination) bool {
	s.host.mu.Lock()
	r, isNew, outcome := s.routeLocked(to)
	s.host.mu.Unlock()
	var reason string
	if r != nil {
		if isNew {
			r.open()
		}
		select {
		case <-r.settled:
		case <-ctx.Done():
			return false
		}
		if outcome, reason = denied, r.refusal(); s.allows(to) {
			outcome, reason = audit.OK, ""
		}
	}
	if r == nil && outcome == denied {
		reason = audit.Forbidden // no turn is running
	} else if outcome == overLimit {
		s.host.changes.Stream()
	}
	s.auditHost(to, outcome, reason)
	return outcome == audit.OK
}

// Refused audits a destination that the proxy's own rules refuse.
func (s *session) Refused(to proxy.Destination) { s.auditHost(to, denied, audit.Forbidden) }

// routeLocked returns the request that decides on a destination, or else the outcome.
func (s *session) routeLocked(to proxy.Destination) (r *request, isNew bool, outcome string) {
	switch {
	case s.allowsLocked(to):
		return nil, false, audit.OK
	case !s.turn.running():
		return nil, false, denied
	}
	hosts := &s.turn.hosts
	// A host can be removed after its approval, and a withdrawal is no answer.
	hosts.asked = slices.DeleteFunc(hosts.asked, func(r *request) bool {
		return r.entry.Status == transcript.Approved || r.entry.Status == transcript.Stopped
	})
	// One that could not be shown counts as waiting, which bounds its notices.
	waiting := 0
	for _, r := range hosts.asked {
		if covers(hostOf(r.to), to) {
			return r, false, ""
		} else if r.entry.Status != transcript.Rejected {
			waiting++
		}
	}
	if why := hostLimit(waiting, len(s.record.Hosts)); why != nil {
		if !hosts.limited {
			s.appendLocked(failure(why))
		}
		hosts.limited = true
		return nil, false, overLimit
	}
	r = s.newHostRequestLocked(to)
	hosts.asked = append(hosts.asked, r)
	return r, true, ""
}

// hostLimit says why a session can ask about no more hosts, if so.
func hostLimit(waiting, allowed int) locales.Text {
	switch {
	case waiting >= limits.WaitingHosts:
		return messages.Text("limit.waitingHosts", "Max", strconv.Itoa(limits.WaitingHosts))
	case waiting+allowed >= limits.AllowedHosts:
		return messages.Text("limit.sessionHosts", "Max", strconv.Itoa(limits.AllowedHosts))
	}
	return nil
}

func (s *session) newHostRequestLocked(to proxy.Destination) *request {
	note := "host.ask"
	if to.Local {
		note = "host.askLocal"
	}
	r := s.newRequestLocked(transcript.Entry{Note: messages.Text(note), Text: to.String()}, transcript.ForHost)
	r.to, r.approve = to, func() error { return s.allowHost(to) }
	return r
}

func (r *request) forHost() bool { return r.to != proxy.Destination{} }
