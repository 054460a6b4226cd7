package console

import (
	"slices"
	"time"

	"github.com/interlock/interlock/internal/wire"
)

// model is what the host has pushed. Only the host changes it.
type model struct {
	host  wire.Host
	state wire.State
	// ends is when the open session's Full access does, on this page's monotonic clock.
	ends    time.Time
	prompts prompts
	list    wire.List
	window  wire.Window
}

func (m *model) apply(push wire.Push) {
	if push.Host != nil {
		m.host = *push.Host
	}
	if push.State != nil {
		m.state, m.ends = *push.State, time.Now().Add(push.TimeLeft)
		m.prompts.apply(push)
	}
	if push.List != nil {
		m.list = *push.List
	}
	if push.Transcript != nil {
		m.window.Move(push.Transcript)
	}
}

// session returns the session with that id. Until the host has answered a switch
// it comes from the list, so that the page changes at once.
func (m *model) session(id string) (wire.Session, bool) {
	if s := m.state.Session; s != nil && s.ID == id {
		return *s, true
	}
	for _, p := range m.list.Projects {
		if i := slices.IndexFunc(p.Sessions, func(s wire.Session) bool { return s.ID == id }); i >= 0 {
			return p.Sessions[i], true
		}
	}
	return wire.Session{}, false
}

// opened returns the state if it is about that session, so that nothing of the
// last one shows during a switch.
func (m *model) opened(id string) wire.State {
	if s := m.state.Session; s != nil && s.ID == id {
		return m.state
	}
	return wire.State{}
}

// gone reports whether the host has said that no session has that id.
func (m *model) gone(id string) bool {
	return m.state.DefaultRevision > 0 && m.state.For == id && m.state.Session == nil
}
