//go:build !js

package host

// Prepare has an idle session's agent say what it offers. It does not wait for that.
func (h *Host) Prepare(id string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.findLocked(id)
	if err != nil || h.closed || s.kind.Shell || s.idle != nil {
		return err
	}
	s.openAgentLocked()
	agent, kind, offer := s.agent, s.kind, s.offer
	h.work.Go(func() {
		defer h.apply(func() { offer.settled = true })
		if kind.missing(s.project.Workspace) != nil {
			return
		}
		// A prompt will meet the same failure, and show it.
		if err := agent.Prepare(h.life); err != nil && h.life.Err() == nil {
			h.log.Warn("the agent did not say what it offers", "agent", kind.Name, "error", err)
		}
	})
	return nil
}

func (s *session) openAgentLocked() {
	if s.agent == nil {
		s.agent = s.kind.provider.Open(agentSide{s, s.offer}, s.project.Workspace)
	}
}

// closeAgentLocked closes the session's agent once its turns are over. The channel
// is closed after that.
func (s *session) closeAgentLocked() <-chan struct{} {
	h, agent, idle, closed := s.host, s.agent, s.idle, make(chan struct{})
	if agent == nil {
		close(closed)
		return closed
	}
	if idle == nil {
		s.agent = nil
	}
	h.work.Go(func() {
		defer close(closed)
		if idle != nil {
			<-idle
		}
		agent.Close()
	})
	return closed
}

// forget has the agent of a deleted session delete its own copy, once it is closed.
func (s *session) forget(closed <-chan struct{}) error {
	h, result := s.host, make(chan error, 1)
	h.mu.Lock()
	switch {
	case s.record.Resume == "":
		result <- nil
	case h.closed:
		result <- messages.Text("host.stopping").Err()
	default:
		agent := s.kind.provider.Open(agentSide{s, &offer{}}, s.project.Workspace)
		h.work.Go(func() {
			defer agent.Close()
			<-closed
			result <- agent.Forget(h.life)
		})
	}
	h.mu.Unlock()
	return <-result
}
