package console

import (
	"slices"
	"time"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

// model is what the host has pushed. Only the host changes it.
type model struct {
	host  wire.Host
	state wire.State
	// ends is when the open session's Full access does, on this page's monotonic clock.
	ends    time.Time
	prompts prompts
	list    wire.List
	// window is the part of one session's transcript that the tab holds.
	window struct {
		session string
		total   int
		entries []*transcript.Entry
	}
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
		m.move(push.Transcript)
	}
}

// move keeps the pointers of entries that have not changed, so that their rows
// are not redrawn.
func (m *model) move(to *wire.Transcript) {
	entries := make([]*transcript.Entry, to.To-to.From)
	keep := func(entry *transcript.Entry) {
		if entry.Seq >= to.From && entry.Seq < to.To {
			entries[entry.Seq-to.From] = entry
		}
	}
	if to.Session == m.window.session {
		for _, entry := range m.window.entries {
			keep(entry)
		}
	}
	for _, entry := range to.Entries {
		keep(&entry)
	}
	m.window.session, m.window.total = to.Session, to.Total
	m.window.entries = slices.DeleteFunc(entries, func(entry *transcript.Entry) bool { return entry == nil })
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
