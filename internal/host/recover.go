//go:build !js

package host

import (
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/locales"
)

// recoverProjects holds what an agent planted just before the last host was killed,
// and then lists what it changed.
func (h *Host) recoverProjects() {
	for _, p := range h.projects {
		owner, held, err := p.Recover()
		s, _, missing := h.find(owner)
		if missing != nil && len(p.sessions) > 0 {
			s = p.sessions[len(p.sessions)-1]
		}
		switch {
		case err == nil && held == nil:
		case s == nil:
			h.log.Warn("files that would run by themselves were renamed to *.held-*", "project", p.Dir(), "count", len(held), "error", err)
		case err != nil:
			s.Append(failure(messages.Text("project.unchecked")))
			s.Append(failure(locales.TextOf(err)))
			fallthrough
		default:
			agent.OfferHeld(agentSide{session: s}, held)
		}
		h.recoverCheckpoints(p)
	}
}
