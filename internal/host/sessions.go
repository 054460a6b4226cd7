//go:build !js

package host

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
)

// session's exported methods are those of agentSide.
type session struct {
	host    *Host
	id      string
	number  int
	project *project
	// folded is the searcher's.
	folded folded

	// The host's mu guards the rest. record.Entries counts the stored entries, and
	// log.length counts them all.
	record store.Session
	log    entryLog
	kind   *agentKind
	// agent is set by Prepare or the first prompt.
	agent agent.Agent
	offer *offer
	// watchers counts the tabs in which the user is looking at it. unseenAt is how long
	// its transcript was when it became unseen.
	watchers, unseenAt int

	turn  *turn // nil unless one has begun
	queue []*turn
	// dropped were taken off the queue while the present turn ran.
	dropped []*turn
	// idle is nil unless the session is working, and is closed when that ends.
	idle    chan struct{}
	waiting []*request
	// audited starts afresh when a turn begins or ends.
	audited auditedHosts

	// undoing is closed once the last undo, or plan for one, is over.
	undoing chan struct{}

	countdown countdown
	// lowerings counts the times that access was taken away.
	lowerings int
}

// Detail is the result of session/get.
type Detail struct {
	wire.Summary
	// Number is how the console and its prompts name the session.
	Number    int    `json:"number"`
	Workspace string `json:"workspace"`
	// Agent is a name. A command line could hold a key.
	Agent   string    `json:"agent"`
	Created time.Time `json:"created"`
	// Updated is when the transcript last grew.
	Updated time.Time `json:"updated"`
	Entries int       `json:"entries"`
}

func (h *Host) addLocked(record store.Session) *session {
	// A record can be stored ahead of the notices that it counts.
	record.Preamble = min(record.Preamble, record.Entries)
	s := &session{
		host: h, id: record.ID, number: record.Number, project: h.projectLocked(record.Workspace),
		record: record, log: entryLog{inherited: record.Entries}, kind: h.kindLocked(agent.Spec(record.Agent)), offer: &offer{},
	}
	if record.Unseen {
		h.unseen = append(h.unseen, s)
	}
	h.byID[s.id] = s
	h.oldest, s.project.sessions = append(h.oldest, s), append(s.project.sessions, s)
	return s
}

func (h *Host) findLocked(id string) (*session, error) {
	if s := h.byID[id]; s != nil {
		return s, nil
	}
	return nil, refuse(control.NotFound, "session.missing")
}

// find also returns a copy of the session's record. Its caller may hold h.disk.
func (h *Host) find(id string) (*session, store.Session, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.findLocked(id)
	if err != nil {
		return nil, store.Session{}, err
	}
	return s, s.record, nil
}

func (s *session) titleLocked() string { return cmp.Or(s.record.Title, s.record.AutoTitle) }

func (s *session) summaryLocked() wire.Summary {
	summary := wire.Summary{ID: s.id, Title: s.titleLocked(), AutoTitle: s.titleLocked() != s.record.Title, Preset: s.record.Preset}
	if s.record.Timed != nil {
		summary.Duration, summary.ReturnsTo = s.record.Timed.Duration, s.record.Before
	}
	if s.hasDeadlineLocked() {
		left, _ := s.timeLeftLocked()
		summary.EndsAt = s.host.now().Wall.Add(left).Round(time.Second)
	}
	return summary
}

func (s *session) detailLocked() Detail {
	return Detail{
		Summary: s.summaryLocked(), Number: s.record.Number, Workspace: s.project.Dir(), Agent: s.kind.Name,
		Created: s.record.Created, Updated: s.record.Updated, Entries: s.log.length(),
	}
}

// Sessions lists every session, newest first.
func (h *Host) Sessions() []wire.Summary {
	h.mu.Lock()
	defer h.mu.Unlock()
	list := make([]wire.Summary, 0, len(h.oldest))
	for _, s := range slices.Backward(h.oldest) {
		list = append(list, s.summaryLocked())
	}
	return list
}

// Session describes one session.
func (h *Host) Session(id string) (Detail, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.findLocked(id)
	if err != nil {
		return Detail{}, err
	}
	return s.detailLocked(), nil
}

// ID returns the session's id.
func (s *session) ID() string { return s.id }

// CreateSession adds a session to a project, with the default preset and agent.
func (h *Host) CreateSession(call control.Call, dir, title string) (created wire.Summary, err error) {
	h.disk.Lock()
	defer h.disk.Unlock()
	settings := h.settings
	switch _, err := h.findProjectHoldingDisk(dir); {
	case err != nil:
		return created, err
	case settings.Default == preset.FullAccess && !cleared(call):
		return created, refuse(control.PermissionDenied, "fullAccess.meanwhile")
	case len(h.oldest) >= limits.Sessions:
		return created, refuse(control.LimitExceeded, "limit.sessions", "Max", strconv.Itoa(limits.Sessions))
	}
	settings.LastSession++
	now := time.Now().UTC()
	record := store.Session{
		ID: store.NewID(), Number: settings.LastSession, Title: title, Preset: settings.Default, Revision: 1, Created: now, Updated: now,
		Workspace: dir, Agent: store.Agent(h.defaultAgent.spec),
	}
	err = h.commitHoldingDisk(store.Change{Settings: &settings, Sessions: []store.Session{record}}, func() {
		created = h.addLocked(record).summaryLocked()
	})
	return created, err
}

// RenameSession sets a session's title.
func (h *Host) RenameSession(id, title string) (wire.Summary, error) {
	return h.edit(id, func(record *store.Session) { record.Title = title })
}

// edit makes a change to a copy of a session's record, stores that, and then makes
// the same change to the record itself.
func (h *Host) edit(id string, change func(*store.Session)) (edited wire.Summary, err error) {
	h.disk.Lock()
	defer h.disk.Unlock()
	s, record, err := h.find(id)
	if err != nil {
		return edited, err
	}
	change(&record)
	err = h.commitHoldingDisk(store.Change{Sessions: []store.Session{record}}, func() {
		change(&s.record)
		edited = s.summaryLocked()
	})
	return edited, err
}

// DeleteSession removes a session and ends its agent. It returns once the
// session's text and checkpoints are gone from the disk, and the agent's own copy.
func (h *Host) DeleteSession(ctx context.Context, id string) error {
	s, closed, err := h.remove(id)
	if err != nil {
		return err
	}
	placed(ctx)
	unwiped, kept := errors.Join(h.store.Purge(), s.wipeCheckpoints()), s.forget(closed)
	switch {
	case unwiped != nil:
		return unsaved("delete.unwiped", "Cause", unwiped.Error())
	case kept != nil:
		return &control.Error{Code: control.StorageFailed, Message: locales.Join(messages.Text("delete.agentCopy"), locales.TextOf(kept)), InEffect: true}
	}
	return nil
}

// remove also returns a channel that is closed after the session's agent.
func (h *Host) remove(id string) (s *session, closed <-chan struct{}, err error) {
	h.disk.Lock()
	defer h.disk.Unlock()
	s, record, err := h.find(id)
	if err != nil {
		return nil, nil, err
	}
	err = h.commitHoldingDisk(store.Change{Delete: record.Number, Protective: true}, func() {
		delete(h.byID, id)
		same := func(other *session) bool { return other == s }
		h.oldest, s.project.sessions = slices.DeleteFunc(h.oldest, same), slices.DeleteFunc(s.project.sessions, same)
		h.unseen = slices.DeleteFunc(h.unseen, same)
		delete(h.unsaved, s)
		h.hostsRevision++
		closed = s.retireLocked()
	})
	return s, closed, err
}

// emptyLocked reports whether the session has yet to get a message.
func (s *session) emptyLocked() bool { return s.log.length() == s.record.Preamble }

func (s *session) deletedLocked() bool { return s.host.byID[s.id] != s }

// retireLocked stops the session's turns, and closes its agent once they are over.
func (s *session) retireLocked() (closed <-chan struct{}) {
	s.stopLocked()
	s.countdown.stop()
	s.withdrawLocked(func(*request) bool { return true })
	return s.closeAgentLocked()
}
