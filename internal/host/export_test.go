//go:build !js

package host

import "github.com/interlock/interlock/internal/agent"

// AgentSession returns the agent's side of a session, whether or not a turn is running.
func (h *Host) AgentSession(id string) (agent.Session, error) {
	s, _, err := h.find(id)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return agentSide{s, s.offer}, nil
}

// Timers counts those that could wake the host.
func (h *Host) Timers() (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.oldest {
		if s.countdown.timer != nil {
			count++
		}
	}
	if h.saveTimer != nil {
		count++
	}
	return count
}
