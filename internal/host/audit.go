//go:build !js

package host

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// action is something that is audited without passing the gateway.
type action struct {
	caller    control.Caller
	operation string
	risk      control.Risk
	// about is what is known of it besides its session, and call is set once it starts.
	about audit.Subject
	call  string
}

// because returns the action with the reason for its refusal.
func (a action) because(reason string) action {
	a.about.Reason = reason
	return a
}

// ProjectID is how the audit names the project in a folder.
func ProjectID(dir string) string {
	sum := sha256.Sum256([]byte(dir))
	return hex.EncodeToString(sum[:6])
}

// ProjectNames returns what the sidebar calls each project, by its ProjectID.
func (h *Host) ProjectNames() map[string]string {
	h.mu.Lock()
	projects := slices.Collect(maps.Values(h.projects))
	h.mu.Unlock()
	names := map[string]string{}
	for _, p := range projects {
		names[ProjectID(p.Dir())] = nameAmong(p, projects)
	}
	return names
}

const (
	byAgent control.Caller = "agent"
	byHost  control.Caller = "host"
)

var (
	reaching       = action{caller: byAgent, operation: "network/reach", risk: control.Write}
	runningOutside = action{caller: byAgent, operation: "sandbox/runOutside", risk: control.Dangerous}
	ending         = action{caller: byHost, operation: string(wire.ConfigureSession), risk: control.Dangerous}
	raising        = action{
		caller: control.User, operation: string(wire.ConfigureSession), risk: control.Dangerous,
		about: audit.Subject{From: string(preset.ReadOnly), Preset: string(preset.WorkspaceWrite)},
	}
)

const (
	denied    = string(control.PermissionDenied)
	overLimit = string(control.LimitExceeded)
)

func (s *session) audit(a action, outcome string) error {
	a.about.Session, a.about.Project = s.number, ProjectID(s.project.Dir())
	return s.host.auditor.Record(audit.Entry{
		Time: time.Now().UTC(), Caller: string(a.caller), Operation: a.operation, Risk: string(a.risk), Outcome: outcome,
		Subject: a.about, Call: a.call,
	})
}

// auditStart returns the action to end, or says why it must not begin: its start is
// not on disk.
func (s *session) auditStart(a action) (started action, err error) {
	a.call = audit.NewCall()
	if err = s.audit(a, audit.Started); err != nil {
		err = control.Unaudited(err)
		s.auditEnd(a, control.Outcome(err))
	}
	return a, err
}

func (s *session) auditEnd(a action, outcome string) {
	_ = s.audit(a, outcome) // it is over, so a failure can no longer refuse it
}

// refusal is the reason why a settled request led to nothing.
func (r *request) refusal() string {
	if r.entry.Status == transcript.Rejected {
		return audit.Rejected
	}
	return audit.Withdrawn
}

// auditedHosts holds the addresses that have a line, by outcome. Each outcome has a
// bound of its own, so refusals cannot crowd out what was reached.
type auditedHosts map[string]map[string]bool

// auditHost records a destination once for each outcome. Past the bound, one line
// with no host stands for the rest.
func (s *session) auditHost(to proxy.Destination, outcome, reason string) {
	s.host.mu.Lock()
	address, fresh := s.audited.add(outcome, to.String())
	s.host.mu.Unlock()
	if fresh {
		a := reaching.because(reason)
		a.about.Host = address
		s.auditEnd(a, outcome) // the answer that allowed it was audited first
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
