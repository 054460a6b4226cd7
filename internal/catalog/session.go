//go:build !js

package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

type sessionList struct {
	Sessions []wire.Summary `json:"sessions"`
}

func sessionOperations(h *host.Host) []control.Operation {
	return []control.Operation{
		control.Define(control.Definition[wire.None, sessionList]{
			ID: "session/list", Risk: control.Read, Description: messages.Text("op.session.list"),
			Run: func(context.Context, control.Call, wire.None) (sessionList, error) {
				return sessionList{h.Sessions()}, nil
			},
		}),
		control.Define(control.Definition[wire.SessionArgs, host.Detail]{
			ID: "session/get", Risk: control.Read, Description: messages.Text("op.session.get"),
			Review: aboutSession(h),
			Run: func(_ context.Context, _ control.Call, args wire.SessionArgs) (host.Detail, error) {
				return h.Session(args.SessionID)
			},
		}),
		define(wire.GetTranscript, control.Definition[wire.TranscriptArgs, wire.Entries]{
			Risk: control.Read, Description: messages.Text("op.session.getTranscript"),
			Review: func(_ control.Caller, args wire.TranscriptArgs) (control.Review, error) {
				return inSession(h, args.SessionID)
			},
			Run: func(_ context.Context, _ control.Call, args wire.TranscriptArgs) (wire.Entries, error) {
				entries, err := h.Transcript(args.SessionID, args.From, cmp.Or(args.Count, 20))
				return wire.Entries{Entries: append([]transcript.Entry{}, entries...)}, err // never null
			},
		}),
		define(wire.CreateSession, control.Definition[wire.CreateArgs, wire.Summary]{
			Risk: control.Write, Description: messages.Text("op.session.create"),
			Escalation: "Dangerous while the default preset is Full access.",
			Review: func(caller control.Caller, args wire.CreateArgs) (control.Review, error) {
				if caller == control.User || h.Defaults().Preset != preset.FullAccess {
					return control.Review{}, nil
				}
				facts := []ask.Fact{presetFact("fact.preset", preset.FullAccess), fact("fact.title", control.Length(args.Title))}
				return control.Review{FullAccess: true, Facts: facts}, nil
			},
			Run: func(_ context.Context, call control.Call, args wire.CreateArgs) (wire.Summary, error) {
				created, err := h.CreateSession(call, h.Defaults().Workspace, strings.TrimSpace(args.Title))
				s, _ := h.Session(created.ID)
				about := subject(s)
				about.Preset = string(created.Preset)
				call.About(about)
				return created, err
			},
		}),
		define(wire.RenameSession, control.Definition[wire.RenameArgs, wire.Summary]{
			Risk: control.Write, Description: messages.Text("op.session.rename"),
			Review: func(_ control.Caller, args wire.RenameArgs) (control.Review, error) {
				return inSession(h, args.SessionID)
			},
			Run: func(_ context.Context, _ control.Call, args wire.RenameArgs) (wire.Summary, error) {
				return h.RenameSession(args.SessionID, strings.TrimSpace(args.Title))
			},
		}),
		define(wire.ConfigureSession, control.Definition[wire.ConfigureArgs, wire.Summary]{
			Risk: control.Dangerous, Description: messages.Text("op.session.configure"),
			Review: func(_ control.Caller, args wire.ConfigureArgs) (control.Review, error) {
				return reviewConfigure(h, args)
			},
			Run: func(ctx context.Context, call control.Call, args wire.ConfigureArgs) (wire.Summary, error) {
				duration, err := durationOf(h, args)
				if err != nil {
					return wire.Summary{}, err
				}
				return h.ConfigureSession(ctx, call.Caller, args.SessionID, args.Preset, duration)
			},
		}),
		define(wire.SetAgent, control.Definition[wire.AgentArgs, wire.None]{
			UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.session.setAgent"),
			Review: reviewAgent(h),
			Run: func(_ context.Context, _ control.Call, args wire.AgentArgs) (wire.None, error) {
				return wire.None{}, h.SetAgent(args.SessionID, args.Agent)
			},
		}),
		define(wire.DeleteSession, control.Definition[wire.SessionArgs, wire.None]{
			Risk: control.Dangerous, Description: messages.Text("op.session.delete"),
			Review: func(_ control.Caller, args wire.SessionArgs) (control.Review, error) {
				s, err := h.Session(args.SessionID)
				return control.Review{Facts: sessionFacts(s), Subject: subject(s)}, err
			},
			Run: func(ctx context.Context, _ control.Call, args wire.SessionArgs) (wire.None, error) {
				return wire.None{}, h.DeleteSession(ctx, args.SessionID)
			},
		}),
	}
}

func reviewAgent(h *host.Host) func(control.Caller, wire.AgentArgs) (control.Review, error) {
	return func(_ control.Caller, args wire.AgentArgs) (control.Review, error) {
		s, err := h.Session(args.SessionID)
		return control.Review{Subject: subject(s)}, err
	}
}

func reviewConfigure(h *host.Host, args wire.ConfigureArgs) (control.Review, error) {
	s, missing := h.Session(args.SessionID)
	duration, invalid := durationOf(h, args)
	review := control.Review{
		FullAccess: args.Preset == preset.FullAccess,
		Protective: h.Lowers(args.SessionID, args.Preset, duration),
		Facts:      append(sessionFacts(s), presetFact("fact.presetNew", args.Preset)),
		Subject:    subject(s),
	}
	review.Subject.From, review.Subject.Preset = string(s.Preset), string(args.Preset)
	if review.FullAccess {
		review.Facts = append(review.Facts, fact("fact.duration", duration.Text()))
		review.Subject.Duration = string(duration)
	}
	return review, cmp.Or(invalid, missing)
}

// durationOf returns the host's own spelling, so that none of a caller's is shown or logged.
func durationOf(h *host.Host, args wire.ConfigureArgs) (preset.Duration, error) {
	if args.Duration == "" {
		return preset.UntilChanged, nil
	}
	p, _ := h.Info().Presets.Find(args.Preset)
	duration, err := p.ParseDuration(args.Duration)
	if err != nil {
		return "", &control.Error{Code: control.InvalidParams, Message: locales.TextOf(err)}
	}
	return duration, nil
}
