//go:build !js

package host

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/checkpoint"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/host/clock"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Store is the part of the store that the host uses.
type Store interface {
	Commit(store.Change) error
	Entries(session int, seqs []int) ([]transcript.Entry, error)
	Purge() error
	Prompts(session int, each func(transcript.Entry) bool) error
	AddImage(session int, data []byte) (id string, err error)
	Image(session int, id string) ([]byte, error)
	KeepImage(session int, id string) error
	DiscardImage(session int, id string) error
}

// Agents is the kinds of agent that there are.
type Agents interface {
	Provider(agent.Spec) agent.Provider
	Known() []agent.Spec
}

// Config is what a Host is built from.
type Config struct {
	Store Store
	// State is what the store held when it was opened.
	State  store.State
	Agents Agents
	// Workspace and Agent are what new sessions get. Every other workspace comes
	// from the same set.
	Workspace *workspace.Workspace
	Agent     agent.Spec
	// Checkpoints is checkpoint.New, outside tests.
	Checkpoints func(*workspace.Workspace, checkpoint.Show) Checkpoints
	Changes     *changes.Hub
	// Audit records what happens without passing the gateway.
	Audit control.Auditor
	Log   *slog.Logger
	// Now is clock.Now, outside tests.
	Now func() clock.Reading
}

// Host is safe for concurrent use.
type Host struct {
	store       Store
	agents      Agents
	workspaces  *workspace.Set
	checkpoints func(*workspace.Workspace, checkpoint.Show) Checkpoints
	changes     *changes.Hub
	auditor     control.Auditor
	log         *slog.Logger
	now         func() clock.Reading
	// New sessions get these two.
	defaultProject *project
	defaultAgent   *agentKind
	// work counts the goroutines that Close waits for.
	work sync.WaitGroup
	// life ends when Close begins.
	life context.Context
	end  context.CancelFunc

	searcher searcher

	disk        sync.Mutex
	saveFailing bool

	// mu guards what follows, and every project and session. Settings and the sets
	// of projects and sessions are written under both locks.
	mu       sync.Mutex
	settings store.Settings
	// allowances are those in force, which lack any removal that settings has yet to
	// store. Their map and slices are replaced, never changed.
	allowances    allowances
	hostsRevision int
	projects      map[string]*project
	kinds         []*agentKind
	byID          map[string]*session
	oldest        []*session // in order of number
	requests      map[int]*request
	busy          int // sessions that are working
	// unseen is in the order of their turns' ends.
	unseen []*session
	closed bool
	// unsaved holds the sessions that differ from their stored form.
	unsaved   map[*session]struct{}
	saveTimer *time.Timer
}

// New returns a host. A store that has never had a session gets its first.
func New(config Config) (*Host, error) {
	h := &Host{
		store: config.Store, agents: config.Agents, workspaces: config.Workspace.Set(), changes: config.Changes, log: config.Log,
		auditor:     config.Audit,
		now:         config.Now,
		checkpoints: config.Checkpoints,
		settings:    config.State.Settings,
		allowances:  config.State.Settings.Allowances,
		projects:    map[string]*project{},
		byID:        make(map[string]*session, len(config.State.Sessions)),
		requests:    map[int]*request{},
		unsaved:     map[*session]struct{}{},
	}
	h.life, h.end = context.WithCancel(context.Background())
	h.mu.Lock()
	for _, spec := range config.Agents.Known() {
		h.kindLocked(spec)
	}
	h.defaultProject, h.defaultAgent = h.projectLocked(config.Workspace.Dir()), h.kindLocked(config.Agent)
	for _, dir := range h.settings.Projects {
		h.projectLocked(dir)
	}
	for _, record := range config.State.Sessions {
		h.addLocked(record).resumeLocked()
	}
	h.mu.Unlock()
	h.recoverProjects()
	if config.State.Settings.LastSession == 0 {
		if _, err := h.CreateSession(control.Call{Caller: control.User}, config.Workspace.Dir(), ""); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// Close stops every agent, waits for it, and stores what is left to store.
func (h *Host) Close() error {
	h.end()
	h.mu.Lock()
	h.closed = true
	for _, s := range h.oldest {
		s.retireLocked()
	}
	h.mu.Unlock()
	h.work.Wait()
	h.workspaces.Close()

	h.disk.Lock()
	defer h.disk.Unlock()
	err := h.saveHoldingDisk()
	for _, p := range h.projects {
		err = errors.Join(err, p.checkpoints.Close())
	}
	return err
}

// Defaults is what new sessions get: the result of project/get.
type Defaults struct {
	Workspace string      `json:"workspace"`
	Agent     string      `json:"agent"`
	Preset    preset.Name `json:"defaultPreset"`
	Revision  int         `json:"defaultRevision"`
}

// Defaults returns what new sessions get.
func (h *Host) Defaults() Defaults {
	h.mu.Lock()
	defer h.mu.Unlock()
	return Defaults{Workspace: h.defaultProject.Dir(), Agent: h.defaultAgent.Name, Preset: h.settings.Default, Revision: h.settings.DefaultRevision}
}

// SetDefaultPreset sets the preset of later sessions. A revision of 0 skips the
// check for a conflict.
func (h *Host) SetDefaultPreset(name preset.Name, revision int) error {
	h.disk.Lock()
	defer h.disk.Unlock()
	settings := h.settings
	if revision != 0 && revision != settings.DefaultRevision {
		return refuse(control.Conflict, "default.conflict", "Label", settings.Default.Label())
	}
	if name == settings.Default {
		return nil
	}
	lowered := settings.Default.Above(name)
	settings.Default = name
	settings.DefaultRevision++
	return h.commitHoldingDisk(store.Change{Settings: &settings, Protective: lowered}, func() {})
}

// commitHoldingDisk stores a change, and then applies it under h.mu.
func (h *Host) commitHoldingDisk(change store.Change, applyLocked func()) error {
	if err := h.store.Commit(change); err != nil {
		return notSaved(err)
	}
	h.apply(func() {
		if change.Settings != nil {
			h.settings = *change.Settings
		}
		applyLocked()
	})
	return nil
}

// apply changes memory under h.mu, and tells the tabs at once. Its caller may hold
// h.disk.
func (h *Host) apply(changeLocked func()) {
	h.mu.Lock()
	changeLocked()
	h.mu.Unlock()
	h.changes.Notify()
}

type placedKey struct{}

// OnPlaced returns a context for one call. The host calls next once the call has
// its place among other changes, and only the disk is left to wait for. A caller
// that keeps its calls in order can then make the next.
func OnPlaced(ctx context.Context, next func()) context.Context {
	return context.WithValue(ctx, placedKey{}, next)
}

func placed(ctx context.Context) {
	if next, ok := ctx.Value(placedKey{}).(func()); ok {
		next()
	}
}

// cleared reports whether a call may act in Full access. Risk can rise between the
// gateway's review and the change, so each change asks this under its own lock.
func cleared(call control.Call) bool {
	return call.Caller == control.User || call.Risk == control.Dangerous
}

// unsaved is for a change that is in force, though the disk has not followed.
func unsaved(id string, pairs ...string) error {
	return &control.Error{Code: control.StorageFailed, Message: messages.Text(id, pairs...), InEffect: true}
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}

func notSaved(cause error) error {
	return refuse(control.StorageFailed, "store.failed", "Cause", cause.Error())
}
