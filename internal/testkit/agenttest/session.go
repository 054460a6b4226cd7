//go:build !js

// Package agenttest stands in for the host, for an agent and for a model.
package agenttest

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// patience is only reached when a test is failing.
const patience = time.Minute

// Session is an agent.Session in memory.
type Session struct {
	// Answer stands for the user. With none, every request is rejected.
	Answer func(context.Context, transcript.Entry) bool
	// OnCheckpoint, if set, says whether a turn that could write may go on.
	OnCheckpoint func() bool
	// Fill stands for the user at a question. With none, each is declined.
	Fill func(context.Context, transcript.Entry) (transcript.Answers, transcript.Status)

	mu       sync.Mutex
	preset   preset.Name
	entries  []transcript.Entry
	commands []agent.Command
	resume   string
	reported Reported
	chosen   map[transcript.OptionKind]string
	changed  chan struct{}
}

// NewSession returns an empty session under a preset.
func NewSession(name preset.Name) *Session {
	return &Session{preset: name, chosen: map[transcript.OptionKind]string{}, changed: make(chan struct{})}
}

// Approve is an Answer.
func Approve(context.Context, transcript.Entry) bool { return true }

// Ignore is an Answer that never comes.
func Ignore(ctx context.Context, _ transcript.Entry) bool {
	<-ctx.Done()
	return false
}

func (s *Session) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Preset implements agent.Session.
func (s *Session) Preset() preset.Name {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.preset
}

// SetPreset changes the preset. Telling the agent is the caller's job.
func (s *Session) SetPreset(name preset.Name) { s.change(func() { s.preset = name }) }

// Append implements agent.Session.
func (s *Session) Append(entry transcript.Entry) int {
	s.change(func() {
		entry.Seq = len(s.entries)
		s.entries = append(s.entries, entry)
	})
	return entry.Seq
}

// Update implements agent.Session.
func (s *Session) Update(entry transcript.Entry) { s.change(func() { s.entries[entry.Seq] = entry }) }

// Checkpoint implements agent.Session.
func (s *Session) Checkpoint(context.Context) bool { return s.OnCheckpoint == nil || s.OnCheckpoint() }

// Ask implements agent.Session.
func (s *Session) Ask(ctx context.Context, request transcript.Entry) bool {
	request.Status = transcript.Pending
	request.Seq = s.Append(request)
	approved := s.Answer != nil && s.Answer(ctx, request)
	request.Status = transcript.Rejected
	if approved {
		request.Status = transcript.Approved
	}
	s.Update(request)
	return approved
}

// AskToWrite implements agent.Session.
func (s *Session) AskToWrite(ctx context.Context, request transcript.Entry) bool {
	raised := s.Ask(ctx, request)
	if raised {
		s.SetPreset(preset.WorkspaceWrite)
	}
	return raised
}

// AskOutside implements agent.Session.
func (s *Session) AskOutside(ctx context.Context, request transcript.Entry) (ended func(), approved bool) {
	return func() {}, s.Ask(ctx, request)
}

// Offer implements agent.Session, but answers at once.
func (s *Session) Offer(request transcript.Entry, carryOut func() error) {
	if s.Ask(context.Background(), request) {
		if err := carryOut(); err != nil {
			s.Append(transcript.Entry{Kind: transcript.Notice, Status: transcript.Failed, Note: locales.TextOf(err)})
		}
	}
}

// Reach implements agent.Session. It asks each time, with host:port as the text.
func (s *Session) Reach(ctx context.Context, to proxy.Destination) bool {
	return s.Ask(ctx, transcript.Entry{Kind: transcript.Request, Text: to.String()})
}

// Refused implements agent.Session.
func (*Session) Refused(proxy.Destination) {}

// ID implements agent.Session.
func (*Session) ID() string { return "session" }

// SetCommands implements agent.Session.
func (s *Session) SetCommands(commands []agent.Command) {
	s.change(func() { s.commands = commands })
}

// Commands returns what SetCommands was last given.
func (s *Session) Commands() []agent.Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

// Resume implements agent.Session.
func (s *Session) Resume() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.resume
}

// SetResume implements agent.Session.
func (s *Session) SetResume(token string) error {
	s.change(func() { s.resume = token })
	return nil
}

// Entries returns the transcript's entries of some kinds, or of all.
func (s *Session) Entries(kinds ...transcript.Kind) []transcript.Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.entries), func(entry transcript.Entry) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, entry.Kind)
	})
}

// Await waits for an entry that matches, and returns it.
func (s *Session) Await(t testing.TB, matches func(transcript.Entry) bool) transcript.Entry {
	t.Helper()
	timeout := time.After(patience)
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		entries := s.Entries()
		if i := slices.IndexFunc(entries, matches); i >= 0 {
			return entries[i]
		}
		select {
		case <-changed:
		case <-timeout:
			t.Fatalf("no entry matched, of %+v", entries)
		}
	}
}
