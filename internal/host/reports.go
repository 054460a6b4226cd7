//go:build !js

package host

import (
	"context"

	"github.com/interlock/interlock/transcript"
)

func (s *session) SetTitle(string)                          {}
func (s *session) SetUsage(transcript.Usage)                {}
func (s *session) SetOptions([]transcript.Option)           {}
func (s *session) Chosen() map[transcript.OptionKind]string { return nil }
func (s *session) SetTakesImages(takes bool) {
	s.host.apply(func() { s.takesImages = takes })
}

func (s *session) Question(context.Context, transcript.Entry) (transcript.Answers, transcript.Status) {
	return nil, transcript.Stopped
}
