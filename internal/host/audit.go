//go:build !js

package host

import (
	"cmp"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// action is something that is audited without passing the gateway.
type action struct {
	caller    control.Caller
	operation string
	risk      control.Risk
	// sets is the preset that the action always leads to, if any.
	sets preset.Name
}

const (
	byAgent control.Caller = "agent"
	byHost  control.Caller = "host"
)

var (
	reaching       = action{byAgent, "network/reach", control.Write, ""}
	runningOutside = action{byAgent, "sandbox/runOutside", control.Dangerous, ""}
	raising        = action{control.User, string(wire.ConfigureSession), control.Dangerous, preset.WorkspaceWrite}
	ending         = action{byHost, string(wire.ConfigureSession), control.Dangerous, ""}
)

const (
	denied    = string(control.PermissionDenied)
	overLimit = string(control.LimitExceeded)
)

func (s *session) audit(a action, about audit.Subject, outcome string) error {
	about.Session, about.Preset = s.number, cmp.Or(about.Preset, string(a.sets))
	return s.host.auditor.Record(audit.Entry{
		Time: time.Now().UTC(), Caller: string(a.caller), Operation: a.operation, Risk: string(a.risk), Outcome: outcome,
		Subject: about,
	})
}

// auditStart says why a dangerous action must not begin, if its start is not on disk.
func (s *session) auditStart(a action) error {
	err := s.audit(a, audit.Subject{}, audit.Started)
	if err != nil {
		err = control.Unaudited(err)
		s.auditEnd(a, control.Outcome(err))
	}
	return err
}

func (s *session) auditEnd(a action, outcome string) {
	_ = s.audit(a, audit.Subject{}, outcome) // it is over, so a failure can no longer refuse it
}

// auditedHosts holds the addresses that have a line, by outcome. Each outcome has a
// bound of its own, so refusals cannot crowd out what was reached.
type auditedHosts map[string]map[string]bool

// auditHost records a destination once for each outcome. Past the bound, one line
// with no host stands for the rest.
func (s *session) auditHost(to proxy.Destination, outcome string) {
	s.host.mu.Lock()
	address, fresh := s.audited.add(outcome, to.String())
	s.host.mu.Unlock()
	if fresh {
		_ = s.audit(reaching, audit.Subject{Host: address}, outcome) // the answer that allowed it was audited first
	}
}

func (a *auditedHosts) add(outcome, address string) (recorded string, fresh bool) {
	if *a == nil {
		*a = auditedHosts{}
	}
	seen := (*a)[outcome]
	if seen == nil {
		seen = map[string]bool{}
		(*a)[outcome] = seen
	}
	if !seen[address] && len(seen) >= limits.AuditedHosts {
		address = ""
	}
	fresh, seen[address] = !seen[address], true
	return address, fresh
}
