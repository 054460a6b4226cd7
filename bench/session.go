//go:build !js

package main

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"time"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (r *run) Context() context.Context { return context.Background() }

// session is a host's newest session, as a tab with no browser sees it.
type session struct {
	*hosttest.Tab
	r    *run
	host *host
}

func (r *run) attach(h *host) *session {
	response, err := http.Get(h.origin)
	r.check(err)
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	r.check(err)
	release := regexp.MustCompile(`data-release="(.*?)"`).FindSubmatch(page)[1]
	s := &session{hosttest.Open(r, h.link, string(release)), r, h}
	if s.State.Session == nil {
		s.renew()
	}
	return s
}

func (s *session) id() string { return s.State.Session.ID }

func call[A, R any](s *session, op wire.Operation[A, R], args A) R {
	return hosttest.Result[R](s.r, s.Do(op.Call(args)))
}

// renew moves to a new session.
func (s *session) renew() {
	id := call(s, wire.CreateSession, wire.CreateArgs{}).ID
	s.Until("the new session", func() bool { return s.State.Session != nil && s.id() == id })
}

func (s *session) use(name preset.Name) { hosttest.Expect(s.r, s.SetPreset(s.id(), name), "") }

func (s *session) last() transcript.Entry { return s.Entries[s.Window.Total-1] }

// turn returns the milliseconds from sending a prompt to the session being idle. It
// approves any request, which is only ever for the benchmark's own server.
func (s *session) turn(prompt string) float64 {
	before, start := s.Window.Total, time.Now()
	call(s, wire.Prompt, wire.PromptArgs{SessionID: s.id(), Text: prompt})
	idle := func() bool { return s.Window.Total > before && s.State.Session.Activity == "" }
	for !idle() {
		s.Until("the turn's end", func() bool { return idle() || len(s.State.Waiting) > 0 })
		if len(s.State.Waiting) > 0 {
			call(s, wire.Resolve, wire.ResolveArgs{RequestID: s.State.Waiting[0].RequestID, Decision: wire.Approve})
		}
	}
	took := since(start)
	for _, entry := range s.Entries {
		if entry.Seq >= before && entry.Status == transcript.Failed {
			s.r.Fatalf("%.80q failed: %+v", prompt, entry)
		}
	}
	return took
}
