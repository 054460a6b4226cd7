//go:build !js

package host

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

// session is guarded by its host's mu. Its exported methods are agent.Session.
type session struct {
	host *Host
	// record.Entries counts the stored entries; log.length counts them all.
	record store.Session
	log    entryLog

	// agent is set once, by the first prompt, under the host's changing lock.
	agent    agent.Agent
	commands []wire.AgentCommand
	turn     *turn // nil while idle
	queue    []*turn
	// idle is closed when the session runs out of turns.
	idle    chan struct{}
	waiting []*request
}

func (h *Host) add(record store.Session) *session {
	s := &session{host: h, record: record, log: entryLog{inherited: record.Entries}}
	h.byID[record.ID] = s
	h.oldest = append(h.oldest, s)
	return s
}

// find needs either of the host's locks.
func (h *Host) find(id string) (*session, error) {
	if s := h.byID[id]; s != nil {
		return s, nil
	}
	return nil, refuse(control.NotFound, "session.missing")
}

func (s *session) summary() control.Session {
	return control.Session{ID: s.record.ID, Title: s.record.Title, Preset: s.record.Preset}
}

func (s *session) detail() control.SessionDetail {
	return control.SessionDetail{
		Session: s.summary(), Number: s.record.Number, Created: s.record.Created, Updated: s.record.Updated, Entries: s.log.length(),
	}
}

// snapshot returns the record, for a change to be made to.
func (s *session) snapshot() store.Session {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.record
}

// Sessions lists every session, newest first.
func (h *Host) Sessions() []control.Session {
	h.mu.Lock()
	defer h.mu.Unlock()
	list := make([]control.Session, 0, len(h.oldest))
	for _, s := range slices.Backward(h.oldest) {
		list = append(list, s.summary())
	}
	return list
}

// Session describes one session.
func (h *Host) Session(id string) (control.SessionDetail, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.find(id)
	if err != nil {
		return control.SessionDetail{}, err
	}
	return s.detail(), nil
}

// CreateSession adds a session with the default preset.
func (h *Host) CreateSession(title string, fullAccess bool) (created control.Session, err error) {
	h.changing.Lock()
	defer h.changing.Unlock()
	settings := h.settings
	switch {
	case settings.Default == preset.FullAccess && !fullAccess:
		return created, refuse(control.PermissionDenied, "fullAccess.meanwhile")
	case len(h.oldest) >= limits.Sessions:
		return created, refuse(control.LimitExceeded, "limit.sessions", "Max", strconv.Itoa(limits.Sessions))
	}
	settings.LastSession++
	now := time.Now().UTC()
	record := store.Session{
		ID: strings.ToLower(rand.Text()[:16]), Number: settings.LastSession,
		Title: title, Preset: settings.Default, Revision: 1, Created: now, Updated: now,
	}
	err = h.commit(store.Change{Settings: &settings, Sessions: []store.Session{record}}, func() { created = h.add(record).summary() })
	return created, err
}

// RenameSession sets a session's title.
func (h *Host) RenameSession(id, title string) (renamed control.Session, err error) {
	h.changing.Lock()
	defer h.changing.Unlock()
	s, err := h.find(id)
	if err != nil {
		return renamed, err
	}
	record := s.snapshot()
	record.Title = title
	err = h.commit(store.Change{Sessions: []store.Session{record}}, func() {
		s.record.Title = title
		renamed = s.summary()
	})
	return renamed, err
}

// DeleteSession removes a session and its transcript, and ends its agent.
func (h *Host) DeleteSession(id string) error {
	h.changing.Lock()
	defer h.changing.Unlock()
	s, err := h.find(id)
	if err != nil {
		return err
	}
	return h.commit(store.Change{Delete: s.snapshot().Number}, func() {
		delete(h.byID, id)
		h.oldest = slices.DeleteFunc(h.oldest, func(other *session) bool { return other == s })
		delete(h.unsaved, s)
		s.retire()
	})
}

func (s *session) deleted() bool { return s.host.byID[s.record.ID] != s }

// retire stops the session's turns, and closes its agent once they are over.
func (s *session) retire() {
	s.stop()
	if agent, idle := s.agent, s.idle; agent != nil {
		s.host.work.Go(func() {
			<-idle
			agent.Close()
		})
	}
}

// SetCommands replaces the agent's slash commands.
func (s *session) SetCommands(commands []wire.AgentCommand) {
	s.host.apply(func() { s.commands = slices.Clone(commands) })
}

// Resume returns the token last given to SetResume.
func (s *session) Resume() string { return s.snapshot().Resume }

// SetResume stores the agent's own name for the conversation.
func (s *session) SetResume(token string) error {
	h := s.host
	h.changing.Lock()
	defer h.changing.Unlock()
	record := s.snapshot()
	if _, err := h.find(record.ID); err != nil {
		return err
	}
	record.Resume = token
	return h.commit(store.Change{Sessions: []store.Session{record}}, func() { s.record.Resume = token })
}
