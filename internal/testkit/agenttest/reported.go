//go:build !js

package agenttest

import (
	"context"
	"maps"

	"github.com/interlock/interlock/transcript"
)

// Reported is what an agent has last told a Session about itself.
type Reported struct {
	Title       string
	Usage       transcript.Usage
	Options     []transcript.Option
	TakesImages bool
}

// Reported returns what the agent has told the session.
func (s *Session) Reported() Reported {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reported
}

// SetTitle implements agent.Session.
func (s *Session) SetTitle(title string) { s.change(func() { s.reported.Title = title }) }

// SetUsage implements agent.Session.
func (s *Session) SetUsage(usage transcript.Usage) { s.change(func() { s.reported.Usage = usage }) }

// SetOptions implements agent.Session.
func (s *Session) SetOptions(options []transcript.Option) {
	s.change(func() { s.reported.Options = options })
}

// SetTakesImages implements agent.Session.
func (s *Session) SetTakesImages(takes bool) { s.change(func() { s.reported.TakesImages = takes }) }

// Choose stands for the user's pick.
func (s *Session) Choose(kind transcript.OptionKind, value string) {
	s.change(func() { s.chosen[kind] = value })
}

// Chosen implements agent.Session.
func (s *Session) Chosen() map[transcript.OptionKind]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.chosen)
}

// Question implements agent.Session.
func (s *Session) Question(ctx context.Context, form transcript.Entry) (answers transcript.Answers, status transcript.Status) {
	form.Kind, form.Variant, form.Status = transcript.Request, transcript.Question, transcript.Pending
	form.Seq = s.Append(form)
	form.Status = transcript.Rejected
	if s.Fill != nil {
		answers, form.Status = s.Fill(ctx, form)
	}
	s.Update(form)
	return answers, form.Status
}
