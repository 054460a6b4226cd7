//go:build !js

package host

import (
	"log/slog"
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Store is the part of the store that the host uses.
type Store interface {
	Commit(store.Change) error
	Entries(session int, seqs []int) ([]transcript.Entry, error)
}

// Config is what a Host is built from.
type Config struct {
	Store Store
	// State is what the store held when it was opened.
	State     store.State
	Agents    agent.Provider
	Workspace string
	Changes   *changes.Hub
	Log       *slog.Logger
}

// Host is safe for concurrent use.
type Host struct {
	store     Store
	agents    agent.Provider
	workspace string
	changes   *changes.Hub
	log       *slog.Logger
	// work counts the goroutines that Close waits for.
	work sync.WaitGroup

	// changing is held from a change's checks until it is applied. Take it first.
	changing sync.Mutex
	// mu guards what follows, and every session. Settings, the set of sessions and
	// each one's title and preset are written under both locks.
	mu       sync.Mutex
	settings store.Settings
	byID     map[string]*session
	oldest   []*session // in order of number
	requests map[int]*request
	busy     int // sessions with a turn running
	closed   bool

	// unsaved holds the sessions that differ from their stored form.
	unsaved     map[*session]struct{}
	saveTimer   *time.Timer
	saveFailing bool
}

var _ control.Backend = (*Host)(nil)

// New returns a host. A store that has never had a session gets its first.
func New(config Config) (*Host, error) {
	h := &Host{
		store: config.Store, agents: config.Agents, workspace: config.Workspace, changes: config.Changes, log: config.Log,
		settings: config.State.Settings,
		byID:     make(map[string]*session, len(config.State.Sessions)),
		requests: map[int]*request{},
		unsaved:  map[*session]struct{}{},
	}
	for _, record := range config.State.Sessions {
		h.add(record)
	}
	if h.settings.LastSession == 0 {
		if _, err := h.CreateSession("", false); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// Close stops every agent, waits for it, and stores what is left to store.
func (h *Host) Close() error {
	h.changing.Lock()
	h.mu.Lock()
	h.closed = true
	for _, s := range h.oldest {
		s.retire()
	}
	h.mu.Unlock()
	h.changing.Unlock()
	h.work.Wait()

	h.changing.Lock()
	defer h.changing.Unlock()
	return h.save()
}

// Project describes the workspace and the defaults.
func (h *Host) Project() control.Project {
	name := h.agents.Info().Name
	h.mu.Lock()
	defer h.mu.Unlock()
	return control.Project{Workspace: h.workspace, Agent: name, DefaultPreset: h.settings.Default, DefaultRevision: h.settings.DefaultRevision}
}

// SetDefaultPreset sets the preset of later sessions. A revision of 0 skips the
// check for a conflict.
func (h *Host) SetDefaultPreset(name preset.Name, revision int) error {
	h.changing.Lock()
	defer h.changing.Unlock()
	settings := h.settings
	if revision != 0 && revision != settings.DefaultRevision {
		return refuse(control.Conflict, "default.conflict", "Label", settings.Default.Label())
	}
	if name == settings.Default {
		return nil
	}
	settings.Default = name
	settings.DefaultRevision++
	return h.commit(store.Change{Settings: &settings}, func() {})
}

// commit stores a change and then applies it. The caller holds h.changing.
func (h *Host) commit(change store.Change, apply func()) error {
	if err := h.store.Commit(change); err != nil {
		return notSaved(err)
	}
	h.apply(func() {
		if change.Settings != nil {
			h.settings = *change.Settings
		}
		apply()
	})
	return nil
}

// apply changes memory, and tells the tabs at once.
func (h *Host) apply(change func()) {
	h.mu.Lock()
	change()
	h.mu.Unlock()
	h.changes.Notify()
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}

func notSaved(cause error) error {
	return refuse(control.StorageFailed, "store.failed", "Cause", cause.Error())
}
